import { OPPOSITE } from "./board.js";

/**
 * Moves as people write them, with "R3" for "RRR".
 * @param {string} moves
 */
export function compactMoves(moves) {
  return moves.replace(/(.)\1+/g, (slide, move) => `${move}${slide.length}`);
}

/** `R999999999` is short to write, so a text may spell out only this many moves. */
const MAX_WRITTEN_MOVES = 1_000_000;

/**
 * One letter a move, from moves as people write them: "R3 u" gives "RRRU".
 * @param {string} text
 * @returns {string | null} Null if the text is not moves, or spells out over a million.
 */
export function expandMoves(text) {
  const written = text.trim();
  const slide = /([UDLR])(\d*)\s*/iy;
  let moves = "";
  while (slide.lastIndex < written.length) {
    const found = slide.exec(written);
    if (!found) return null;
    const count = Number(found[2] || 1);
    if (count < 1 || moves.length + count > MAX_WRITTEN_MOVES) return null;
    moves += found[1].toUpperCase().repeat(count);
  }
  return moves;
}

/**
 * Each move turned the other way, in the same order.
 * @param {string} moves One letter a move.
 */
export function oppositeMoves(moves) {
  return moves.replace(/[UDLR]/g, (move) => OPPOSITE[move]);
}

/**
 * The moves that take these back.
 * @param {string} moves One letter a move.
 */
export function undoingMoves(moves) {
  return [...oppositeMoves(moves)].reverse().join("");
}
