/** The paste that a middle click makes follows its press or release at once. */
const MIDDLE_CLICK_MS = 500;
const MIDDLE_BUTTON = 1;

/**
 * Hears what is pasted on purpose. On Linux a middle click anywhere pastes whatever text was last
 * selected, even when it was meant to scroll or to open a link.
 * @param {(event: ClipboardEvent) => void} listener
 * @param {AbortSignal} signal
 */
export function onDeliberatePaste(listener, signal) {
  let middleClickAt = -Infinity;

  /** @param {MouseEvent | KeyboardEvent} event */
  function noteInput(event) {
    const isMiddle = "button" in event && event.button === MIDDLE_BUTTON;
    middleClickAt = isMiddle ? performance.now() : -Infinity;
  }

  /** @param {ClipboardEvent} event */
  function onPaste(event) {
    if (performance.now() - middleClickAt > MIDDLE_CLICK_MS) listener(event);
  }

  for (const type of /** @type {const} */ (["mousedown", "mouseup", "keydown"])) {
    document.addEventListener(type, noteInput, { capture: true, signal });
  }
  document.addEventListener("paste", onPaste, { signal });
}
