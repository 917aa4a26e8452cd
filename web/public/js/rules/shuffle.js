import { applyMove, isSolved, solvedBoard } from "./board.js";

/** @import { Board, Size } from "./board.js" */

/**
 * Makes random legal moves and brings the gap home: always solvable, never solved.
 * @param {Size} size
 * @param {number} length Raised as far as it takes to leave the goal.
 * @param {() => number} random
 * @returns {Board}
 */
export function walk(size, length, random = Math.random) {
  let board = solvedBoard(size);
  let previousGap = -1;
  for (let made = 0; made < length; ) {
    const next = applyMove(board, "UDLR"[Math.floor(random() * 4)]);
    if (!next || next.gap === previousGap) continue;
    previousGap = board.gap;
    board = next;
    made += 1;
  }
  for (const move of "L".repeat(size.width) + "U".repeat(size.height)) {
    board = applyMove(board, move) ?? board;
  }
  return isSolved(board) ? walk(size, length + 1, random) : board;
}
