import { t } from "../../../i18n/index.js";
import { byPosition, leaderOf } from "../../../race/positions.js";
import { isSpectating, seatsOnShow } from "../../../race/scene.js";
import { advance, distance, FULL_PROGRESS } from "../../../rules/progress.js";
import { h, setText } from "../../../ui/dom.js";
import { showName } from "../../../ui/player-name.js";
import { colourBySeat, RacerMark } from "../../../ui/racer-mark.js";
import { progressText } from "../wording.js";

/** @import { Seat } from "../../../race/room-state.js" */
/** @import { Part, Scene } from "../screen.js" */

/** The least height of a lane with its name above the rail, and of one with its name beside it. */
const ROOMY_LANE_REM = 1.6;
const SLIM_LANE_REM = 1.05;

/**
 * A tile for each racer that runs to the finish line: in a lane of its own if there is the height,
 * and otherwise all on one rail.
 * @param {AbortSignal} signal
 * @returns {Part}
 */
export function track(signal) {
  const element = h("div", { class: "track" });
  /** @type {ReturnType<typeof lane>[]} */
  let lanes = [];

  function arrange() {
    const remPx = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
    const laneRem = element.clientHeight / remPx / lanes.length;
    const cramped = laneRem >= SLIM_LANE_REM ? "slim" : "shared";
    element.dataset.lanes = laneRem >= ROOMY_LANE_REM ? "roomy" : cramped;
  }
  const observer = new ResizeObserver(arrange);
  observer.observe(element);
  signal.addEventListener("abort", () => observer.disconnect());

  return {
    element,
    draw(scene) {
      const seats = seatsOnShow(scene);
      const mine = seats.find((seat) => seat === scene.room.mine);
      if (lanes.length !== seats.length) {
        lanes = seats.map(lane);
        element.replaceChildren(...lanes.map((lane) => lane.element));
        element.style.setProperty("--lanes", `${lanes.length}`);
        arrange();
      }
      const fixed = mine ? [mine, ...seats.filter((seat) => seat !== mine)] : seats;
      // Lanes that swap would catch a racer's eye, and a duel's stay in the order of its boards.
      const rows = isSpectating(scene) && seats.length > 2 ? byPosition(seats) : fixed;
      const leader = leaderOf(seats);
      for (const [index, seat] of fixed.entries()) {
        lanes[index].draw(scene, seat, rows.indexOf(seat), seat === leader);
      }
    },
  };
}

function lane() {
  const name = h("bdi");
  const figure = h("span", { class: "lane-figure" });
  const label = h("p", {}, leaderMark(), name, figure);
  const mark = new RacerMark();
  const trail = h("div", { class: "lane-now" });
  const run = h("div", { class: "lane-run" }, mark.element);
  const rail = h("div", { class: "lane-rail" }, trail, run);
  const element = h("div", { class: "lane" }, label, rail);
  /** @type {Seat["board"] | undefined} */
  let drawnBoard;
  return {
    element,
    /**
     * @param {Scene} scene
     * @param {Seat} seat
     * @param {number} row
     * @param {boolean} leads
     */
    draw({ room, racer }, seat, row, leads) {
      const isOwn = seat === room.mine;
      showName(name, isOwn ? { name: t("stage.you") } : seat.player);
      setText(figure, progressText(seat));
      colourBySeat(element, seat.seat);
      mark.show(seat.seat);
      element.classList.toggle("own-lane", isOwn && !!seat.board === !!room.deal);
      element.classList.toggle("leads", leads && !racer.isRacing);
      element.classList.toggle("live-rival", racer.isRacing && !isOwn);
      element.style.setProperty("--row", `${row}`);
      run.style.setProperty("--progress", `${(100 * seat.progress) / FULL_PROGRESS}%`);
      if (seat.board === drawnBoard) return;
      drawnBoard = seat.board;
      // Progress stands still through a detour. This follows every move, so the lane stays alive.
      const current = room.deal && seat.board ? advance(0, distance(room.deal), seat.board) : 0;
      trail.style.width = `${(100 * current) / FULL_PROGRESS}%`;
    },
  };
}

/** A crown, which shows inside an element of the class `leads`. */
export function leaderMark() {
  return h("span", { class: "leader-mark", role: "img", "aria-label": t("stage.leader") });
}
