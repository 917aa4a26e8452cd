import { BoardView } from "../../board/board-view.js";
import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { pictureUrl } from "../../pictures/catalogue.js";
import { isExhibition } from "../../race/director.js";
import { byPosition } from "../../race/positions.js";
import { isUnderWay, RoomState } from "../../race/room-state.js";
import { h, setText } from "../../ui/dom.js";
import { formatSize, formatTime } from "../../ui/format.js";
import { showName } from "../../ui/player-name.js";

/**
 * A listed room: the boards of its two best racers, and the ways in.
 * @param {string} code
 */
export function liveCard(code) {
  const thumbs = [0, 1].map(() => ({ board: new BoardView(t("watch.board")), name: h("bdi") }));
  const figures = thumbs.map(({ board, name }) => h("div", {}, board.element, name));
  const watch = h("a", { class: "live-watch", href: appUrl(`r/${code}/watch`) });
  const join = h("a", { class: "button primary", href: appUrl(`r/${code}`) }, t("watch.join"));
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
        showName(name, seat?.player ?? { name: room.hasOpenSeat ? t("room.freeSeat") : "" });
        board.element.hidden = !room.deal;
        if (seat?.board) board.show(seat.board);
        else board.showBlank(room.size);
        board.setPicture(pictureUrl(room.settings.picture));
      }
      element.style.setProperty("--aspect", `${room.size.width / room.size.height}`);
      setText(watch, t("watch.racers", { size: formatSize(wire.size), count: room.seats.length }));
      const audience = room.spectators
        ? ` · ${t("room.watching", { count: room.spectators })}`
        : "";
      setText(state, phaseText(wire) + audience);
      join.hidden = !room.hasOpenSeat;
    },
  };
}

/** @param {import("../../net/protocol.js").WireRoom} wire */
function phaseText(wire) {
  const { phase } = wire;
  if (phase === "racing") {
    const ms = wire.elapsed_ms ?? 0;
    return t(ms < 60_000 ? "watch.liveSeconds" : "watch.live", { time: formatTime(ms, 0) });
  }
  if (isUnderWay(phase)) return t("watch.starting");
  if (isExhibition(wire)) return t("watch.startsWhenWatched");
  return t(phase === "over" ? "watch.over" : "watch.waiting");
}
