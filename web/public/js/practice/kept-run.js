/**
 * An unfinished run, as the tab keeps it while the page is away. Its clock runs on meanwhile, or
 * leaving would be free time to think.
 */
import { formatBoard } from "../rules/board.js";
import { BoardError, readBoard } from "../rules/board-text.js";
import { PASTED, readPlan } from "./plan.js";
import { Run } from "./run.js";

/** @typedef {{ pageMs: number, dateMs: number }} Now `performance.now()` and `Date.now()`. */

/**
 * @param {Run | null} run
 * @param {Now} now
 */
export function packRun(run, { pageMs, dateMs }) {
  if (!run || run.phase === "solved") return null;
  const { plan, deals, solutions, excluded } = run;
  const ms = run.timeMs(pageMs);
  return { plan, deals: deals.map(formatBoard), solutions, excluded, ms, at: dateMs };
}

/**
 * @param {unknown} packed
 * @param {Now} now
 * @returns {Run | null} Null for anything but a sound, unfinished run.
 */
export function unpackRun(packed, { pageMs, dateMs }) {
  const { plan, deals, solutions, excluded, ms, at } = Object(packed);
  const areTexts = (/** @type {unknown} */ list) =>
    Array.isArray(list) && list.length > 0 && list.every((text) => typeof text === "string");
  if (![deals, solutions].every(areTexts) || ![ms, at].every(Number.isFinite)) return null;
  try {
    const sound = readPlan(plan);
    if (plan?.shuffle === PASTED) sound.shuffle = PASTED;
    const boards = deals.map((/** @type {string} */ text) => readBoard(text));
    const run = new Run(sound, boards);
    run.excluded = excluded === true;
    // A device's clock that was set back takes nothing off.
    const startedAt = pageMs - ms - Math.max(0, dateMs - at);
    for (const moves of solutions) if (run.play(moves, startedAt) !== moves.length) return null;
    return run.phase === "solved" ? null : run;
  } catch (error) {
    if (error instanceof BoardError) return null;
    throw error;
  }
}
