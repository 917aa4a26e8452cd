/** The dealer. A shuffle is named as on the wire: "uniform" or "walk:N". */
import { applyMove, isSolvable, isSolved, solvedBoard } from "./board.js";

/** @import { Board, Size } from "./board.js" */

export const UNIFORM = "uniform";
export const GENTLE = "walk:20";
export const CLASSIC = "walk:200";
export const MAX_WALK = 10_000;

/**
 * @param {string} shuffle
 * @returns {number | null} Null for anything but a walk within bounds.
 */
export function walkLength(shuffle) {
  const length = Number(/^walk:([1-9]\d*)$/.exec(shuffle)?.[1]);
  return length <= MAX_WALK ? length : null;
}

/**
 * @param {Size} size
 * @param {string} shuffle
 */
export function deal(size, shuffle) {
  const length = walkLength(shuffle);
  return length ? walk(size, length) : uniform(size);
}

/**
 * Each solvable board is equally likely, but for those that one slide or none would solve.
 * Draws again instead of mending a bad draw, which leaves no room for bias.
 * @param {Size} size
 * @returns {Board}
 */
export function uniform(size) {
  for (;;) {
    const tiles = [...solvedBoard(size).tiles];
    for (let last = tiles.length - 1; last > 0; last--) {
      const other = randomBelow(last + 1);
      [tiles[last], tiles[other]] = [tiles[other], tiles[last]];
    }
    const board = { width: size.width, height: size.height, tiles, gap: tiles.indexOf(0) };
    if (isSolvable(board) && !isNearlySolved(board)) return board;
  }
}

/**
 * Makes random legal moves, none undoing the one before, and brings the gap home.
 * @param {Size} size
 * @param {number} length Raised as far as it takes to leave the goal.
 * @returns {Board}
 */
export function walk(size, length) {
  let board = solvedBoard(size);
  let previousGap = -1;
  for (let made = 0; made < length; ) {
    const next = applyMove(board, "UDLR"[randomBelow(4)]);
    if (!next || next.gap === previousGap) continue;
    previousGap = board.gap;
    board = next;
    made += 1;
  }
  board = slideFully(slideFully(board, "L"), "U");
  return isSolved(board) ? walk(size, length + 1) : board;
}

/**
 * Only a slide to the left or upwards can bring the gap home.
 * @param {Board} board
 */
function isNearlySolved(board) {
  return isSolved(slideFully(board, "L")) || isSolved(slideFully(board, "U"));
}

/**
 * @param {Board} board
 * @param {string} move
 * @returns {Board}
 */
function slideFully(board, move) {
  const next = applyMove(board, move);
  return next ? slideFully(next, move) : board;
}

/** Drawn in bulk, because a call to the system's generator costs far more than a move. */
const pool = new Uint32Array(256);
let unused = 0;

/**
 * Discards the draws past the last whole multiple of `bound`, which would favour small results.
 * @param {number} bound
 */
function randomBelow(bound) {
  const limit = 2 ** 32 - (2 ** 32 % bound);
  for (;;) {
    if (unused === 0) unused = crypto.getRandomValues(pool).length;
    const draw = pool[--unused];
    if (draw < limit) return draw % bound;
  }
}
