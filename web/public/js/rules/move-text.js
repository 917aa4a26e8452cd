/**
 * Moves as people write them, with "R3" for "RRR".
 * @param {string} moves
 */
export function compactMoves(moves) {
  return moves.replace(/(.)\1+/g, (slide, move) => `${move}${slide.length}`);
}
