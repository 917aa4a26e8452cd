/** The parts of one racer's analysis. */
import { optimalText } from "../../replay/analysis.js";
import { button, h } from "../../ui/dom.js";
import { formatMoves, formatTime, formatTps } from "../../ui/format.js";

/** @import { Best, RunAnalysis } from "../../replay/analysis.js" */

const STAGES = { row: "Row", fringe: "Fringe", rest: "The rest", unfinished: "Unfinished" };

/**
 * @param {import("../../replay/stored-race.js").StoredStanding} standing
 * @param {Best} best
 */
export function lengths({ move_count, outcome }, best) {
  const figures = [
    [outcome === "solved" ? "Moves" : "Moves, unsolved", `${move_count}`],
    ["Optimal", optimalText(best)],
  ];
  if (!best.optimal) figures.push(["Shortest known", `${best.solution.length}`]);
  else if (outcome === "solved") figures.push(["Extra", `${move_count - best.at_least}`]);
  const pairs = figures.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value)));
  return h("dl", {}, ...pairs);
}

/** @param {RunAnalysis} run */
export function splitTable({ splits }) {
  const rows = splits.map(({ stage, move_count, time_ms }, index) => {
    const numbered = stage === "row" || stage === "fringe";
    const name = numbered ? `${STAGES[stage]} ${index + 1}` : STAGES[stage];
    const tps = time_ms ? formatTps(move_count, time_ms) : "–";
    const cells = [formatTime(time_ms), `${move_count}`, tps].map((text) => h("td", {}, text));
    return h("tr", {}, h("th", { scope: "row" }, name), ...cells);
  });
  const names = ["Split", "Time", "Moves", "TPS"].map((name) => h("th", { scope: "col" }, name));
  const head = h("thead", {}, h("tr", {}, ...names));
  return h("table", { "aria-label": "Splits" }, head, h("tbody", {}, ...rows));
}

/**
 * @param {RunAnalysis} run
 * @param {(count: number) => void} seek Shows the board after so many moves.
 */
export function pauseList({ pauses }, seek) {
  const buttons = pauses.map(({ before_move, time_ms }) => {
    const element = button(`${formatTime(time_ms)} s `, () => seek(before_move));
    element.append(h("small", {}, `before move ${before_move + 1}`));
    return element;
  });
  const list = h("div", { class: "pauses" }, h("h3", {}, "Longest pauses"), ...buttons);
  list.hidden = !pauses.length;
  return list;
}

/** @param {RunAnalysis} run */
export function awayText({ away }) {
  if (!away) return "The moves that led away from the goal are too hard to work out for this run.";
  if (!away.length) return "Every move led towards the goal.";
  return `${formatMoves(away.length)} led away from the goal, marked ▲ on the timeline.`;
}
