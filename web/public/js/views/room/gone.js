import { appUrl } from "../../lib/urls.js";
import { api } from "../../net/api.js";
import { QUEUE_SIZES } from "../../net/protocol.js";
import { h } from "../../ui/dom.js";
import { formatMoves, formatPlace, formatTime } from "../../ui/format.js";
import { notice } from "../../ui/notice.js";
import { onceButton } from "../../ui/presses.js";

/** @import { StoredRace } from "../../replay/stored-race.js" */

const UNSOLVED = {
  walkover: "Nobody else was left in the race, so you won by walkover.",
  timeout: "Time ran out before you had solved the board.",
  resigned: "You resigned.",
  abandoned: "You were away for too long, so the race ended without you.",
};

/**
 * A stored race does not name its room, so it is found by its deal. Null if there is none.
 * @param {string} playerId
 * @param {string} deal
 * @param {AbortSignal} signal
 */
export async function findRace(playerId, deal, signal) {
  const path = `api/players/${playerId}/races?limit=50`;
  /** @type {{ races: StoredRace[] } | null} */
  const page = await api(path, { signal }).catch(() => null);
  return page?.races.find((race) => race.board === deal) ?? null;
}

/**
 * The result of the player's last race in a room that has closed.
 * @param {StoredRace} race Without its moves.
 * @param {import("../../router.js").ViewContext} context
 */
export function goneNotice({ id, size, standings }, { connection, presence }) {
  const mine = standings.find(({ player }) => player.id === connection.player?.id);
  const replay = h("a", { class: "button plain", href: appUrl(`races/${id}`) }, "Watch the replay");
  const type = QUEUE_SIZES.includes(size) ? "queue" : "create";
  const again = onceButton("New race", () => presence.go({ type, size }), "primary");
  if (!mine) return notice("The race is over", "Its room has closed.", again, replay);

  const { place, outcome, time_ms, move_count } = mine;
  const title = place === 1 ? "You won" : `You came ${formatPlace(place)}`;
  const text =
    outcome === "solved"
      ? `Your time was ${formatTime(time_ms ?? 0)}, in ${formatMoves(move_count)}.`
      : UNSOLVED[outcome];
  return notice(title, `${text} The room has closed.`, again, replay);
}
