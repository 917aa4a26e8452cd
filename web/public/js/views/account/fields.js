import { t } from "../../i18n/index.js";
import { h } from "../../ui/dom.js";
import { AS_TYPED } from "../../ui/fields.js";

/**
 * @param {string} label
 * @param {Record<string, string>} attributes
 */
function field(label, attributes) {
  return h("label", { class: "field" }, label, h("input", { required: "", ...attributes }));
}

/** @param {string} value */
export function nameField(value = "") {
  return field(t("account.name"), { ...AS_TYPED, name: "name", autocomplete: "username", value });
}

/**
 * Tells a password manager whose password a form is about.
 * @param {string} value
 */
export function knownName(value) {
  return h("input", { hidden: "", autocomplete: "username", value });
}

/**
 * @param {string} label
 * @param {"current" | "new"} age
 */
export function passwordField(label, age, name = "password") {
  return field(label, { type: "password", name, autocomplete: `${age}-password` });
}
