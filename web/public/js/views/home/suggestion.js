import { deviceStore } from "../../lib/storage.js";
import { api } from "../../net/api.js";
import { counts, SolveHistory } from "../../practice/history.js";
import { SINGLE } from "../../practice/plan.js";
import { suggestLevel } from "../../race/bot-level.js";
import { parseSize } from "../../rules/board.js";
import { UNIFORM } from "../../rules/shuffle.js";

/** @import { StoredRace } from "../../replay/stored-race.js" */

/**
 * A bot's level for a player, from their practice and, if the server answers, their races.
 * @param {string} size
 * @param {string | undefined} playerId
 * @param {AbortSignal} signal
 */
export async function levelFor(size, playerId, signal) {
  const plan = { size, mode: SINGLE, shuffle: UNIFORM };
  const practised = new SolveHistory(deviceStore).ofPlan(plan).filter(counts);
  const path = `api/players/${playerId}/races?limit=30`;
  /** @type {{ races: StoredRace[] } | null} */
  const page = playerId ? await api(path, { signal }).catch(() => null) : null;
  const raced = (page?.races ?? [])
    .filter((race) => race.size === size && race.timed)
    .flatMap(({ started_at, standings }) => {
      const ms = standings.find(({ player }) => player.id === playerId)?.time_ms;
      return ms ? [{ at: started_at, ms }] : [];
    });
  return suggestLevel(parseSize(size), [...practised, ...raced]);
}
