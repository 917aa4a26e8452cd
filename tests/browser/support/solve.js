import { applyMove, parseBoard } from "../../../web/public/js/rules/board.js";
import { distance } from "../../../web/public/js/rules/progress.js";

/** A shortest solution by iterative deepening, which is quick enough for 3x3. */
export function solve(text) {
  for (let limit = 0; ; limit++) {
    const moves = search(parseBoard(text), limit, -1);
    if (moves !== null) return moves;
  }
}

function search(board, limit, previousGap) {
  const remaining = distance(board);
  if (remaining === 0) return "";
  if (remaining > limit) return null;
  for (const move of "UDLR") {
    const next = applyMove(board, move);
    const rest = next && next.gap !== previousGap ? search(next, limit - 1, board.gap) : null;
    if (rest !== null) return move + rest;
  }
  return null;
}
