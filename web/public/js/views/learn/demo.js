import { BoardView } from "../../board/board-view.js";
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

  const view = new BoardView(title);
  const play = button("Show me", () => (timer ? pause() : resume()), "primary");
  const step = button("One move", () => {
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
    setText(play, timer ? "Pause" : "Show me");
    setText(step, made === moves.length ? "Start over" : "One move");
    setText(count, `${made} of ${moves.length}`);
  }

  draw();
  for (const tile of view.element.querySelectorAll(".tile")) {
    tile.classList.toggle("watched", tiles.includes(Number(tile.textContent)));
  }
  signal.addEventListener("abort", pause);
  return { board: view.element, controls: h("div", { class: "actions" }, play, step, count) };
}
