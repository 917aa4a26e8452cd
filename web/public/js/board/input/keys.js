import { prefs } from "../../prefs.js";
import { isPageKey } from "../../ui/dom.js";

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
    if (!isPageKey(event, view.element.closest("dialog"))) return;
    // A key that comes just before go, or just after the solve, must not scroll the board away.
    if (game.board() || view.element.offsetParent) event.preventDefault();
    game.play((prefs.get("invertKeys") ? INVERTED : MOVES)[index]);
  }
  window.addEventListener("keydown", onKey, { signal });
}
