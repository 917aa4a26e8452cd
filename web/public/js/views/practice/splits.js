/** A solve's splits, and their trend over many. */
import { t } from "../../i18n/index.js";
import { boardAlone } from "../../practice/solve.js";
import { parseBoard, sizeText } from "../../rules/board.js";
import { splitsOf } from "../../rules/splits.js";
import { h } from "../../ui/dom.js";
import { formatMoves, formatSize, formatTime } from "../../ui/format.js";
import { LOOKS, lineChart } from "../../ui/line-chart.js";

/** @import { PlayedBoard } from "../../practice/solve.js" */
/** @typedef {{ name: string, time_ms: number, move_count: number }} NamedSplit */

/**
 * Rows or fringes. A relay or a marathon is split by its boards.
 * @param {PlayedBoard[]} boards
 * @returns {NamedSplit[]}
 */
function namedSplits(boards) {
  const played = boards.filter(({ solution }) => solution);
  if (boards.length === 1 && played.length) {
    const [{ board, solution, at }] = played;
    return splitsOf(parseBoard(board), solution, at).map(({ stage, ...split }, index) => ({
      ...split,
      name: t(`analysis.stage.${stage}`, { number: index + 1 }),
    }));
  }
  const sizes = boards.map(({ board }) => formatSize(sizeText(parseBoard(board))));
  const areAlike = new Set(sizes).size < sizes.length;
  return played.map(({ solution }, index) => ({
    name: areAlike ? t("practice.boardNumber", { number: index + 1 }) : sizes[index],
    time_ms: boardAlone(played, index).at.at(-1) ?? 0,
    move_count: solution.length,
  }));
}

/** @param {PlayedBoard[]} boards */
export function splitList(boards) {
  const items = namedSplits(boards).map(({ name, time_ms, move_count }) =>
    h(
      "li",
      {},
      h("small", {}, name),
      h("b", {}, formatTime(time_ms)),
      h("small", {}, formatMoves(move_count)),
    ),
  );
  const attributes = { class: "practice-splits", "aria-label": t("analysis.splits") };
  return items.length > 1 ? h("ol", attributes, ...items) : "";
}

/**
 * A chart for the solves that were split by rows, and one for those by fringes.
 * @param {PlayedBoard[][]} solves Oldest first, all of one plan.
 */
export function splitTrends(solves) {
  const all = solves.map(namedSplits).filter((splits) => splits.length > 1);
  const methods = new Set(all.map(([first]) => first.name));
  const groups = [...methods].map((name) => all.filter(([first]) => first.name === name));
  return groups.filter((alike) => alike.length > 1).map(splitTrend);
}

/** @param {NamedSplit[][]} alike Past the chart's last colour, their stages are added up. */
function splitTrend(alike) {
  const stages = alike[0].length;
  const series = alike[0].slice(0, LOOKS).map(({ name }, stage) => {
    const end = stage === LOOKS - 1 ? stages : stage + 1;
    const points = alike.map((splits, x) => ({
      x,
      y: splits.slice(stage, end).reduce((sum, { time_ms }) => sum + time_ms, 0),
    }));
    return { name: end > stage + 1 ? t("history.andAfter", { name }) : name, points };
  });
  const label = t("history.splitTrend", { count: alike.length });
  const chart = lineChart({ label, series, formatY: (ms) => formatTime(ms) });
  return h("section", {}, h("h3", {}, label), chart);
}
