import { BoardView } from "../../board/board-view.js";
import { formatNumber, t } from "../../i18n/index.js";
import { busyWhile } from "../../lib/busy.js";
import { pictureUrl } from "../../pictures/catalogue.js";
import { parseBoard, parseSize } from "../../rules/board.js";
import { FULL_PROGRESS } from "../../rules/progress.js";
import { h, setText } from "../../ui/dom.js";
import { formatTime } from "../../ui/format.js";
import { nameElement, showName } from "../../ui/player-name.js";
import { colourBySeat, RacerMark } from "../../ui/racer-mark.js";
import { rebuilder } from "../../ui/rebuilder.js";
import { progressText } from "../room/wording.js";

/** @import { Field } from "../../net/protocol.js" */
/** @import { Settings } from "../../tournament/types.js" */

const BOARDS = 4;
const LEADERS = 10;
const MOST_LANES = 8;
const MOST_LANES_OF_DOTS = 24;

/**
 * A round of heats as one race: everyone on one track, the leaders, and the boards of the first
 * few who are still racing.
 * @param {import("../../tournament/feed.js").Feed} feed
 * @param {AbortSignal} signal
 * @returns {import("./types.js").Part}
 */
export function field(feed, signal) {
  const clock = h("b", { role: "timer", translate: "no" });
  const status = h("p");
  const [track, boards] = [fieldTrack(), leadingBoards()];
  const leaders = h("ol", { class: "field-leaders", "aria-label": t("tournament.leaders") });
  const rebuild = rebuilder(leaders);
  const header = h("header", {}, clock, status);
  const label = { class: "field-race", "aria-label": t("tournament.field") };
  const element = h("section", label, header, track.element, boards.element, leaders);

  /** @param {Settings} settings */
  function drawHeader({ round_limit_ms: limitMs }) {
    const { field, fieldAt, isFieldPending } = feed;
    const ms = field?.elapsed_ms == null ? 0 : field.elapsed_ms + performance.now() - fieldAt;
    const [elapsed, limit] = [Math.min(ms, limitMs), limitMs].map(minutesAndSeconds);
    setText(clock, `${isFieldPending ? "–:––" : elapsed} / ${limit}`);
    const solved = field?.progress.filter((progress) => progress === FULL_PROGRESS).length ?? 0;
    const tally = t("tournament.solvedSoFar", { solved, racers: field?.progress.length ?? 0 });
    setText(status, field ? tally : t(isFieldPending ? "common.loading" : "stage.getReady"));
  }

  function drawField() {
    const { field, view } = feed;
    if (!view) return;
    drawHeader(view.settings);
    track.show(field?.progress ?? [], field?.seats ?? []);
    boards.show(field?.leaders ?? [], view.settings);
    const rows = (field?.leaders ?? [])
      .slice(0, LEADERS)
      .map(({ player, place, index, seat, time_ms }) => {
        const figure =
          time_ms === null
            ? progressText({ progress: field?.progress[index] ?? 0 })
            : formatTime(time_ms);
        return { player, place, seat, figure };
      });
    rebuild(rows, () =>
      rows.map(({ player, place, seat, figure }) =>
        h(
          "li",
          {},
          h("span", {}, formatNumber(place)),
          new RacerMark(seat).element,
          nameElement(player),
          h("b", {}, figure),
        ),
      ),
    );
  }

  feed.on("field", drawField, signal);
  busyWhile(() => true, signal);
  drawField();
  return { element, draw: ({ view }) => drawHeader(view.settings) };
}

/** @param {number} ms */
function minutesAndSeconds(ms) {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

function fieldTrack() {
  const rail = h("div");
  const element = h("div", { class: "field-track", "aria-hidden": "true" }, rail);
  /** @type {HTMLElement[]} */
  let runners = [];

  /**
   * @param {number} count
   * @param {number[]} seats A large field has none, and is drawn as plain dots.
   */
  function lineUp(count, seats) {
    const hasMarks = seats.length > 0;
    const lanes = Math.min(count, hasMarks ? MOST_LANES : MOST_LANES_OF_DOTS);
    runners = Array.from({ length: count }, (_, index) => {
      const runner = hasMarks ? new RacerMark(seats[index]).element : h("i");
      colourBySeat(runner, seats[index] ?? index);
      // Each time round the lanes starts one further on, so that a lane has many colours.
      const lane = (index + Math.floor(index / lanes)) % lanes;
      runner.style.top = `${(100 * (lane + 0.5)) / lanes}%`;
      return runner;
    });
    rail.replaceChildren(...runners);
  }

  return {
    element,
    /**
     * @param {number[]} progress
     * @param {number[]} seats
     */
    show(progress, seats) {
      if (progress.length !== runners.length) lineUp(progress.length, seats);
      for (const [index, runner] of runners.entries()) {
        runner.style.left = `${(100 * progress[index]) / FULL_PROGRESS}%`;
      }
    },
  };
}

/** A racer keeps their place here for as long as they are shown, so that no board jumps. */
function leadingBoards() {
  const places = Array.from({ length: BOARDS }, () => {
    const [board, name, mark] = [new BoardView(t("stage.racersBoard")), h("bdi"), new RacerMark()];
    const element = h("figure", {}, h("figcaption", {}, mark.element, name), board.element);
    return { element, board, name, mark, index: -1 };
  });
  const element = h("div", { class: "field-boards" }, ...places.map((place) => place.element));
  return {
    element,
    /**
     * @param {Field["leaders"]} leaders
     * @param {Settings} settings
     */
    show(leaders, { size, picture }) {
      const racing = leaders.filter((leader) => leader.board);
      const newcomers = racing.filter(
        ({ index }) => !places.some((place) => place.index === index),
      );
      const { width, height } = parseSize(size);
      element.style.setProperty("--aspect", `${width / height}`);
      for (const place of places) {
        const kept = racing.find(({ index }) => index === place.index);
        const leader = kept ?? newcomers.shift();
        place.index = leader?.index ?? -1;
        if (!kept) place.board.showBlank({ width, height });
        if (leader?.board) place.board.show(parseBoard(leader.board));
        place.board.setPicture(pictureUrl(picture));
        place.element.classList.toggle("unused", !leader && leaders.length > 0);
        place.mark.show(leader?.seat);
        showName(place.name, leader?.player ?? { name: "" });
      }
    },
  };
}
