import { h } from "./dom.js";

/**
 * One choice of a few. Toggle buttons, because a focused radio group would take the arrow keys
 * from the board.
 * @template {string} Value
 * @param {string} label
 * @param {[Value, string][]} choices Each value with its name.
 * @param {(value: Value) => void} onPick
 */
export function segmented(label, choices, onPick) {
  const options = choices.map(([value, name]) => {
    const option = h("button", { type: "button", "aria-pressed": "false" }, name);
    option.addEventListener("click", () => {
      set(value);
      onPick(value);
    });
    return option;
  });

  /** @param {string} value */
  function set(value) {
    options.forEach((option, index) => {
      option.setAttribute("aria-pressed", `${choices[index][0] === value}`);
    });
  }

  const attributes = { class: "segmented", role: "group", "aria-label": label };
  return { element: h("div", attributes, ...options), set };
}
