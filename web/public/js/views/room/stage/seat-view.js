import { BoardView } from "../../../board/board-view.js";
import { formatNumber, rich, t } from "../../../i18n/index.js";
import { pictureUrl } from "../../../pictures/catalogue.js";
import { leaderOf } from "../../../race/positions.js";
import { isSpectating } from "../../../race/scene.js";
import { h, setText } from "../../../ui/dom.js";
import { formatRating, formatTps } from "../../../ui/format.js";
import { showName } from "../../../ui/player-name.js";
import { colourBySeat, RacerMark } from "../../../ui/racer-mark.js";
import { outcomeText, seatStatus } from "../wording.js";
import { leaderMark } from "./track.js";

/** @import { BoardSketch } from "../../../board/board-sketch.js" */
/** @import { Seat } from "../../../race/room-state.js" */
/** @import { Board } from "../../../rules/board.js" */
/** @import { Scene } from "../screen.js" */

/** The running TPS is worked out in steps this long, or its last digit would be a blur. */
const TPS_STEP_MS = 250;

/** One seat's board, under its racer's name, wins and state. Spectators also get the pace. */
export class SeatView {
  #name = h("bdi", { class: "seat-name" });
  #mark = new RacerMark();
  #rating = h("span", { class: "seat-rating", title: t("room.rating") });
  #wins = tally("stage.won", h("b"));
  #badge = h("span", { class: "seat-wins" }, this.#wins.element);
  #state = h("span");
  #time = h("span", { class: "seat-detail" });
  #status = h("span", { class: "seat-status" }, this.#state, this.#time);
  #moves = tally("stage.moves", h("span"));
  #tps = h("span", { class: "seat-detail" });
  #pace = h("span", { class: "seat-pace" }, this.#moves.element, this.#tps);
  #board;

  /** @param {BoardView | BoardSketch} board */
  constructor(board) {
    this.#board = board;
    const who = [this.#mark.element, leaderMark(), this.#name, this.#rating, this.#badge];
    const caption = h(
      "figcaption",
      {},
      h("span", { class: "seat-who" }, ...who),
      h("span", { class: "seat-how" }, this.#status, this.#pace),
    );
    this.element = h("div", { class: "seat" }, h("figure", {}, caption, board.element));
  }

  /**
   * @param {Scene} scene
   * @param {Seat | null} seat Null for a free seat.
   * @param {Board | null} [board] In place of the seat's own.
   */
  draw(scene, seat, board = seat?.board) {
    const { size, settings, seats } = scene.room;
    const watched = !!seat && isSpectating(scene);
    this.element.style.setProperty("--aspect", `${size.width / size.height}`);
    this.element.classList.toggle("absent", !seat?.connected);
    this.element.classList.toggle("leads", watched && seat === leaderOf(seats));
    const isLiveRival = scene.racer.isRacing && seat !== scene.room.mine;
    for (const part of [this.#board.element, this.#status]) {
      part.classList.toggle("live-rival", isLiveRival);
    }
    colourBySeat(this.element, seat?.seat);
    this.#mark.show(seat?.seat);
    showName(
      this.#name,
      seat?.player ?? { name: scene.room.hasOpenSeat ? t("room.freeSeat") : "" },
    );
    const rating = seat && scene.duel?.ratings.get(seat.player.id);
    setText(this.#rating, rating ? formatRating(rating) : "");
    this.#wins.show(seat?.wins ?? 0);
    this.#badge.toggleAttribute("hidden", !seat?.wins || !!scene.room.tournament?.heat);

    const paced = watched && !!seat.board;
    // The pace has the move count, which is all that the status says of a seat still racing.
    const plain = paced && seat.connected && !seat.outcome;
    const state = seat && !plain ? seatStatus(scene, seat) : "";
    setText(this.#state, state);
    setText(this.#time, seat?.outcome === "solved" ? ` · ${outcomeText(seat)}` : "");
    this.#status.toggleAttribute("hidden", !state);
    this.#pace.toggleAttribute("hidden", !paced);
    if (paced) this.#drawPace(scene, seat);

    if (board) this.#board.show(board);
    else this.#board.showBlank(size);
    if (this.#board instanceof BoardView) this.#board.setPicture(pictureUrl(settings.picture));
  }

  /**
   * @param {Scene} scene
   * @param {Seat} seat
   */
  #drawPace({ room, now, moving }, { move_count, outcome, time_ms }) {
    const elapsedMs = now - (room.goAt ?? now);
    const runningMs = moving ? Math.ceil(elapsedMs / TPS_STEP_MS) * TPS_STEP_MS : elapsedMs;
    const ms = outcome ? time_ms : runningMs;
    this.#moves.show(move_count);
    const pace = ms === null ? "" : ` · ${t("stage.tps", { tps: formatTps(move_count, ms) })}`;
    setText(this.#tps, pace);
  }
}

/**
 * A number and its unit. The words have the class `unit`, which a narrow caption hides.
 * @param {"stage.won" | "stage.moves"} key
 * @param {HTMLElement} figure Takes the number.
 */
function tally(key, figure) {
  const element = h("span");
  /** @type {number | null} */
  let shown = null;
  let shownWords = "";
  /** @param {string | HTMLElement} part */
  const asUnit = (part) => (typeof part === "string" ? h("span", { class: "unit" }, part) : part);
  return {
    element,
    /** @param {number} count */
    show(count) {
      if (count === shown) return;
      shown = count;
      setText(figure, formatNumber(count));
      const parts = rich(key, { count, figure }).filter(Boolean);
      // New nodes would have the browser check every `:has()` rule above them again.
      const words = parts.map((part) => (typeof part === "string" ? part : "#")).join("");
      if (words !== shownWords) element.replaceChildren(...parts.map(asUnit));
      shownWords = words;
    },
  };
}
