/** csTimer's sliding-puzzle scrambles: moves played from the solved board, parted by spaces. */
import { MAX_SIDE, solvedBoard } from "../rules/board.js";
import { afterMoves } from "../rules/board-walk.js";
import { expandMoves, oppositeMoves, undoingMoves } from "../rules/move-text.js";

/** @import { Board } from "../rules/board.js" */

const SMALLEST_SIDE = 3;
/** In the order of "UDLR". csTimer writes halfwidth arrows, which NFKC turns into these. */
const ARROWS = "↑↓←→";

/**
 * @param {string} text
 * @param {number} [side] If the type is known. Otherwise, the smallest square that holds the moves.
 * @returns {Board | null} Null if the text is no sliding-puzzle scramble.
 */
export function readScramble(text, side) {
  const words = text.normalize("NFKC").trim().split(/\s+/);
  if (!words.every((word) => /^[UDLR↑↓←→][1-9]?$/.test(word))) return null;
  const letters = words.join("").replace(/[↑↓←→]/g, (arrow) => "UDLR"[ARROWS.indexOf(arrow)]);
  const written = expandMoves(letters);
  if (!written) return null;
  // No tile can go up or left on a solved board, so such a start names the travel of the gap.
  const moves = "UL".includes(written[0]) ? oppositeMoves(written) : written;
  for (let tried = side ?? SMALLEST_SIDE; tried <= (side ?? MAX_SIDE); tried++) {
    const board = afterMoves(solvedBoard({ width: tried, height: tried }), moves);
    if (board) return board;
  }
  return null;
}

/**
 * The scramble that makes the board which these moves solve.
 * @param {string} solution One letter a move.
 */
export function writeScramble(solution) {
  // csTimer reads one digit of a count, so a longer slide is written as two.
  const slides = undoingMoves(solution).match(/(.)\1{0,8}/g) ?? [];
  return slides.map((slide) => (slide.length > 1 ? slide[0] + slide.length : slide)).join(" ");
}
