import { api } from "../../net/api.js";
import { SINGLE } from "../../practice/plan.js";
import { shelf } from "../../practice/shelf.js";
import { counts } from "../../practice/solve.js";
import { suggestLevel } from "../../race/bot-level.js";
import { parseSize } from "../../rules/board.js";
import { UNIFORM } from "../../rules/shuffle.js";

/** @import { StoredRace } from "../../replay/stored-race.js" */

const LATEST_READ = 30;

/**
 * A bot's level for a player, from their practice and, if the server answers, their races.
 * @param {string} size
 * @param {string | undefined} playerId
 * @param {AbortSignal} signal
 */
export async function levelFor(size, playerId, signal) {
  const practised = await practisedAt(size);
  const path = `api/players/${playerId}/races?limit=${LATEST_READ}`;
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

/**
 * The latest full solves of each session.
 * @param {string} size
 */
async function practisedAt(size) {
  const library = await shelf.open();
  const lists = (await library.sessions()).map(({ id }) =>
    library.database.latest([id, size, SINGLE, UNIFORM], LATEST_READ).catch(() => []),
  );
  return (await Promise.all(lists))
    .flat()
    .filter(({ solve }) => counts(solve) && !solve.dnf)
    .map(({ solve }) => ({ at: solve.ended_at, ms: solve.time_ms }));
}
