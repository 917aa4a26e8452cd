import { progressChart } from "../../replay/progress-chart.js";
import { h } from "../../ui/dom.js";

/**
 * Progress over time, with a playhead that can be dragged.
 * @param {import("./screen.js").Controls} controls
 * @returns {import("../room/screen.js").Part}
 */
export function seekableChart({ playhead, changed }) {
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
    const chart = progressChart(playhead.timeline, playhead.focus);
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
