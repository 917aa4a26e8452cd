/** Putting whole sentences side by side, and on the page. */
import { t } from "../i18n/index.js";
import { h } from "./dom.js";

/** A name between the isolates that `isolatedName` puts around it. */
const NAME = /(\u2068[^\u2069]*\u2069)/;

/** @type {WeakMap<Element, string>} */
const written = new WeakMap();

/**
 * Joins those that are not empty, with whatever the language puts between two sentences.
 * @param {string[]} list
 */
export function sentences(...list) {
  const [head = "", ...rest] = list.filter(Boolean);
  return rest.reduce((first, second) => t("room.twoSentences", { first, second }), head);
}

/**
 * As `setText`, for a sentence that may name players. The browser's translator leaves them alone.
 * @param {Element} element
 * @param {string} text
 */
export function setSentence(element, text) {
  if (written.get(element) === text) return;
  written.set(element, text);
  const pieces = text.split(NAME);
  const nodes = pieces.map((piece, n) => (n % 2 ? h("span", { translate: "no" }, piece) : piece));
  element.replaceChildren(...nodes.filter(Boolean));
}
