/** What is kept of a race, in words: the rating's change, or why there is none. */

import { formatChange } from "../../../ui/format.js";

/** @import { Result, Standing } from "../../../net/protocol.js" */

/** Short, to fit a phone's result card. */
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

/**
 * Why a solve is held, which accuses nobody.
 * @param {"Your" | "This"} whose
 */
export function heldText(whose) {
  return `${whose} solve was faster than people can move, or the same as a rival’s, so it waits for the operator and counts for no leaderboard.`;
}

/** @param {object} racer A standing, or a seat, which is not judged yet. */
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
