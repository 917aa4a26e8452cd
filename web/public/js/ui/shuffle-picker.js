import { t } from "../i18n/index.js";
import { CLASSIC, GENTLE, MAX_WALK, UNIFORM, walkLength } from "../rules/shuffle.js";
import { countField } from "./count-field.js";
import { h, setText } from "./dom.js";
import { segmented } from "./segmented.js";

const FIRST_OWN_LENGTH = 50;

/** @type {Map<string, import("../i18n/index.js").Key>} */
const NAMED = new Map([
  [GENTLE, "shuffle.gentle"],
  [CLASSIC, "shuffle.classic"],
  [UNIFORM, "shuffle.uniform"],
]);

/**
 * "Gentle", "Uniform" or "Walk of 35".
 * @param {string} shuffle
 */
export function shuffleName(shuffle) {
  return t(NAMED.get(shuffle) ?? "shuffle.walk", { length: `${walkLength(shuffle)}` });
}

/**
 * Picks a shuffle in the wire's notation: "uniform" or "walk:N".
 * @param {{ value: string, onChange: (value: string) => void }} options
 */
export function shufflePicker({ value, onChange }) {
  let ownLength = FIRST_OWN_LENGTH;
  const hint = h("p", { class: "hint" });
  const length = countField({
    label: t("shuffle.length"),
    min: 1,
    max: MAX_WALK,
    onChange: (count) => pick(`walk:${count}`, true),
  });
  /** @type {[string, string][]} */
  const named = [...NAMED].map(([shuffle, name]) => [shuffle, t(name)]);
  const kinds = segmented(t("shuffle.label"), [...named, ["own", t("shuffle.other")]], (kind) => {
    pick(kind === "own" ? `walk:${ownLength}` : kind, kind === "own");
  });

  /**
   * @param {string} next
   * @param {boolean} own Keeps the field open, also while it holds the length of a named walk.
   */
  function show(next, own = !NAMED.has(next)) {
    value = next;
    const moves = walkLength(value);
    if (own && moves) ownLength = moves;
    kinds.set(own ? "own" : value);
    length.set(ownLength);
    length.element.hidden = !own;
    hint.hidden = own;
    setText(hint, moves ? t("shuffle.walkHint", { count: moves }) : t("shuffle.uniformHint"));
  }

  /**
   * @param {string} next
   * @param {boolean} own
   */
  function pick(next, own) {
    const changed = next !== value;
    show(next, own);
    if (changed) onChange(next);
  }

  show(value);
  return {
    element: h("div", { class: "shuffle-picker" }, kinds.element, hint, length.element),
    /** @param {string} next */
    set(next) {
      if (next !== value) show(next);
    },
  };
}
