import { h } from "../../ui/dom.js";
import { formatSize } from "../../ui/format.js";

/**
 * Toggle buttons, because a focused radio group would take the arrow keys from the board.
 * @param {string[]} sizes
 * @param {string} initial
 * @param {(size: string) => void} onPick
 */
export function sizePicker(sizes, initial, onPick) {
  const options = sizes.map((size) => {
    const attributes = { type: "button", "aria-pressed": `${size === initial}` };
    const option = h("button", attributes, formatSize(size));
    option.addEventListener("click", () => {
      for (const other of options) other.setAttribute("aria-pressed", `${other === option}`);
      onPick(size);
    });
    return option;
  });
  return h("div", { class: "segmented", role: "group", "aria-label": "Board size" }, ...options);
}
