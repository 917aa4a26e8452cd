/** What is kept of a race, in words: the rating's change, or why there is none. */

import { t } from "../../../i18n/index.js";
import { formatChange } from "../../../ui/format.js";
import { sentences } from "../../../ui/sentences.js";

/** @import { Result, Standing } from "../../../net/protocol.js" */
/** @import { Key } from "../../../i18n/index.js" */

/** @type {Map<string, Key>} Each is short, to fit one line on a phone. */
const UNRATED = new Map([
  ["private_room", "result.unratedPrivate"],
  ["not_people", "result.unratedNotPeople"],
  ["password_required", "result.unratedNoPassword"],
  ["pair_limit", "result.unratedPairLimit"],
  ["interrupted", "result.unratedInterrupted"],
  ["forfeit_limit", "result.unratedGuestQuit"],
  ["no_winner", "result.unratedBothQuit"],
  ["held", "result.unratedHeld"],
  ["tournament", "result.unratedTournament"],
  ["challenge", "result.unratedChallenge"],
  ["solo", "result.unratedSolo"],
  ["voided", "result.unratedVoided"],
]);

/** @type {Map<string, Key>} The fair-play rules, in words that accuse nobody. */
const HELD_FOR = new Map([
  ["too_fast", "result.heldTooFast"],
  ["same_moves", "result.heldSameMoves"],
]);

/**
 * Which rule held a solve, and what follows from that.
 * @param {Pick<Standing, "held_for">} standing
 */
export function heldText({ held_for }) {
  const rule = HELD_FOR.get(held_for ?? "") ?? "result.heldOther";
  return sentences(t(rule), t("result.heldMeans"));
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
  if (!saved) return rated ? t("result.savingRated") : t("result.saving");
  const own = standings.find(({ player }) => player.id === playerId);
  if (unrated === "forfeit_limit" && own?.place === 1) {
    return t("result.unratedManyQuit");
  }
  if (!rated) return t(UNRATED.get(unrated ?? "") ?? "result.unrated");
  const rating = own?.rating;
  if (!rating) return t("result.rated");
  const figures = ratingText({ ...rating, provisional: false });
  return t(rating.provisional ? "result.provisionalRating" : "result.newRating", { figures });
}

/**
 * "1662? (+162)".
 * @param {NonNullable<Standing["rating"]>} rating
 */
export function ratingText(rating) {
  return `${Math.round(rating.after)}${rating.provisional ? "?" : ""} (${formatChange(rating)})`;
}
