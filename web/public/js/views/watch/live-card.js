import { BoardView } from "../../board/board-view.js";
import { appUrl } from "../../lib/urls.js";
import { pictureUrl } from "../../pictures/catalogue.js";
import { isExhibition } from "../../race/director.js";
import { byPosition } from "../../race/positions.js";
import { isUnderWay, RoomState } from "../../race/room-state.js";
import { h, setText } from "../../ui/dom.js";
import { formatSize, formatTime } from "../../ui/format.js";
import { showName } from "../../ui/player-name.js";

const STATES = { waiting: "Waiting", countdown: "Starting", inspection: "Starting", over: "Over" };

/**
 * A listed room: the boards of its two best racers, and the ways in.
 * @param {string} code
 */
export function liveCard(code) {
  const thumbs = [0, 1].map(() => ({ board: new BoardView("Board"), name: h("bdi") }));
  const figures = thumbs.map(({ board, name }) => h("div", {}, board.element, name));
  const watch = h("a", { class: "live-watch", href: appUrl(`r/${code}/watch`) });
  const join = h("a", { class: "button primary", href: appUrl(`r/${code}`) }, "Join");
  const state = h("p");
  const element = h(
    "li",
    { class: "live-card" },
    h("div", { class: "live-thumbs" }, ...figures),
    h("footer", {}, h("div", {}, watch, state), join),
  );
  for (const { board } of thumbs) board.element.ariaHidden = "true";

  return {
    element,
    /** @param {import("../../net/protocol.js").WireRoom} wire */
    draw(wire) {
      const room = new RoomState(wire, 0);
      const best = byPosition(room.seats).slice(0, thumbs.length);
      const shown = room.seats.filter((seat) => best.includes(seat));
      for (const [index, { board, name }] of thumbs.entries()) {
        const seat = shown.at(index);
        showName(name, seat?.player ?? { name: room.hasOpenSeat ? "Free seat" : "" });
        if (seat?.board) board.show(seat.board);
        else board.showBlank(room.size);
        board.setPicture(pictureUrl(room.settings.picture));
      }
      element.style.setProperty("--aspect", `${room.size.width / room.size.height}`);
      const { length } = room.seats;
      setText(watch, `${formatSize(wire.size)} · ${length} ${length === 1 ? "racer" : "racers"}`);
      const time = formatTime(wire.elapsed_ms ?? 0, 0);
      const clock = time.includes(":") ? time : `${time} s`;
      let phase = wire.phase === "racing" ? `Live, ${clock}` : STATES[wire.phase];
      if (isExhibition(wire) && !isUnderWay(wire.phase)) phase = "Starts when you watch";
      setText(state, room.spectators ? `${phase} · ${room.spectators} watching` : phase);
      join.hidden = !room.hasOpenSeat;
    },
  };
}
