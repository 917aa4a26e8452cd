/**
 * The moves of the player's latest race, which a restarted server has lost. The tab has a copy, and
 * so has the device, for a tab that is opened in its place. A second player's stay in their tab.
 */
import { tabStore } from "../lib/storage.js";
import { Attempt } from "../rules/attempt.js";
import { ownStore } from "../session/identity.js";
import { recallSeat } from "../session/memory.js";

/** @import { Board } from "../rules/board.js" */

const stores = () => [...new Set([tabStore, ownStore()])];

/**
 * Names one player's part in one race, so that no other's moves are ever loaded.
 * @param {{ code: string, round: number }} room
 * @param {string} playerId
 */
export const raceKey = ({ code, round }, playerId) => `${code} ${round} ${playerId}`;

/**
 * @param {string} race From `raceKey`.
 * @param {Attempt} attempt
 */
export function saveAttempt(race, { moves, at }) {
  for (const store of stores()) store.set("attempt", { race, moves, at });
}

/**
 * The longest copy that carries on from the moves that the server has.
 * @param {string} race
 * @param {Board} deal
 * @param {string} [known] The server's moves.
 */
export function loadAttempt(race, deal, known = "") {
  const [longest] = stores()
    .map((store) => Object(store.get("attempt")))
    .filter((saved) => saved.race === race && isIntact(saved) && saved.moves.startsWith(known))
    .sort((a, b) => b.moves.length - a.moves.length);
  return longest ? Attempt.replay(deal, longest.moves, longest.at) : null;
}

/**
 * The page's own copy of the player's attempt at a challenge, unless another race has replaced it.
 * @param {string} challenge
 * @param {string} playerId
 * @returns {Pick<Attempt, "moves" | "timeMs"> | null}
 */
export function recallAttemptAt(challenge, playerId) {
  for (const store of stores()) {
    const saved = Object(store.get("attempt"));
    const [room, , player] = `${saved.race}`.split(" ");
    if (player === playerId && recallSeat(room)?.challenge === challenge && isIntact(saved)) {
      return { moves: saved.moves, timeMs: saved.at.at(-1) ?? 0 };
    }
  }
  return null;
}

/** @param {{ moves: unknown, at: unknown }} saved */
function isIntact({ moves, at }) {
  return typeof moves === "string" && Array.isArray(at) && at.every(Number.isSafeInteger);
}
