/** The measure that the track shows and the server ranks unfinished racers by. */
import { locate } from "./board.js";

/** @import { Board } from "./board.js" */

export const FULL_PROGRESS = 1000;

/**
 * The sum of the tiles' Manhattan distances from home. The gap does not count.
 * @param {Board} board
 */
export function distance(board) {
  return board.tiles.reduce((sum, tile, cell) => {
    if (tile === 0) return sum;
    const [here, home] = [locate(board, cell), locate(board, tile - 1)];
    return sum + Math.abs(here.x - home.x) + Math.abs(here.y - home.y);
  }, 0);
}

/**
 * Progress after a move: a high-water mark, so a detour never sets a racer back.
 * @param {number} progress Before the move.
 * @param {number} dealDistance
 * @param {Board} board After the move.
 */
export function advance(progress, dealDistance, board) {
  const gained = dealDistance - distance(board);
  return Math.max(progress, Math.floor((FULL_PROGRESS * gained) / dealDistance));
}
