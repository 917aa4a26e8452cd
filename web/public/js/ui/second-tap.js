const CONTROLS = "a, button, input, label, select";
/** For touch, where not every browser counts the taps. */
const WITHIN_MS = 350;
const WITHIN_PX = 30;

/**
 * The second half of a double tap must not press whatever has come under the finger since the first:
 * a button of the next page, of a dialog that has opened, or of the page behind one that has closed.
 */
export function dropSecondTaps() {
  /** @type {{ tap: MouseEvent, control: Element | null } | null} */
  let first = null;

  /** @param {MouseEvent} tap */
  function isSecond(tap) {
    if (tap.detail > 1) return true;
    if (!first || !("pointerType" in tap) || tap.pointerType !== "touch") return false;
    const distance = Math.hypot(tap.clientX - first.tap.clientX, tap.clientY - first.tap.clientY);
    return tap.timeStamp - first.tap.timeStamp < WITHIN_MS && distance < WITHIN_PX;
  }

  /** @param {MouseEvent} tap */
  function onClick(tap) {
    // Keys and scripts click too.
    if (tap.detail === 0) return;
    const control = controlOf(tap);
    if (!isSecond(tap)) first = { tap, control };
    else if (control && control !== first?.control) {
      tap.preventDefault();
      tap.stopPropagation();
    }
  }

  /** @param {MouseEvent} press A field takes the focus before any click. */
  function onPress(press) {
    const control = controlOf(press);
    if (press.detail > 1 && control && control !== first?.control) press.preventDefault();
  }

  document.addEventListener("click", onClick, { capture: true });
  document.addEventListener("mousedown", onPress, { capture: true });
}

/** @param {MouseEvent} event */
function controlOf({ target }) {
  if (!(target instanceof Element)) return null;
  // A label passes its click on to its field, so the two count as one.
  return target.closest("label") ?? target.closest(CONTROLS);
}
