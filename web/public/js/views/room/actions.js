import { loadStylesheet } from "../../lib/stylesheet.js";
import { returnIfRefused } from "../../ui/typed-code.js";
import { midRaceRoomButton } from "./controls.js";
import { roomDialog } from "./host/room-dialog.js";
import { hostSettings } from "./host/settings.js";
import { lobby } from "./lobby/index.js";
import { notices } from "./notices.js";
import { reactions } from "./reactions.js";
import { resultCard } from "./result/index.js";
import { ratedMark } from "./stage/rated-mark.js";

/** @import { ClientMessage } from "../../net/protocol.js" */
/** @import { RoomState } from "../../race/room-state.js" */

/**
 * @typedef {object} Actions
 * @property {() => void} toggleReady
 * @property {() => void} takeSeat
 * @property {() => void} newRival
 * @property {() => void} openSettings
 * @property {() => void} openRoom
 * @property {() => void} openBots
 * @property {(message: ClientMessage) => void} command Sends an order, and shows its refusal.
 * @property {() => string} seatStatus Why this spectator has no seat.
 * @property {() => boolean} isRemoved Whether the host has barred this player from the seats.
 */

await Promise.all(["result-card", "room-dialogs", "reactions", "settings"].map(loadStylesheet));

/**
 * What a person in the room uses besides the boards.
 * @param {import("../../router.js").ViewContext} context
 * @returns {import("./screen.js").Part[]}
 */
export function roomCards(context) {
  const { connection, presence, signal } = context;
  const news = notices(context);
  returnIfRefused(context);

  /** @param {(room: RoomState) => void} act */
  const inRoom = (act) => () => {
    if (presence.room) act(presence.room);
  };
  /** @type {Actions} */
  const actions = {
    toggleReady: inRoom(({ round, mine }) => {
      news.command({ type: "ready", ready: !mine?.ready, round });
    }),
    takeSeat: () => presence.takeSeat(),
    newRival: inRoom(({ sizeName }) => presence.go({ type: "queue", size: sizeName })),
    openSettings: inRoom((room) => settings.open(room)),
    openRoom: () => dialog.open(),
    openBots() {
      dialog.open();
      dialog.focusBots();
    },
    command: news.command,
    seatStatus: () => presence.seatRefusal,
    isRemoved: () => presence.removed,
  };
  const settings = hostSettings(connection, actions, signal);
  const dialog = roomDialog(actions);
  const corner = reactions(context, midRaceRoomButton(actions));
  return [lobby(actions), ratedMark(), resultCard(actions, signal), corner, news, dialog, settings];
}
