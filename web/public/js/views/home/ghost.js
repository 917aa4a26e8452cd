import { t } from "../../i18n/index.js";
import { api } from "../../net/api.js";
import { ownToken } from "../../session/identity.js";
import { localName } from "../../ui/player-name.js";

/**
 * The solve that a link of `ghostButton` names. Rejects with a sentence for the player.
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 * @returns {Promise<import("../../session/types.js").Destination>}
 */
export async function findGhost(query, signal) {
  const path = `api/races/${encodeURIComponent(query.get("ghost") ?? "")}`;
  /** @type {import("../../replay/stored-race.js").StoredRace} */
  const { id, standings } = await api(path, { token: ownToken(), signal });
  const solve = standings.find(
    ({ seat, player }) => `${seat}` === query.get("seat") || player.id === query.get("player"),
  );
  if (solve?.outcome !== "solved") throw new Error(t("home.noGhost"));
  return { type: "race_ghost", race: id, seat: solve.seat, name: localName(solve.player) };
}
