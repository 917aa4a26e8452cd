import { isKeyFor, isPageKey } from "../../ui/dom.js";
import { SLOW_DOUBLE_TAP_MS } from "../../ui/presses.js";

/**
 * Makes Enter press the page's main button. An attempt can be spent only once, so the key counts
 * only a while after the step has appeared, and after the Enter before it.
 * @param {AbortSignal} signal
 * @returns {(panel: HTMLElement, step: string) => void} Takes the panel that has the button, and a
 *   name that changes whenever the button comes to do something else.
 */
export function enterKey(signal) {
  /** @type {HTMLElement | null} */
  let main = null;
  let shownStep = "";
  let quietSince = 0;

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key !== "Enter") return;
    const isDeliberate = !event.repeat && event.timeStamp - quietSince > SLOW_DOUBLE_TAP_MS;
    quietSince = Math.max(quietSince, event.timeStamp);
    if (!main?.isConnected || !isPageKey(event)) return;
    if (event.target !== main && isKeyFor(event, "a, button")) return;
    // A button that has the focus would be pressed as well.
    event.preventDefault();
    if (isDeliberate) main.click();
  }

  // In the capture phase, since an Enter that ends a field or a dialog must be seen as theirs.
  window.addEventListener("keydown", onKey, { signal, capture: true });

  return (panel, step) => {
    main = panel.querySelector(".primary");
    main?.setAttribute("aria-keyshortcuts", "Enter");
    if (step !== shownStep) quietSince = performance.now();
    shownStep = step;
  };
}
