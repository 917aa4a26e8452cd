/** Small pieces that the practice page and its dialogs share. */
import { t } from "../../i18n/index.js";
import { button, h, setText } from "../../ui/dom.js";

/**
 * A dialog with a title and a way out.
 * @param {string} title
 * @param {HTMLElement[]} content
 */
export function sheet(title, ...content) {
  const done = button(t("common.done"), () => {
    // A number that was refused must not seem to have been taken.
    const refused = dialog.querySelector("input[aria-invalid=true]");
    if (!(refused instanceof HTMLElement)) return dialog.close();
    refused.focus();
    refused.closest("div")?.scrollIntoView({ block: "nearest" });
  });
  const header = h("header", {}, h("h2", {}, title), done);
  const dialog = h("dialog", { class: "dialog practice-sheet", "aria-label": title }, header);
  dialog.append(...content);
  return dialog;
}

/**
 * A row of named numbers.
 * @param {string[]} names
 */
export function figures(...names) {
  const [terms, values] = [names.map((name) => h("dt", {}, name)), names.map(() => h("dd"))];
  const pairs = terms.map((term, index) => h("div", {}, term, values[index]));
  return {
    element: h("dl", { class: "practice-figures" }, ...pairs),
    /**
     * @param {number} index
     * @param {string} name
     */
    rename: (index, name) => setText(terms[index], name),
    /** @param {string[]} texts */
    set(...texts) {
      for (const [index, text] of texts.entries()) setText(values[index], text);
    },
  };
}
