/** What is kept of a race, in words: the rating's change, or why there is none. */

import { formatChange } from "../../../ui/format.js";

/** @import { Result, Standing } from "../../../net/protocol.js" */

/** Short, to fit one line on a phone. */
const UNRATED = new Map([
  ["private_room", "Only quick matches are rated."],
  ["not_people", "Unrated: a bot or a second tab raced."],
  ["password_required", "Unrated: both racers need a password."],
  ["pair_limit", "Unrated: this pair has raced a lot today."],
  ["interrupted", "Unrated: the server had an outage mid-race."],
  ["forfeit_limit", "Unrated: a new guest quit."],
  ["no_winner", "Unrated: both racers quit."],
  ["held", "Unrated: the winning solve is held for review."],
  ["voided", "Unrated: the operator voided this race."],
]);

/** The fair-play rules, in words that accuse nobody. */
const HELD_FOR = new Map([
  ["too_fast", "It was faster than people can move."],
  ["same_moves", "It had exactly the same moves as a rival’s earlier solve."],
]);

/**
 * Which rule held a solve, and what follows from that.
 * @param {Pick<Standing, "held_for">} standing
 */
export function heldText({ held_for }) {
  const rule = HELD_FOR.get(held_for ?? "") ?? "A fair-play rule caught this solve.";
  return `${rule} It keeps its place, and counts for no leaderboard unless the operator clears it.`;
}

/**
 * @param {object} racer A standing, or a seat, which is not judged yet.
 * @returns {racer is Standing}
 */
export function isHeld(racer) {
  return "held" in racer && racer.held === true;
}

/**
 * @param {Result} result
 * @param {string | undefined} playerId The reader's.
 */
export function recordText({ saved, rated, unrated, standings }, playerId) {
  if (!saved) return rated ? "Still saving. Ratings will follow." : "Still saving this race.";
  const own = standings.find(({ player }) => player.id === playerId);
  if (unrated === "forfeit_limit" && own?.place === 1) {
    return "Unrated: many new guests quit on you today.";
  }
  if (!rated) return UNRATED.get(unrated ?? "") ?? "This race was not rated.";
  const rating = own?.rating;
  if (!rating) return "This race was rated.";
  const figures = ratingText({ ...rating, provisional: false });
  return `${rating.provisional ? "Provisional rating" : "Rating"} ${figures}`;
}

/**
 * "1662? (+162)".
 * @param {NonNullable<Standing["rating"]>} rating
 */
export function ratingText(rating) {
  return `${Math.round(rating.after)}${rating.provisional ? "?" : ""} (${formatChange(rating)})`;
}
