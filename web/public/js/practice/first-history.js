/** Reads the history that the first release kept in `localStorage`: times, with no boards. */
import { SIDES } from "../rules/board.js";
import { LATEST_DATE_MS, MAIN_SESSION, solveEntry } from "./solve.js";

/** @import { SolveEntry } from "./solve.js" */

/**
 * @param {{ get(key: string): unknown }} store
 * @returns {{ key: string, entries: SolveEntry[] }[]} One for each size that has a history.
 */
export function readFirstHistory(store) {
  const sizes = SIDES.flatMap((width) => SIDES.map((height) => `${width}x${height}`));
  return sizes.flatMap((size) => {
    const key = `practice.history.${size}`;
    const { version, solves } = Object(store.get(key));
    if (version !== 1 || !Array.isArray(solves)) return [];
    /** @type {Map<string, number>} */
    const copies = new Map();
    // A damaged solve is skipped, and costs no other.
    const entries = solves.filter(isSound).map(({ at, ms, moves, mode, shuffle, excluded }) => {
      const facts = { session: MAIN_SESSION, ended_at: at, time_ms: ms, move_count: moves };
      const copy = copies.get(`${at} ${ms}`) ?? 0;
      copies.set(`${at} ${ms}`, copy + 1);
      const solve = { size, mode, shuffle, ...facts, ...(excluded ? { excluded: true } : {}) };
      return solveEntry(solve, [], copy);
    });
    return [{ key, entries }];
  });
}

/** @param {unknown} value */
function isSound(value) {
  const { at, ms, moves, mode, shuffle } = Object(value);
  return (
    [at, ms, moves].every((number) => Number.isSafeInteger(number) && number >= 0) &&
    at <= LATEST_DATE_MS &&
    [mode, shuffle].every((name) => typeof name === "string" && /^\w+(:\w+)?$/.test(name))
  );
}
