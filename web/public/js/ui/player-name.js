/** Anyone may take any name, so a bot is marked by its kind. `css/controls.css` draws the mark. */
import { h, setText } from "./dom.js";

/** @typedef {{ name: string, kind?: string }} Named */

/**
 * @param {HTMLElement} element
 * @param {Named} player
 */
export function showName(element, { name, kind }) {
  setText(element, name);
  element.classList.toggle("bot-name", kind === "bot");
}

/** @param {Named} player */
export function nameElement(player) {
  const element = h("bdi");
  showName(element, player);
  return element;
}

/**
 * For a sentence or a legend, where no mark can be drawn.
 * @param {Named} player
 */
export function nameText({ name, kind }) {
  return kind === "bot" && !/\b(bot|ghost)\b/i.test(name) ? `${name} (bot)` : name;
}
