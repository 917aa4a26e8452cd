import { BoardView } from "../board/board-view.js";
import { attachInput } from "../board/input/index.js";
import { t } from "../i18n/index.js";
import { prefs } from "../prefs.js";
import { applyMove, isSolved, parseBoard } from "../rules/board.js";
import { h } from "../ui/dom.js";

const START = "1 2 3 4/5 6 7 8/9 14 10 11/13 0 15 12";

/**
 * A board to try the settings on, with every control.
 * @param {AbortSignal} signal
 */
export function preview(signal) {
  const view = new BoardView(t("settings.previewBoard"));
  let board = parseBoard(START);

  /** @param {string} moves */
  function play(moves) {
    for (const move of moves) board = applyMove(board, move) ?? board;
    view.show(board);
  }

  /** A speed can only be seen in a move. */
  function demonstrate() {
    const lengthwise = [..."LR"].find((move) => {
      const next = applyMove(board, move);
      return next && !isSolved(next);
    });
    play(lengthwise ?? "D");
  }

  prefs.watch((key) => key === "slide" && demonstrate(), signal);
  attachInput(view, { board: () => board, play }, signal);
  view.show(board);
  return h("div", { class: "settings-preview" }, view.element, h("p", {}, t("settings.tryIt")));
}
