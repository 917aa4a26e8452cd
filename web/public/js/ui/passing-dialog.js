import { h } from "./dom.js";

let count = 0;

/**
 * Opens a dialog that leaves the page when it closes. Back closes it too, since it was about the
 * page that is gone.
 * @param {string} title
 * @param {(close: () => void) => HTMLElement[]} content
 */
export function openDialog(title, content) {
  const heading = h("h2", { id: `dialog-title-${++count}` }, title);
  const dialog = h("dialog", { class: "dialog passing", "aria-labelledby": heading.id }, heading);
  const close = () => dialog.close();
  dialog.append(...content(close));
  window.addEventListener("popstate", close);
  dialog.addEventListener("close", () => {
    window.removeEventListener("popstate", close);
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
}
