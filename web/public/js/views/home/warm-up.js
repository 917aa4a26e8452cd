import { BoardView } from "../../board/board-view.js";
import { attachInput } from "../../board/input/index.js";
import { Attempt } from "../../rules/attempt.js";
import { walk } from "../../rules/shuffle.js";
import { announce, button, h, setText } from "../../ui/dom.js";
import { formatMoves, formatTime } from "../../ui/format.js";

/** @import { Size } from "../../rules/board.js" */

/** Short enough that a newcomer can see the way back. */
const WALK_PER_COLUMN = 4;

/**
 * A gently shuffled board that needs no server.
 * @param {Size} size
 * @param {AbortSignal} signal
 */
export function warmUp(size, signal) {
  const view = new BoardView("Warm-up board");
  const caption = h("span");
  const deal = () => new Attempt(walk(size, size.width * WALK_PER_COLUMN));
  let attempt = deal();
  let startedAt = 0;

  function draw() {
    view.show(attempt.board);
    setText(caption, describe(attempt));
  }

  function shuffle() {
    attempt = deal();
    draw();
  }

  /** @param {string} moves */
  function play(moves) {
    if (!attempt.moves) startedAt = performance.now();
    if (!attempt.play(moves, performance.now() - startedAt)) return;
    draw();
    if (attempt.solved) announce(describe(attempt));
  }

  attachInput(view, { board: () => attempt.board, play }, signal);
  draw();
  const footer = h(
    "div",
    { class: "warm-up-caption" },
    caption,
    button("Shuffle", shuffle, "quiet"),
  );
  return {
    element: h("div", { class: "warm-up" }, h("div", {}, view.element, footer)),
    /** @param {Size} next */
    resize(next) {
      size = next;
      shuffle();
    },
  };
}

/** @param {Attempt} attempt */
function describe({ moves, solved, timeMs }) {
  if (solved) return `Solved in ${formatTime(timeMs)}, ${formatMoves(moves.length)}`;
  return moves ? formatMoves(moves.length) : "Tap a tile, or use the arrow keys";
}
