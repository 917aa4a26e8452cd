/** Which leaderboard is shown. It lives in the address, so that it can be shared. */
import { QUEUE_SIZES } from "../../net/protocol.js";
import { SIDES } from "../../rules/board.js";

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
