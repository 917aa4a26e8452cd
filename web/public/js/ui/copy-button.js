import { announce, button, h } from "./dom.js";

const CONFIRMATION_MS = 2000;

/**
 * @param {string} label
 * @param {() => string} text
 */
export function copyButton(label, text) {
  const element = button(label, copy, "primary");
  async function copy() {
    element.textContent = (await copyText(text(), element)) ? "Copied" : "Could not copy";
    announce(element.textContent);
    setTimeout(() => element.replaceChildren(label), CONFIRMATION_MS);
  }
  return element;
}

/**
 * @param {string} text
 * @param {HTMLElement} source The button.
 */
async function copyText(text, source) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page on plain HTTP has no clipboard API, but may still copy a selection.
    const focused = document.activeElement;
    const field = h("textarea", { class: "visually-hidden", readonly: "" }, text);
    // Nothing outside a modal dialog can be selected.
    (source.closest("dialog") ?? document.body).append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return copied;
  }
}
