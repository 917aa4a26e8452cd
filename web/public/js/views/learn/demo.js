import { BoardView } from "../../board/board-view.js";
import { t } from "../../i18n/index.js";
import { busyWhile } from "../../lib/busy.js";
import { applyMove, parseBoard } from "../../rules/board.js";
import { button, h, setText } from "../../ui/dom.js";

/** Slow enough for a beginner's eye to follow each tile. */
const MOVE_EVERY_MS = 650;

/**
 * A lesson's board, with buttons that play its moves or step through them.
 * @param {import("./lessons.js").Lesson} lesson
 * @param {AbortSignal} signal
 */
export function demo({ title, board, moves, tiles }, signal) {
  const start = parseBoard(board);
  let [current, made, timer] = [start, 0, 0];

  const view = new BoardView(t(title));
  const play = button(t("learn.showMe"), () => (timer ? pause() : resume()), "primary");
  const step = button(t("learn.oneMove"), () => {
    pause();
    advance();
  });
  const count = h("span", { class: "lesson-count" });

  /** After the last move, goes back to the start. */
  function advance() {
    made = (made + 1) % (moves.length + 1);
    current = (made > 0 && applyMove(current, moves[made - 1])) || start;
    if (made === moves.length) pause();
    else draw();
  }

  function resume() {
    timer = setInterval(advance, MOVE_EVERY_MS);
    advance();
  }

  function pause() {
    clearInterval(timer);
    timer = 0;
    draw();
  }

  function draw() {
    view.show(current);
    setText(play, timer ? t("learn.pause") : t("learn.showMe"));
    setText(step, made === moves.length ? t("learn.startOver") : t("learn.oneMove"));
    setText(count, t("learn.count", { made, total: moves.length }));
  }

  draw();
  view.element.querySelectorAll(".tile").forEach((tile, index) => {
    tile.classList.toggle("watched", tiles.includes(index + 1));
  });
  busyWhile(() => timer !== 0, signal);
  signal.addEventListener("abort", pause);
  return { board: view.element, controls: h("div", { class: "actions" }, play, step, count) };
}
