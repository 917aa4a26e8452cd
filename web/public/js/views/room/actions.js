import { rematchOf } from "../../race/rematch.js";
import { roomDialog } from "./host/room-dialog.js";
import { hostSettings } from "./host/settings.js";
import { notices } from "./notices.js";

/** @import { ClientMessage } from "../../net/protocol.js" */
/** @import { RoomState } from "../../race/room-state.js" */
/** @import { ScreenName } from "./screen-choice.js" */

/**
 * @typedef {object} Actions What the room's buttons do.
 * @property {import("../../race/rematch.js").Rematch} rematch Also Ready, before the first race.
 * @property {() => void} resign
 * @property {() => void} endRace
 * @property {() => void} takeSeat
 * @property {() => void} newRival
 * @property {() => void} leave
 * @property {(screen: ScreenName) => void} show
 * @property {() => void} openSettings
 * @property {() => void} openRoom
 * @property {() => void} openBots
 * @property {(message: ClientMessage) => void} command Sends an order, and shows its refusal.
 * @property {() => string} seatStatus Why this spectator has no seat.
 * @property {() => boolean} isRemoved Whether the host has barred this player from the seats.
 * @property {() => string} settingsNews What the host has changed since the last race.
 */

/**
 * The actions, with the dialogs that they open and the notices that answer them.
 * @param {import("../../router.js").ViewContext} context
 * @param {(screen: ScreenName) => void} show
 * @returns {{ actions: Actions, parts: import("./screen.js").Part[] }}
 */
export function roomActions(context, show) {
  const { connection, presence, router, signal } = context;
  const news = notices(context);

  /** @param {(room: RoomState) => void} act */
  const inRoom = (act) => () => {
    if (presence.room) act(presence.room);
  };
  /** @type {Actions} */
  const actions = {
    rematch: rematchOf(context),
    resign: () => presence.resign(),
    endRace: inRoom(({ round }) => news.command({ type: "end_race", round })),
    takeSeat: () => presence.takeSeat(),
    newRival: inRoom(({ sizeName }) => presence.go({ type: "queue", size: sizeName })),
    leave() {
      const challenge = presence.room?.challenge;
      presence.leave();
      if (challenge) router.go(`c/${challenge}`, { replace: true });
      else router.go("");
    },
    show,
    openSettings: inRoom((room) => settings.open(room)),
    openRoom: () => dialog.open(),
    openBots() {
      dialog.open();
      dialog.focusBots();
    },
    command: news.command,
    seatStatus: () => presence.seatRefusal,
    isRemoved: () => presence.removed,
    settingsNews: news.settingsNews,
  };
  const settings = hostSettings(connection, actions, signal);
  const dialog = roomDialog(actions);
  return { actions, parts: [news, dialog, settings] };
}
