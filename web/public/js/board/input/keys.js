import { isPageKey } from "../../ui/dom.js";

/** By physical key, so that no keyboard layout changes them. */
const MOVES = new Map([
  ["ArrowUp", "U"],
  ["ArrowDown", "D"],
  ["ArrowLeft", "L"],
  ["ArrowRight", "R"],
]);

/**
 * An arrow is the way a tile travels.
 * @type {import("./index.js").InputMethod}
 */
export function arrowKeys(_view, game, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const move = MOVES.get(event.code);
    if (!move || !isPageKey(event) || !game.board()) return;
    event.preventDefault();
    game.play(move);
  }
  window.addEventListener("keydown", onKey, { signal });
}
