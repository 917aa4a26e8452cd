import { h, svg } from "./dom.js";

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ name: string, points: Point[], dots?: boolean,
 *   tint?: (line: SVGElement) => void }} Series
 *   Points are in the order of `x`. `dots` leaves them unjoined, and `tint` colours the line.
 */

/** The drawing is stretched to its box, and its strokes and labels are not. */
const SIDE = 1000;
/** How many looks `css/line-chart.css` has, each a colour with a dash of its own. */
export const LOOKS = 4;

/**
 * A small chart with a legend. It needs `css/line-chart.css`, and is `--chart-height` tall.
 * @param {object} options
 * @param {string} options.label What it shows, for those who cannot see it.
 * @param {Series[]} options.series
 * @param {(y: number) => string} [options.formatY]
 * @param {(x: number) => string} [options.formatX] Without it the x axis has no labels.
 * @param {Point[]} [options.reach] Points that the axes must take in, though they are not drawn.
 */
export function lineChart({ label, series, formatY = roundedText, formatX, reach = [] }) {
  const all = [...reach, ...series.flatMap(({ points }) => points)];
  const [xs, ys] = [axis(all.map(({ x }) => x)), axis(all.map(({ y }) => y))];
  const place = (/** @type {Point} */ { x, y }) => `${xs.scale(x)} ${SIDE - ys.scale(y)}`;

  const plot = svg("svg", { viewBox: `0 0 ${SIDE} ${SIDE}`, preserveAspectRatio: "none" });
  const rules = [0, SIDE / 2, SIDE].map((y) => `M0 ${y}H${SIDE}`).join("");
  plot.append(svg("path", { class: "chart-rules", d: rules }));
  const legend = h("div", { class: "chart-legend" });
  series.forEach(({ name, points, dots, tint }, index) => {
    if (!points.length) return;
    const look = `chart-series look-${index % LOOKS}${dots ? " dots" : ""}`;
    // A stroke of no length is drawn as its round cap, so a lone point shows too.
    const d = points.map((point, at) => (dots || !at ? `M${place(point)}h0` : `L${place(point)}`));
    const line = svg("path", { class: look, d: d.join("") });
    const key = svg("path", { class: look, d: dots ? "M18 4h0" : "M2 4H22" });
    for (const path of [line, key]) tint?.(path);
    plot.append(line);
    const sample = svg("svg", { viewBox: "0 0 24 8" });
    sample.append(key);
    legend.append(h("span", {}, sample, name));
  });

  const yLabels = [ys.max, (ys.min + ys.max) / 2, ys.min].map((y) => h("span", {}, formatY(y)));
  const xLabels = formatX ? [xs.min, xs.max].map((x) => h("span", {}, formatX(x))) : [];
  return h(
    "div",
    { class: "line-chart", role: "img", "aria-label": label },
    h("div", { class: "chart-y" }, ...yLabels),
    plot,
    h("div", { class: "chart-x" }, ...xLabels),
    legend,
  );
}

/** @param {number} value */
function roundedText(value) {
  return `${Math.round(value)}`;
}

/** @param {number[]} values */
function axis(values) {
  const min = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
  const max = values.reduce((a, b) => Math.max(a, b), min);
  /** @param {number} value */
  const scale = (value) => Math.round(SIDE * (max > min ? (value - min) / (max - min) : 0.5));
  return { min, max, scale };
}
