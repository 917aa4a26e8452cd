import { counts } from "./history.js";

/** @import { Solve } from "./history.js" */

const HEADER = "date,size,mode,shuffle,seconds,moves,tps,counted";

/**
 * Nothing needs quoting: the history admits no comma, quote or formula in a name.
 * @param {string} size
 * @param {Solve[]} solves
 */
export function toCsv(size, solves) {
  const rows = solves.map((solve) => {
    const { at, mode, shuffle, ms, moves } = solve;
    const [date, seconds] = [new Date(at).toISOString(), (ms / 1000).toFixed(3)];
    const tps = ms ? ((moves * 1000) / ms).toFixed(3) : "";
    return [date, size, mode, shuffle, seconds, moves, tps, counts(solve)].join(",");
  });
  return `${[HEADER, ...rows].join("\r\n")}\r\n`;
}
