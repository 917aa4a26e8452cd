export const START = [5, 1, 7, 3, 9, 2, 11, 4, 13, 6, 0, 8, 14, 10, 15, 12];

/** Slides a tile into the gap of a 4x4 board, or returns false if it is not beside it. */
export function slide(board, tile) {
  const cell = board.indexOf(tile);
  const gap = board.indexOf(0);
  const steps = Math.abs((cell >> 2) - (gap >> 2)) + Math.abs((cell & 3) - (gap & 3));
  if (cell < 0 || steps !== 1) return false;
  board[gap] = tile;
  board[cell] = 0;
  return true;
}
