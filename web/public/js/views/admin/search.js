import { h } from "../../ui/dom.js";
import { AS_TYPED } from "../../ui/fields.js";

/** Long enough that a name is not looked up at each of its letters. */
const TYPING_MS = 300;

/**
 * A field whose text lives in the address, so that a reload and Back keep it.
 * @param {string} label
 * @param {() => void} onChange
 * @param {AbortSignal} signal
 */
export function searchField(label, onChange, signal) {
  let text = new URLSearchParams(location.search).get("text") ?? "";
  let timer = 0;
  const input = h("input", { type: "search", value: text, ...AS_TYPED });
  const field = h("label", { class: "field" }, label, input);
  const element = h("form", { class: "account-form", role: "search" }, field);

  function search() {
    clearTimeout(timer);
    text = input.value.trim();
    const url = new URL(location.href);
    if (text) url.searchParams.set("text", text);
    else url.searchParams.delete("text");
    history.replaceState(history.state, "", url);
    onChange();
  }

  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(search, TYPING_MS);
  });
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    search();
  });
  signal.addEventListener("abort", () => clearTimeout(timer));
  return { element, text: () => text };
}
