/**
 * Boards and moves. A board is an immutable value: a move gives a new one.
 *
 * @typedef {{ width: number, height: number }} Size
 * @typedef {Size & { tiles: readonly number[], gap: number }} Board
 *   `tiles` holds the cells row by row, with 0 for the gap; `gap` is the index of that 0.
 */

export const MIN_SIDE = 2;
export const MAX_SIDE = 16;
export const SIDES = Array.from({ length: MAX_SIDE - MIN_SIDE + 1 }, (_, step) => MIN_SIDE + step);

/** A move is named for the way the tile travels, so the gap steps the opposite way. */
const GAP_STEP = new Map([
  ["U", { x: 0, y: 1 }],
  ["D", { x: 0, y: -1 }],
  ["L", { x: 1, y: 0 }],
  ["R", { x: -1, y: 0 }],
]);

/** @type {Record<string, string>} The move that undoes each. */
export const OPPOSITE = { U: "D", D: "U", L: "R", R: "L" };

/**
 * @param {string} text Columns first, as in "5x3".
 * @returns {Size}
 */
export function parseSize(text) {
  const [width, height] = text.split("x").map(Number);
  return { width, height };
}

/** @param {Size} size */
export function sizeText({ width, height }) {
  return `${width}x${height}`;
}

/** @param {Size} size */
export function isValidSize({ width, height }) {
  return SIDES.includes(width) && SIDES.includes(height);
}

/**
 * Reads the wire's notation, which the server has already checked.
 * @param {string} text
 * @returns {Board}
 */
export function parseBoard(text) {
  const rows = text.split("/").map((row) => row.split(" ").map(Number));
  const tiles = rows.flat();
  return { width: rows[0].length, height: rows.length, tiles, gap: tiles.indexOf(0) };
}

/** @param {Board} board */
export function formatBoard({ width, height, tiles }) {
  const row = (/** @type {number} */ y) => tiles.slice(y * width, (y + 1) * width).join(" ");
  return Array.from({ length: height }, (_, y) => row(y)).join("/");
}

/**
 * @param {Size} size
 * @returns {Board}
 */
export function solvedBoard({ width, height }) {
  const cells = width * height;
  const tiles = Array.from({ length: cells }, (_, cell) => (cell + 1) % cells);
  return { width, height, tiles, gap: cells - 1 };
}

/** @param {Board} board */
export function isSolved({ tiles }) {
  return tiles.every((tile, cell) => tile === 0 || tile === cell + 1);
}

/**
 * A move swaps two cells and takes the gap one step, so the parities of the permutation and of the
 * gap's distance from home change together. They agree at the goal, on a board of any shape.
 * @param {Board} board
 */
export function isSolvable(board) {
  const order = board.tiles.map((tile) => tile || board.tiles.length);
  let inversions = 0;
  order.forEach((tile, cell) => {
    for (let earlier = 0; earlier < cell; earlier++) if (order[earlier] > tile) inversions += 1;
  });
  const { x, y } = locate(board, board.gap);
  return (inversions + (board.width - 1 - x) + (board.height - 1 - y)) % 2 === 0;
}

/**
 * @param {Size} size
 * @param {number} cell
 */
export function locate({ width }, cell) {
  return { x: cell % width, y: Math.floor(cell / width) };
}

/**
 * @param {Board} board
 * @param {string} move
 * @returns {Board | null} Null when no tile can go that way.
 */
export function applyMove(board, move) {
  const step = GAP_STEP.get(move);
  if (!step) return null;
  const from = locate(board, board.gap);
  const [x, y] = [from.x + step.x, from.y + step.y];
  if (x < 0 || y < 0 || x >= board.width || y >= board.height) return null;

  const gap = y * board.width + x;
  const tiles = [...board.tiles];
  tiles[board.gap] = tiles[gap];
  tiles[gap] = 0;
  return { ...board, tiles, gap };
}

/**
 * The slide that brings the gap to `cell`: no moves unless they share a row or a column.
 * @param {Board} board
 * @param {number} cell
 */
export function slideTo(board, cell) {
  const [gap, to] = [locate(board, board.gap), locate(board, cell)];
  if (to.y === gap.y) return (to.x > gap.x ? "L" : "R").repeat(Math.abs(to.x - gap.x));
  if (to.x === gap.x) return (to.y > gap.y ? "U" : "D").repeat(Math.abs(to.y - gap.y));
  return "";
}
