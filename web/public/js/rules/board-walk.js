/** Plays a long list of moves at once, where `applyMove` would copy the board for each. */

/** @import { Board } from "./board.js" */

/**
 * @param {Board} board
 * @param {string} moves One letter a move.
 * @returns {Board | null} Null if at some point no tile can go the way that is asked.
 */
export function afterMoves({ width, height, tiles: start, gap }, moves) {
  const tiles = [...start];
  /** @type {Record<string, number>} Where the tile that moves is, counted from the gap. */
  const offsets = { U: width, D: -width, L: 1, R: -1 };
  for (const move of moves) {
    const from = gap + offsets[move];
    const leavesRow = (move === "L" && from % width === 0) || (move === "R" && gap % width === 0);
    if (leavesRow || !(from >= 0 && from < tiles.length)) return null;
    [tiles[gap], tiles[from], gap] = [tiles[from], 0, from];
  }
  return { width, height, tiles, gap };
}
