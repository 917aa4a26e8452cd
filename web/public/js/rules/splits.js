/** A solve's stages, as the server's analysis finds them: see `tests/vectors/splits.json`. */
import { applyMove, isSolved } from "./board.js";

/** @import { Board } from "./board.js" */

/**
 * @typedef {object} Split
 * @property {"row" | "fringe" | "rest" | "unfinished"} stage A fringe is a row with a column.
 * @property {number} move_count
 * @property {number} time_ms
 */

/**
 * By fringes if the first column was done before the second row, and otherwise by rows.
 * @param {Board} deal
 * @param {string} moves Legal ones.
 * @param {number[]} at
 * @returns {Split[]}
 */
export function splitsOf(deal, moves, at) {
  const { width, height } = deal;
  /** @type {number[][]} After how many moves each row, and each fringe, was first complete. */
  const [rows, fringes] = [[], []];
  let board = deal;
  for (let made = 0; made <= moves.length; made++) {
    while (rows.length < height - 2 && isHome(board, rows.length + 1, 0)) rows.push(made);
    while (
      fringes.length < Math.min(width, height) - 2 &&
      isHome(board, fringes.length + 1, fringes.length + 1)
    ) {
      fringes.push(made);
    }
    board = applyMove(board, moves[made]) ?? board;
  }

  const byFringe = height > 3 && fringes.length > 0 && fringes[0] < (rows[1] ?? Infinity);
  const ends = [...(byFringe ? fringes : rows), moves.length];
  const [stage, last] = /** @type {const} */ ([
    byFringe ? "fringe" : "row",
    isSolved(board) ? "rest" : "unfinished",
  ]);
  return ends.map((end, index) => {
    const start = ends[index - 1] ?? 0;
    const time_ms = (at[end - 1] ?? 0) - (at[start - 1] ?? 0);
    return { stage: index < ends.length - 1 ? stage : last, move_count: end - start, time_ms };
  });
}

/**
 * Whether the first so many rows and columns hold their own tiles.
 * @param {Board} board
 * @param {number} rows
 * @param {number} columns
 */
function isHome({ width, tiles }, rows, columns) {
  return tiles.every(
    (tile, cell) => tile === cell + 1 || (cell >= rows * width && cell % width >= columns),
  );
}
