/** The server's analysis of a stored race or of a solve, and the words for its best solution. */
import { formatNumber, t } from "../i18n/index.js";
import { ApiError, api } from "../net/api.js";
import { ownToken } from "../session/identity.js";
import { formatPercent } from "../ui/format.js";

/**
 * @typedef {{ solution: string, optimal: boolean, at_least: number }} Best
 * @typedef {"row" | "fringe" | "rest" | "unfinished"} Stage
 *
 * @typedef {object} RunAnalysis
 * @property {number} seat
 * @property {{ stage: Stage, move_count: number, time_ms: number }[]} splits
 * @property {{ before_move: number, time_ms: number }[]} pauses
 * @property {number[] | null} away The moves that led away from the goal, counted from 0.
 *
 * @typedef {{ best: Best, runs: RunAnalysis[] }} Analysis
 * @typedef {string | import("../practice/solve.js").PlayedBoard} Subject A race's id, or a solve.
 */

const POLL_MS = 1000;
/** The server holds each question for a while too, so this is about two minutes. */
const MAX_POLLS = 48;

/**
 * Asks until the analysis is done. Rejects with an `ApiError`.
 * @param {Subject} subject
 * @param {(tables: number | null) => void} onWait Hears the share of the 4x4 tables that is built.
 * @param {AbortSignal} signal
 * @returns {Promise<Analysis>}
 */
export async function fetchAnalysis(subject, onWait, signal) {
  const [path, request] =
    typeof subject === "string"
      ? [`api/races/${subject}/analysis`, {}]
      : ["api/analysis", { method: "POST", body: subject }];
  for (let poll = 0; poll < MAX_POLLS; poll++) {
    const answer = await api(path, { ...request, token: ownToken(), signal });
    if (!answer.working) return answer;
    onWait(answer.tables_built);
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  throw new ApiError("timeout", t("analysis.late"));
}

/**
 * The optimal length, or the bound on it where none is proved.
 * @param {Best} best
 */
export function optimalText({ optimal, at_least }) {
  return optimal ? formatNumber(at_least) : t("analysis.atLeast", { moves: at_least });
}

/** @param {number | null} tables */
export function waitText(tables) {
  if (tables === null) return t("analysis.working");
  return t("analysis.preparing", { percent: percent(tables) });
}

/** @param {number} share */
export function percent(share) {
  return formatPercent(Math.floor(share * 100) / 100);
}
