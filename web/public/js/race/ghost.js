/** The server calls every ghost "Ghost". The tab that asked for one knows whose it is. */
import { tabStore } from "../lib/storage.js";

/**
 * @param {string} room
 * @param {string} name Of the player whose solve it is.
 */
export function rememberGhost(room, name) {
  tabStore.set("ghost", { room, name });
}

/**
 * @param {string} code The room's.
 * @param {{ player: import("../net/protocol.js").Player }[]} racers Renamed in place.
 */
export function nameGhost(code, racers) {
  const { room, name } = Object(tabStore.get("ghost"));
  if (room !== code) return;
  for (const { player } of racers) {
    if (player.kind === "bot" && player.name === "Ghost") player.name = `Ghost of ${name}`;
  }
}
