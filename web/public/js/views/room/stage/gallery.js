import { BoardSketch } from "../../../board/board-sketch.js";
import { BoardView } from "../../../board/board-view.js";
import { t } from "../../../i18n/index.js";
import { frontRunners } from "../../../race/positions.js";
import { isSpectating, seatsOnShow } from "../../../race/scene.js";
import { h } from "../../../ui/dom.js";
import { SeatView } from "./seat-view.js";

/** @import { Seat } from "../../../race/room-state.js" */
/** @import { Part, Scene } from "../screen.js" */

/** About what a caption and a gutter take from each board's height. */
const CAPTION_PX = 36;
/** About the space between two columns. */
const GUTTER_PX = 16;
/** A rival's board that is smaller shows nothing, so a racer then gets only the front runners'. */
const LEAST_RIVAL_PX = 50;
const FEWEST_RIVALS = 4;
/** More tiles than this are sketched, if they are also too small for their numbers to be read. */
const MOST_TINY_TILES = 600;
const LEAST_READABLE_TILE_PX = 18;

/**
 * Everyone else's boards, as large as their number allows.
 * @param {AbortSignal} signal
 * @param {(scene: Scene) => (Seat | null)[]} [pick] The seats to show, with null for a free one.
 * @returns {Part}
 */
export function gallery(signal, pick = otherSeats) {
  const element = h("div", { class: "gallery" });
  /** @type {SeatView[]} */
  let views = [];
  /** @type {number[]} The seats on show, while some are left out. */
  let featured = [];
  /** @type {typeof BoardView | typeof BoardSketch} */
  let Drawing = BoardView;
  let [aspect, width, height] = [1, 0, 0];
  /** @type {Scene | null} */
  let drawn = null;

  const observer = new ResizeObserver(([{ contentRect }]) => {
    ({ width, height } = contentRect);
    if (drawn) draw(drawn);
    arrange();
  });
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());

  function arrange() {
    const { columns } = bestGrid(views.length, aspect, width, height);
    element.style.setProperty("--across", `${columns}`);
    element.style.setProperty("--down", `${Math.ceil(views.length / columns)}`);
  }

  /** @param {(Seat | null)[]} rivals */
  function legible(rivals) {
    const fits = (/** @type {number} */ count) =>
      bestGrid(count, aspect, width, height).boardPx / Math.min(1, aspect) >= LEAST_RIVAL_PX;
    let count = rivals.length;
    while (count > FEWEST_RIVALS && !fits(count)) count -= 1;
    if (count === rivals.length) return rivals;
    const seats = rivals.filter((seat) => seat !== null);
    // A finished board has nothing more to show.
    const racing = seats.filter((seat) => !seat.outcome);
    const front = frontRunners(racing.length ? racing : seats, count, featured);
    featured = front.map(({ seat }) => seat);
    return front;
  }

  /**
   * @param {number} count
   * @param {import("../../../rules/board.js").Size} size
   */
  function drawingFor(count, size) {
    const tilePx = bestGrid(count, aspect, width, height).boardPx / size.width;
    const many = count * size.width * size.height > MOST_TINY_TILES;
    return many && tilePx < LEAST_READABLE_TILE_PX ? BoardSketch : BoardView;
  }

  /** @param {Scene} scene */
  function draw(scene) {
    drawn = scene;
    const { size } = scene.room;
    const reshaped = aspect !== size.width / size.height;
    aspect = size.width / size.height;
    const all = pick(scene);
    const shown = isSpectating(scene) && !scene.watching ? all : legible(all);
    const note =
      shown.length < all.length
        ? t("stage.someRivals", { shown: shown.length, count: all.length })
        : "";
    if (element.dataset.note !== note) element.dataset.note = note;

    const fitting = drawingFor(shown.length, size);
    if (fitting !== Drawing) [Drawing, views] = [fitting, []];
    if (reshaped || shown.length !== views.length) {
      views = shown.map(
        (_, index) => views[index] ?? new SeatView(new Drawing(t("stage.racersBoard"))),
      );
      element.replaceChildren(...views.map((view) => view.element));
      arrange();
    }
    for (const [index, seat] of shown.entries()) {
      views[index].draw(scene, seat, seat ? scene.rivalBoards?.get(seat.seat) : undefined);
    }
  }

  return { element, draw };
}

/** @param {Scene} scene */
function otherSeats(scene) {
  const [seats, { mine }] = [seatsOnShow(scene), scene.room];
  /** @type {(Seat | null)[]} */
  const others = isSpectating(scene) ? [...seats] : seats.filter((seat) => seat !== mine);
  // A missing rival's place is kept.
  const fewest = scene.room.kind === "solo" ? 1 : 2;
  for (let count = seats.length; count < fewest; count++) others.push(null);
  return others;
}

/**
 * The number of columns that makes the boards largest, and how wide each then is.
 * @param {number} count
 * @param {number} aspect A board's width over its height.
 * @param {number} width
 * @param {number} height
 */
function bestGrid(count, aspect, width, height) {
  // The narrowest galleries have short captions, or none.
  const captionPx = Math.min(CAPTION_PX, width / 10);
  const gutterPx = Math.min(GUTTER_PX, width / 24);
  const boardWidth = (/** @type {number} */ columns) =>
    Math.min(
      (width + gutterPx) / columns - gutterPx,
      (height / Math.ceil(count / columns) - captionPx) * aspect,
    );
  let best = 1;
  for (let columns = 2; columns <= count; columns++) {
    if (boardWidth(columns) > boardWidth(best)) best = columns;
  }
  return { columns: best, boardPx: boardWidth(best) };
}
