import { t } from "../../i18n/index.js";
import { h } from "../../ui/dom.js";

/**
 * @param {string} label
 * @param {Record<string, string>} attributes
 */
function field(label, attributes) {
  return h("label", { class: "field" }, label, h("input", { required: "", ...attributes }));
}

/** @param {string} value */
export function nameField(value = "") {
  const typing = { autocapitalize: "none", spellcheck: "false", dir: "auto" };
  return field(t("account.name"), { name: "name", autocomplete: "username", value, ...typing });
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
