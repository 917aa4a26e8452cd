import { slideTo } from "../../rules/board.js";

/**
 * A click or tap slides the whole run up to the gap. It acts on the way down, which is sooner.
 * @type {import("./index.js").InputMethod}
 */
export function press(view, game, signal) {
  /** @param {PointerEvent} event */
  function onPress(event) {
    const board = game.board();
    const cell = view.cellAt(event.clientX, event.clientY);
    if (event.button === 0 && board && cell !== null) game.play(slideTo(board, cell));
  }
  view.element.addEventListener("pointerdown", onPress, { signal });
}
