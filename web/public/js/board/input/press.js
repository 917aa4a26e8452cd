import { slideTo } from "../../rules/board.js";
import { hovers } from "./hover.js";
import { cellAt, samples, sweep } from "./sweep.js";

/** @import { Size } from "../../rules/board.js" */
/** @import { Point } from "./sweep.js" */

/**
 * A press on a tile slides the whole run up to the gap, on the way down, which is sooner. That is
 * all that a swipe does too: following the finger on would push the tile back. A press on the gap
 * drags it.
 * @type {import("./index.js").InputMethod}
 */
export function press(view, game, signal) {
  /** @type {PointerEvent | null} The latest event of the pointer that holds the gap. */
  let drag = null;

  /** @param {PointerEvent} event */
  function onPress(event) {
    const board = game.board();
    const cell = board && cellAt(board, view.pointAt(event));
    if (event.button !== 0 || hovers(event) || !board || cell === null) return;
    drag = cell === board.gap ? event : null;
    game.play(slideTo(board, cell));
  }

  /** @param {PointerEvent} event */
  function onMove(event) {
    const board = game.board();
    if (event.pointerId !== drag?.pointerId || !event.buttons || !board) return;
    const path = [drag, ...samples(event)].map((sample) => clamp(board, view.pointAt(sample)));
    drag = event;
    game.play(sweep(board, path));
  }

  /** @param {PointerEvent} event */
  function onRelease(event) {
    if (event.pointerId === drag?.pointerId) drag = null;
  }

  view.element.addEventListener("pointerdown", onPress, { signal });
  window.addEventListener("pointermove", onMove, { signal });
  window.addEventListener("pointerup", onRelease, { signal });
  window.addEventListener("pointercancel", onRelease, { signal });
}

/**
 * A finger that strays over the edge keeps hold of the gap.
 * @param {Size} size
 * @param {Point} point
 */
function clamp({ width, height }, { x, y }) {
  return {
    x: Math.min(Math.max(x, 0), width - 0.001),
    y: Math.min(Math.max(y, 0), height - 0.001),
  };
}
