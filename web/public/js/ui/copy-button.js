import { t } from "../i18n/index.js";
import { announce, button, h } from "./dom.js";

const CONFIRMATION_MS = 2000;

/**
 * @param {string} label
 * @param {() => string | Promise<string>} text
 * @param {"primary" | "plain" | "quiet"} look
 */
export function copyButton(label, text, look = "primary") {
  const element = button(label, copy, look);
  async function copy() {
    const outcome = t(
      (await copyText(await text(), element)) ? "notice.copied" : "notice.notCopied",
    );
    element.replaceChildren(outcome);
    announce(outcome);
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
    const field = h("textarea", { class: "visually-hidden", readonly: "" });
    field.value = text;
    // Nothing outside a modal dialog can be selected.
    (source.closest("dialog") ?? document.body).append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (focused instanceof HTMLElement) focused.focus();
    return copied;
  }
}
