import { formatList, t } from "../i18n/index.js";
import { FULL_PROGRESS } from "../rules/progress.js";
import { formatPercent, formatTime } from "../ui/format.js";
import { LOOKS, lineChart } from "../ui/line-chart.js";
import { nameText } from "../ui/player-name.js";
import { colourBySeat } from "../ui/racer-mark.js";

/**
 * Progress over time of one racer and the best placed, as many as can be told apart.
 * @param {import("./timeline.js").Timeline} timeline
 * @param {number | null} focus An index of the timeline's racers.
 */
export function progressChart(timeline, focus) {
  const { racers } = timeline;
  const rank = (/** @type {number} */ racer) =>
    racer === focus ? 0 : racers[racer].standing.place;
  const [first, ...rest] = [...racers.keys()].sort((a, b) => rank(a) - rank(b)).slice(0, LOOKS);
  // The chart's second look is the boldest.
  rest.splice(1, 0, first);
  const series = rest.map((racer) => ({
    name: nameText(racers[racer].standing.player),
    points: timeline.progressCurve(racer),
    tint: (/** @type {SVGElement} */ line) => colourBySeat(line, racers[racer].standing.seat),
  }));
  const names = formatList(series.map(({ name }) => name));
  return lineChart({
    label: t("replay.chart", { names }),
    series,
    reach: [{ x: Math.max(1, timeline.end.ms), y: FULL_PROGRESS }],
    formatX: (ms) => formatTime(ms),
    formatY: (progress) => formatPercent(progress / FULL_PROGRESS),
  });
}
