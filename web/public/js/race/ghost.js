/** The server calls every ghost "Ghost". The tab that asked for one knows whose it is. */
import { t } from "../i18n/index.js";
import { tabStore } from "../lib/storage.js";

/** @typedef {Extract<import("../session/types.js").Destination, { type: "race_ghost" }>} Ghost */

/**
 * @param {string} room
 * @param {Ghost} ghost
 */
export function rememberGhost(room, { race, seat, name }) {
  tabStore.set("ghost", { room, name, race, seat });
}

/**
 * The request that made a room, if it was this tab's last for a ghost.
 * @param {string} code
 * @returns {Ghost | null}
 */
export function ghostOf(code) {
  const { room, name, race, seat } = Object(tabStore.get("ghost"));
  return room === code && race ? { type: "race_ghost", race, seat, name } : null;
}

/**
 * @param {string} code The room's.
 * @param {{ player: import("../net/protocol.js").Player }[]} racers Renamed in place.
 */
export function nameGhost(code, racers) {
  const { room, name } = Object(tabStore.get("ghost"));
  if (room !== code || !name) return;
  for (const { player } of racers) {
    if (player.kind === "bot" && player.name === "Ghost") {
      player.name = t("room.ghostOf", { name });
    }
  }
}
