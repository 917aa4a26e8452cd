/** Parts of forms. Their styles are in `css/fields.css`, and a switch's in `css/settings.css`. */
import { h } from "./dom.js";

/** Attributes for a name or a code, which the browser must not complete, capitalise or correct. */
export const AS_TYPED = {
  autocomplete: "off",
  autocapitalize: "none",
  spellcheck: "false",
  dir: "auto",
};

/**
 * A switch with its label, and a hint under that.
 * @param {string} label
 * @param {string} [hintText]
 */
export function switchField(label, hintText = "") {
  const box = h("input", { type: "checkbox", role: "switch" });
  const hint = h("small", {}, hintText);
  const element = h("label", { class: "setting" }, h("span", {}, label, " ", hint), box);
  return { element, box, hint };
}
