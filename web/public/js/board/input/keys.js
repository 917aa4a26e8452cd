import { prefs } from "../../prefs.js";
import { isKeyFor, isPageKey } from "../../ui/dom.js";

const MOVES = "ULDR";
const INVERTED = "DRUL";

/**
 * A key is the way a tile travels, or when inverted the way the gap does. Keys are known by their
 * place, so that no keyboard layout changes them.
 * @type {import("./index.js").InputMethod}
 */
export function keys(view, game, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const index = [...MOVES].findIndex((move) => prefs.get("keys")[move].includes(event.code));
    const shortcut = event.ctrlKey && !event.code.startsWith("Arrow");
    if (!event.code || index < 0 || shortcut) return;
    // A key that is meant for a tile must not change a list that was clicked earlier.
    if (event.target instanceof HTMLSelectElement && !isKeyFor(event, "select") && !event.altKey) {
      event.preventDefault();
      event.target.blur();
    }
    if (!isPageKey(event, view.element.closest("dialog"))) return;
    // A key that comes just before go, or just after the solve, must not scroll the board away.
    if (game.board() || view.element.offsetParent) event.preventDefault();
    game.play((prefs.get("invertKeys") ? INVERTED : MOVES)[index]);
  }
  window.addEventListener("keydown", onKey, { signal });
}
