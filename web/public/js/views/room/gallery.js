import { isSpectating } from "../../race/scene.js";
import { h } from "../../ui/dom.js";
import { SeatView } from "./seat-view.js";

/** @import { Seat } from "../../race/room-state.js" */

/** About what a caption and a gutter take from each board's height. */
const CAPTION_PX = 36;

/**
 * Everyone else's boards, as large as their number allows.
 * @param {AbortSignal} signal
 * @returns {import("./screen.js").Part}
 */
export function gallery(signal) {
  const element = h("div", { class: "gallery" });
  /** @type {SeatView[]} */
  let views = [];
  let aspect = 1;

  function arrange() {
    const columns = bestColumns(views.length, aspect, element.clientWidth, element.clientHeight);
    element.style.setProperty("--across", `${columns}`);
    element.style.setProperty("--down", `${Math.ceil(views.length / columns)}`);
  }
  const observer = new ResizeObserver(arrange);
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());

  return {
    element,
    draw(scene) {
      const { seats, mine, size } = scene.room;
      /** @type {(Seat | null)[]} */
      const shown = isSpectating(scene) ? [...seats] : seats.filter((seat) => seat !== mine);
      // A race needs two, so the missing racer's place is kept.
      for (let count = seats.length; count < 2; count++) shown.push(null);

      if (shown.length !== views.length || aspect !== size.width / size.height) {
        aspect = size.width / size.height;
        views = shown.map((_, index) => views[index] ?? new SeatView("A racer's board"));
        element.replaceChildren(...views.map((view) => view.element));
        arrange();
      }
      for (const [index, seat] of shown.entries()) views[index].draw(scene, seat);
    },
  };
}

/**
 * The number of columns that makes the boards largest.
 * @param {number} count
 * @param {number} aspect A board's width over its height.
 * @param {number} width
 * @param {number} height
 */
export function bestColumns(count, aspect, width, height) {
  // The narrowest galleries have short captions, or none.
  const captionPx = Math.min(CAPTION_PX, width / 10);
  const boardWidth = (/** @type {number} */ columns) =>
    Math.min(width / columns, (height / Math.ceil(count / columns) - captionPx) * aspect);
  let best = 1;
  for (let columns = 2; columns <= count; columns++) {
    if (boardWidth(columns) > boardWidth(best)) best = columns;
  }
  return best;
}
