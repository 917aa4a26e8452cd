import { t } from "../../../i18n/index.js";
import { button, h, setText } from "../../../ui/dom.js";
import { nameText, showName } from "../../../ui/player-name.js";
import { confirmButton } from "../../../ui/presses.js";
import { RacerMark } from "../../../ui/racer-mark.js";

/** @import { RoomState, Seat } from "../../../race/room-state.js" */
/** @import { Actions } from "../actions.js" */

/**
 * Who is here, and who is ready. A row lasts as long as its player, and so keeps the focus.
 * @param {Actions} [actions] With these, the host can remove players.
 * @returns {import("../screen.js").Part}
 */
export function roster(actions) {
  const element = h("ul", { class: "roster", "aria-label": t("lobby.players") });
  /** @type {Map<string, ReturnType<typeof row>>} */
  const rows = new Map();

  return {
    element,
    draw(scene) {
      const { room } = scene;
      for (const [id, { item }] of rows) {
        if (room.people.some(({ player }) => player.id === id)) continue;
        item.remove();
        rows.delete(id);
      }
      for (const seat of room.people) {
        const { id, kind } = seat.player;
        const remove = actions && (() => actions.command({ type: "remove", player: id }));
        const entry = rows.get(id) ?? row(kind === "bot", remove);
        if (!rows.has(id)) element.append(entry.item);
        rows.set(id, entry);
        entry.show(seat, scene);
      }
    },
  };
}

/**
 * @param {boolean} isBot Removing a person is for good, so it takes a second press.
 * @param {(() => void) | undefined} onRemove
 */
function row(isBot, onRemove) {
  const mark = new RacerMark();
  const name = h("bdi");
  const role = h("small");
  const tick = h("span", { class: "ready-mark", role: "img" });
  const item = h("li", {}, mark.element, h("span", { class: "roster-who" }, name, role), tick);
  const remove =
    onRemove &&
    (isBot
      ? button(t("host.remove"), onRemove, "quiet")
      : confirmButton(t("host.remove"), t("common.sure"), onRemove));
  if (remove) item.append(remove);

  return {
    item,
    /**
     * @param {Seat} seat
     * @param {import("../screen.js").Scene} scene
     */
    show(seat, { room, phase }) {
      const { player, ready } = seat;
      item.classList.toggle("ready", ready);
      item.classList.toggle("away", !seat.connected);
      item.ariaCurrent = `${seat.seat === room.you}`;
      mark.show(seat.seat);
      showName(name, player);
      setText(role, roleText(seat, room));
      tick.hidden = seat === room.organiser;
      setText(tick, ready ? "✓" : "");
      tick.ariaLabel = ready ? t("room.isReady") : t("room.isNotReady");
      if (!remove) return;
      // Someone who has left in mid-race stays on show until the result.
      const hasLeft = !seat.connected && seat.outcome === "resigned" && phase !== "over";
      const isSafe = seat.seat === room.you || seat.seat === room.absentHost;
      remove.hidden = !room.isHost || isSafe || hasLeft;
      const isAsking = remove.classList.contains("armed");
      remove.ariaLabel = t(isAsking ? "host.removeNameSure" : "host.removeName", {
        name: nameText(player),
      });
    },
  };
}

/**
 * @param {Seat} seat
 * @param {RoomState} room
 */
function roleText({ seat, connected, wins }, { host, absentHost, organiser }) {
  const notes = [];
  if (seat === host && absentHost !== null) notes.push(t("lobby.actingHost"));
  else if (seat === host || seat === absentHost)
    notes.push(organiser ? t("lobby.hostNotRacing") : t("lobby.host"));
  if (!connected) notes.push(t("lobby.away"));
  if (wins) notes.push(t("lobby.won", { count: wins }));
  return notes.join(" · ");
}
