/**
 * An unfinished run, as the tab keeps it while the page is away. Its clock runs on meanwhile, or
 * leaving would be free time to think.
 */
import { BoardError, readBoard } from "../rules/board-text.js";
import { PASTED, readPlan } from "./plan.js";
import { packSolve, unpackSolve } from "./replay-link.js";
import { Run } from "./run.js";

/** @typedef {{ pageMs: number, dateMs: number }} Now `performance.now()` and `Date.now()`. */

/**
 * @param {Run | null} run
 * @param {Now} now
 */
export function packRun(run, { pageMs, dateMs }) {
  if (!run || run.isOver) return null;
  const { plan, boards, isHinted, isRetry, ghost } = run;
  return {
    plan,
    deals: boards.map(({ board }) => board),
    solutions: boards.map(({ solution }) => solution),
    times: boards.map(({ at }) => at),
    excluded: isHinted,
    isRetry,
    ghost: ghost && packSolve(ghost),
    memoMs: run.memoMs(pageMs),
    ms: run.timeMs(pageMs),
    at: dateMs,
  };
}

/**
 * The first release kept no `times`, `memoMs`, `isRetry` or `ghost`.
 * @param {unknown} packed
 * @param {Now} now
 * @returns {Run | null} Null for anything but a sound, unfinished run.
 */
export function unpackRun(packed, { pageMs, dateMs }) {
  const { plan, deals, solutions, times, excluded, isRetry, ghost } = Object(packed);
  const { memoMs = 0, ms, at } = Object(packed);
  const areTexts = (/** @type {unknown} */ list) =>
    Array.isArray(list) && list.length > 0 && list.every((text) => typeof text === "string");
  if (![deals, solutions].every(areTexts) || ![memoMs, ms, at].every(Number.isFinite)) return null;
  try {
    const sound = readPlan(plan);
    if (plan?.shuffle === PASTED) sound.shuffle = PASTED;
    const boards = deals.map((/** @type {string} */ text) => readBoard(text));
    // A device's clock that was set back takes nothing off. Whole numbers keep the sums exact.
    const startedAt = Math.floor(pageMs - ms - Math.max(0, dateMs - at));
    const run = new Run(sound, boards, startedAt - memoMs);
    run.isHinted = excluded === true;
    run.isRetry = isRetry === true;
    run.ghost = typeof ghost === "string" ? unpackSolve(ghost) : null;
    if (ms > 0 || solutions[0]) run.startAt(startedAt);
    for (const [board, moves] of solutions.entries()) {
      for (const [index, move] of [...moves].entries()) {
        if (!run.play(move, startedAt + (Number(times?.[board]?.[index]) || 0))) return null;
      }
    }
    return run.isOver ? null : run;
  } catch (error) {
    if (error instanceof BoardError) return null;
    throw error;
  }
}
