import { prefs } from "../../prefs.js";
import { cellAt, samples, sweep } from "./sweep.js";

/** @param {PointerEvent} event */
export function hovers(event) {
  return event.pointerType === "mouse" && prefs.get("mouse") === "hover";
}

/**
 * The gap follows the mouse with no click. Holding Ctrl or a button parks the pointer.
 * @type {import("./index.js").InputMethod}
 */
export function hover(view, game, signal) {
  /** @type {{ event: PointerEvent, over: boolean } | null} */
  let last = null;

  /** @param {PointerEvent} event */
  function onMove(event) {
    if (!hovers(event)) return;
    const over = event.target instanceof Node && view.element.contains(event.target);
    const [from, board] = [last, game.board()];
    last = { event, over };
    if (!from || !board || event.ctrlKey || event.buttons || !(over || from.over)) return;
    const path = [from.event, ...samples(event)].map((sample) => view.pointAt(sample));
    const covered = !over && cellAt(board, view.pointAt(event)) !== null;
    if (!covered) game.play(sweep(board, path));
  }

  /** @param {MouseEvent} event */
  function onMenu(event) {
    if (prefs.get("mouse") === "hover") event.preventDefault();
  }

  function forget() {
    last = null;
  }

  // On the window, because a fast sweep may start or end beyond the board's edge.
  window.addEventListener("pointermove", onMove, { signal });
  document.documentElement.addEventListener("pointerleave", forget, { signal });
  view.element.addEventListener("contextmenu", onMenu, { signal });
}
