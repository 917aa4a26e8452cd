import { t } from "../i18n/index.js";

/**
 * Makes a field say when its text is too long, and stop its form. `maxlength` would cut pasted
 * text without a word.
 * @template {HTMLInputElement | HTMLTextAreaElement} Field
 * @param {Field} field
 * @param {number} most In characters.
 */
export function limitLength(field, most) {
  field.addEventListener("input", () => {
    const count = [...field.value.trim()].length - most;
    field.setCustomValidity(count > 0 ? t("field.tooLong", { count, most }) : "");
    if (count > 0 && field.isConnected) field.reportValidity();
  });
  return field;
}
