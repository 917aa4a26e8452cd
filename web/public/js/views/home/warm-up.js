import { BoardView } from "../../board/board-view.js";
import { attachInput } from "../../board/input/index.js";
import { t } from "../../i18n/index.js";
import { busyWhile } from "../../lib/busy.js";
import { Attempt } from "../../rules/attempt.js";
import { uniform, walk } from "../../rules/shuffle.js";
import { announce, button, h, setText } from "../../ui/dom.js";
import { formatMoves, formatTime, formatTps } from "../../ui/format.js";
import { playSound } from "../../ui/sound.js";

/** @import { Size } from "../../rules/board.js" */

/** Short enough that a newcomer can see the way back. */
const WALK_PER_COLUMN = 4;
/** A solve with no move for this long has been given up. */
const GIVEN_UP_MS = 60_000;

/**
 * A board that needs no server: shuffled gently for a visitor, and like a race's in the queue.
 * @param {Size} size
 * @param {AbortSignal} signal
 */
export function warmUp(size, signal) {
  const view = new BoardView(t("home.warmUp"));
  const caption = h("span");
  let inEarnest = false;
  const deal = () =>
    new Attempt(inEarnest ? uniform(size) : walk(size, size.width * WALK_PER_COLUMN));
  let attempt = deal();
  let startedAt = 0;
  let movedAt = 0;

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
    movedAt = performance.now();
    draw();
    if (!attempt.solved) return;
    playSound("solve");
    announce(describe(attempt));
  }

  busyWhile(
    () => !!attempt.moves && !attempt.solved && performance.now() - movedAt < GIVEN_UP_MS,
    signal,
  );
  attachInput(view, { board: () => attempt.board, play }, signal);
  draw();
  const footer = h(
    "div",
    { class: "warm-up-caption" },
    caption,
    button(t("home.shuffle"), shuffle, "quiet"),
  );
  return {
    element: h("div", { class: "warm-up" }, h("div", {}, view.element, footer)),
    /** @param {Size} next */
    resize(next) {
      size = next;
      shuffle();
    },
    /** @param {boolean} next A solve in progress is left alone. */
    setInEarnest(next) {
      const begins = next && !inEarnest;
      inEarnest = next;
      if (begins && (!attempt.moves || attempt.solved)) shuffle();
    },
  };
}

/** @param {Attempt} attempt */
function describe({ moves, solved, timeMs }) {
  const count = formatMoves(moves.length);
  if (solved) {
    const tps = formatTps(moves.length, timeMs);
    return t("home.solved", { time: formatTime(timeMs), moves: count, tps });
  }
  return moves ? count : t("home.howToMove");
}
