import { SLOW_DOUBLE_TAP_MS } from "../ui/presses.js";

let timer = 0;

/**
 * Makes the page ignore taps for a moment. An action moves another case or log entry under the
 * finger, and the second half of a double tap must not press that one.
 */
export function letPageSettle() {
  const { classList } = document.body;
  classList.add("admin-settling");
  clearTimeout(timer);
  timer = setTimeout(() => classList.remove("admin-settling"), SLOW_DOUBLE_TAP_MS);
}
