/**
 * The moves of the player's latest race, which a restarted server has lost. The tab has a copy, and
 * so has the device, for a tab that is opened in its place. A second player's stay in their tab.
 */
import { tabStore } from "../lib/storage.js";
import { Attempt } from "../rules/attempt.js";
import { ownStore } from "../session/identity.js";

/** @import { Board } from "../rules/board.js" */

const stores = () => [...new Set([tabStore, ownStore()])];

/**
 * @param {string} race Names the race and the racer, so that no other's moves are ever loaded.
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

/** @param {{ moves: unknown, at: unknown }} saved */
function isIntact({ moves, at }) {
  return typeof moves === "string" && Array.isArray(at) && at.every(Number.isSafeInteger);
}
