/** The tab's copy of its race, which holds the moves that a reload would otherwise lose. */
import { tabStore } from "../lib/storage.js";
import { Attempt } from "../rules/attempt.js";

/** @import { Board } from "../rules/board.js" */

/**
 * @param {string} race Names the race and the racer, so that no other's moves are ever loaded.
 * @param {Attempt} attempt
 */
export function saveAttempt(race, { moves, at }) {
  tabStore.set("attempt", { race, moves, at });
}

/**
 * @param {string} race
 * @param {Board} deal
 */
export function loadAttempt(race, deal) {
  const { race: savedRace, moves, at } = Object(tabStore.get("attempt"));
  const intact = typeof moves === "string" && Array.isArray(at) && at.every(Number.isSafeInteger);
  return savedRace === race && intact ? Attempt.replay(deal, moves, at) : null;
}
