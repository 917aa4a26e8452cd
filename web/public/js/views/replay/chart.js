import { FULL_PROGRESS } from "../../rules/progress.js";
import { h } from "../../ui/dom.js";
import { formatTime } from "../../ui/format.js";
import { LOOKS, lineChart } from "../../ui/line-chart.js";
import { nameText } from "../../ui/player-name.js";

/** @import { Playhead } from "../../replay/playhead.js" */

/**
 * Progress over time, with a playhead that can be dragged.
 * @param {import("./screen.js").Controls} controls
 * @returns {import("../room/screen.js").Part}
 */
export function progressChart({ playhead, changed }) {
  const endMs = Math.max(1, playhead.timeline.end.ms);
  const marker = h("div");
  const surface = h("div", { class: "chart-playhead" }, marker);
  const element = h("div");
  /** @type {number | null | undefined} */
  let chartedFocus;

  /** @param {PointerEvent} event */
  function seek({ clientX }) {
    const { left, width } = surface.getBoundingClientRect();
    playhead.seek(((clientX - left) / width) * endMs);
    changed();
  }
  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    seek(event);
  });
  surface.addEventListener("pointermove", (event) => {
    if (surface.hasPointerCapture(event.pointerId)) seek(event);
  });

  function plot() {
    const series = chartedSeries(playhead);
    const chart = lineChart({
      label: `Progress over time of ${series.map(({ name }) => name).join(", ")}`,
      series,
      reach: [{ x: endMs, y: FULL_PROGRESS }],
      formatX: (ms) => formatTime(ms),
      formatY: (progress) => `${(100 * progress) / FULL_PROGRESS}%`,
    });
    chart.append(surface);
    element.replaceChildren(chart);
    chartedFocus = playhead.focus;
  }

  return {
    element,
    draw({ now }) {
      if (chartedFocus !== playhead.focus) plot();
      marker.style.translate = `${(100 * now) / endMs}%`;
    },
  };
}

/**
 * The racer in focus and the best placed, as many as can be told apart.
 * @param {Playhead} playhead
 */
function chartedSeries({ timeline, focus }) {
  const { racers } = timeline;
  const rank = (/** @type {number} */ racer) =>
    racer === focus ? 0 : racers[racer].standing.place;
  const [first, ...rest] = [...racers.keys()].sort((a, b) => rank(a) - rank(b)).slice(0, LOOKS);
  // The chart's second look is the accent.
  rest.splice(1, 0, first);
  return rest.map((racer) => ({
    name: nameText(racers[racer].standing.player),
    points: timeline.progressCurve(racer),
  }));
}
