import { BoardView } from "../../board/board-view.js";
import { pictureUrl } from "../../pictures/catalogue.js";
import { h, setText } from "../../ui/dom.js";
import { seatStatus } from "./wording.js";

/** @import { Seat } from "../../race/room-state.js" */
/** @import { Board } from "../../rules/board.js" */
/** @import { Scene } from "./screen.js" */

/** One seat's board, under its racer's name, wins and state. */
export class SeatView {
  #name = h("bdi", { class: "seat-name" });
  #wins = h("span", { class: "seat-wins" });
  #status = h("span", { class: "seat-status" });

  /** @param {string} label */
  constructor(label) {
    this.board = new BoardView(label);
    const caption = h("figcaption", {}, this.#name, this.#wins, this.#status);
    this.element = h("div", { class: "seat" }, h("figure", {}, caption, this.board.element));
  }

  /**
   * @param {Scene} scene
   * @param {Seat | null} seat Null for a free seat.
   * @param {Board | null} [board] In place of the seat's own.
   */
  draw(scene, seat, board = seat?.board) {
    const { size, settings } = scene.room;
    this.element.style.setProperty("--aspect", `${size.width / size.height}`);
    this.element.classList.toggle("absent", !seat?.connected);
    const isLiveRival = scene.racer.isRacing && seat !== scene.room.mine;
    for (const part of [this.board.element, this.#status]) {
      part.classList.toggle("live-rival", isLiveRival);
    }
    setText(this.#name, seat?.player.name ?? "Free seat");
    setText(this.#wins, seat?.wins ? `${seat.wins} won` : "");
    setText(this.#status, seat ? seatStatus(scene, seat) : "");
    if (board) this.board.show(board);
    else this.board.showBlank(size);
    this.board.setPicture(pictureUrl(settings.picture));
  }
}
