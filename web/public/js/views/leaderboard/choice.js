/** Which leaderboard is shown. It lives in the address, so that it can be shared. */
import { QUEUE_SIZES } from "../../net/protocol.js";
import { MAX_SIDE, SIDES } from "../../rules/board.js";

/** @typedef {{ by: string, size: string, period: string }} Choice */

/** @type {[string, string][]} */
export const MEASURES = [
  ["rating", "Rating"],
  ["time", "Best time"],
  ["ao5", "Best ao5"],
];
/** @type {[string, string][]} */
export const PERIODS = [
  ["today", "Today"],
  ["week", "This week"],
  ["ever", "Ever"],
];
export const RANKED_SIDES = SIDES.filter((side) => side >= 3).map(String);

/**
 * Whatever is not a choice reads as the default.
 * @param {URLSearchParams} query
 * @returns {Choice}
 */
export function readChoice(query) {
  const sides = query.get("size")?.split("x") ?? [];
  const isRanked = sides.length === 2 && sides.every((side) => RANKED_SIDES.includes(side));
  const size = isRanked ? sides.join("x") : "4x4";
  const by = MEASURES.find(([value]) => value === query.get("by"))?.[0] ?? "rating";
  const period = PERIODS.find(([value]) => value === query.get("period"))?.[0] ?? "ever";
  return { by: by === "rating" && !QUEUE_SIZES.includes(size) ? "time" : by, size, period };
}

/**
 * A sentence for each value of an address that `readChoice` could not use.
 * @param {URLSearchParams} query
 */
export function problemsOf(query) {
  const choice = readChoice(query);
  const problems = {
    size: `The size in this link has no leaderboard. Each side must be from 3 to ${MAX_SIDE}, as in 4x4.`,
    by:
      query.get("by") === "rating"
        ? "Only 3×3, 4×4 and 5×5 have ratings, so these are the best times."
        : "The ranking in this link is unknown. It must be rating, time or ao5.",
    period: "The period in this link is unknown. It must be today, week or ever.",
  };
  return Object.entries(problems)
    .filter(([name]) => query.has(name) && query.get(name) !== Object(choice)[name])
    .map(([, problem]) => problem);
}
