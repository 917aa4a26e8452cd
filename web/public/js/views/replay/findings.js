/** The parts of one racer's analysis. */
import { formatNumber, t } from "../../i18n/index.js";
import { optimalText } from "../../replay/analysis.js";
import { button, h } from "../../ui/dom.js";
import { formatTime, formatTps } from "../../ui/format.js";

/** @import { Best, RunAnalysis } from "../../replay/analysis.js" */

/**
 * @param {import("../../replay/stored-race.js").StoredStanding} standing
 * @param {Best} best
 */
export function lengths({ move_count, outcome }, best) {
  const figures = [
    [
      outcome === "solved" ? t("practice.moves") : t("analysis.movesUnsolved"),
      formatNumber(move_count),
    ],
    [t("analysis.optimal"), optimalText(best)],
  ];
  if (!best.optimal) figures.push([t("analysis.shortest"), formatNumber(best.solution.length)]);
  else if (outcome === "solved")
    figures.push([t("analysis.extra"), formatNumber(move_count - best.at_least)]);
  const pairs = figures.map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value)));
  return h("dl", {}, ...pairs);
}

/** @param {RunAnalysis} run */
export function splitTable({ splits }) {
  const rows = splits.map(({ stage, move_count, time_ms }, index) => {
    const name = t(`analysis.stage.${stage}`, { number: index + 1 });
    const tps = time_ms ? formatTps(move_count, time_ms) : "–";
    const cells = [formatTime(time_ms), formatNumber(move_count), tps].map((text) =>
      h("td", {}, text),
    );
    return h("tr", {}, h("th", { scope: "row" }, name), ...cells);
  });
  const names = [t("analysis.split"), t("history.time"), t("history.moves"), t("practice.tps")];
  const head = h("thead", {}, h("tr", {}, ...names.map((name) => h("th", { scope: "col" }, name))));
  return h("table", { "aria-label": t("analysis.splits") }, head, h("tbody", {}, ...rows));
}

/**
 * @param {RunAnalysis} run
 * @param {(count: number) => void} seek Shows the board after so many moves.
 */
export function pauseList({ pauses }, seek) {
  const buttons = pauses.map(({ before_move, time_ms }) => {
    const element = button(t("analysis.seconds", { time: formatTime(time_ms) }), () =>
      seek(before_move),
    );
    element.append(" ", h("small", {}, t("analysis.beforeMove", { move: before_move + 1 })));
    return element;
  });
  const list = h("div", { class: "pauses" }, h("h3", {}, t("analysis.pauses")), ...buttons);
  list.hidden = !pauses.length;
  return list;
}

/** @param {RunAnalysis} run */
export function awayText({ away }) {
  if (!away) return t("analysis.awayUnknown");
  if (!away.length) return t("analysis.awayNone");
  return t("analysis.awayMarked", { count: away.length });
}
