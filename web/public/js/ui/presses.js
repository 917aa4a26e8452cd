/** Buttons that a double tap cannot pass: one that undoes itself, and one that asks "Sure?". */
import { h, setText } from "./dom.js";

/** Longer than the gap in a double tap, and shorter than it takes to read a new label. */
const DOUBLE_TAP_MS = 500;
/** Covers an unhurried double tap too, for a press that would be costly to repeat. */
export const SLOW_DOUBLE_TAP_MS = 800;
const CONFIRM_WITHIN_MS = 4000;

/**
 * Makes a button ignore presses for a moment. It is not `disabled`, which would drop the focus.
 * @param {HTMLElement} element
 */
export function pause(element, ms = DOUBLE_TAP_MS) {
  element.setAttribute("aria-disabled", "true");
  setTimeout(() => element.removeAttribute("aria-disabled"), ms);
}

/**
 * A button that acts once for a double tap, a double click or a held key.
 * @param {string} label
 * @param {() => void} onPress
 * @param {"primary" | "plain" | "quiet"} look
 */
export function onceButton(label, onPress, look = "plain", pauseMs = DOUBLE_TAP_MS) {
  const element = h("button", { type: "button", class: `button ${look}` }, label);
  element.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
  element.addEventListener("click", () => {
    if (element.hasAttribute("aria-disabled")) return;
    pause(element, pauseMs);
    onPress();
  });
  return element;
}

/**
 * A button whose first press asks, and whose second acts. It has the class `armed` while it asks.
 * @param {string} label
 * @param {string} question Its label after the first press.
 * @param {() => void} onConfirm
 * @param {"primary" | "plain" | "quiet"} look
 */
export function confirmButton(label, question, onConfirm, look = "quiet") {
  let timer = 0;
  const element = onceButton(label, press, look, SLOW_DOUBLE_TAP_MS);

  function press() {
    const isConfirmed = timer !== 0;
    arm(!isConfirmed);
    if (isConfirmed) onConfirm();
  }

  /** @param {boolean} armed */
  function arm(armed) {
    clearTimeout(timer);
    timer = armed ? setTimeout(() => arm(false), CONFIRM_WITHIN_MS) : 0;
    // A shorter question must not draw the button away from under the pointer.
    const { width = "", height = "" } = armed ? getComputedStyle(element) : {};
    Object.assign(element.style, { minWidth: width, minHeight: height });
    element.classList.toggle("armed", armed);
    setText(element, armed ? question : label);
  }

  element.addEventListener("blur", () => arm(false));
  return element;
}
