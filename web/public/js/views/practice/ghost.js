import { BoardView } from "../../board/board-view.js";
import { t } from "../../i18n/index.js";
import { Recording } from "../../replay/recording.js";
import { parseBoard } from "../../rules/board.js";
import { h } from "../../ui/dom.js";
import { formatTime } from "../../ui/format.js";

/** @import { PlayedBoard } from "../../practice/solve.js" */

/**
 * A small board that plays an earlier solve on the run's own clock.
 * @param {import("./table.js").Table} table
 */
export function ghostView(table) {
  const view = new BoardView(t("bot.ghost"));
  const caption = h("figcaption");
  const element = h("figure", { class: "practice-ghost", hidden: "" }, view.element, caption);
  /** @type {PlayedBoard[] | null} */
  let shown = null;
  /** @type {Recording[]} */
  let runs = [];

  return {
    element,
    draw() {
      const { run } = table;
      const ghost = run?.ghost ?? null;
      if (ghost !== shown) {
        shown = ghost;
        runs = (ghost ?? []).map(
          ({ board, solution }) => new Recording(parseBoard(board), solution),
        );
        element.hidden = !ghost;
        const time = formatTime(ghost?.at(-1)?.at.at(-1) ?? 0);
        caption.textContent = t("practice.ghostTime", { time });
      }
      if (!run || !ghost) return;
      const ms = run.phase === "ready" ? -1 : run.timeMs(performance.now());
      const unsolved = ghost.findIndex(({ at }) => (at.at(-1) ?? 0) > ms);
      const index = unsolved < 0 ? ghost.length - 1 : unsolved;
      const board = runs[index].boardAfter(ghost[index].at.findLastIndex((at) => at <= ms) + 1);
      view.element.classList.toggle("live-rival", run.phase === "running");
      element.style.setProperty("--aspect", `${board.width / board.height}`);
      view.show(board);
    },
  };
}
