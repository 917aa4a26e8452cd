/** Which leaderboard is shown. It lives in the address, so that it can be shared. */
import { t } from "../../i18n/index.js";
import { QUEUE_SIZES } from "../../net/protocol.js";
import { MAX_SIDE, SIDES } from "../../rules/board.js";

/** @typedef {{ by: (typeof MEASURES)[number], size: string, period: (typeof PERIODS)[number] }} Choice */

export const MEASURES = /** @type {const} */ (["rating", "time", "ao5"]);
export const PERIODS = /** @type {const} */ (["today", "week", "ever"]);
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
  const by = MEASURES.find((value) => value === query.get("by")) ?? "rating";
  const period = PERIODS.find((value) => value === query.get("period")) ?? "ever";
  return { by: by === "rating" && !QUEUE_SIZES.includes(size) ? "time" : by, size, period };
}

/**
 * A sentence for each value of an address that `readChoice` could not use.
 * @param {URLSearchParams} query
 */
export function problemsOf(query) {
  const choice = readChoice(query);
  const problems = {
    size: t("leaderboard.badSize", { max: MAX_SIDE }),
    by: query.get("by") === "rating" ? t("leaderboard.noRatings") : t("leaderboard.badMeasure"),
    period: t("leaderboard.badPeriod"),
  };
  return Object.entries(problems)
    .filter(([name]) => query.has(name) && query.get(name) !== Object(choice)[name])
    .map(([, problem]) => problem);
}
