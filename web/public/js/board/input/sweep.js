import { slideTo } from "../../rules/board.js";

/** @import { Board, Size } from "../../rules/board.js" */
/** @typedef {{ x: number, y: number }} Point In cells from the board's first corner. */

/**
 * @param {Size} size
 * @param {Point} point
 * @returns {number | null} Null outside the board.
 */
export function cellAt({ width, height }, { x, y }) {
  const inside = x >= 0 && x < width && y >= 0 && y < height;
  return inside ? Math.floor(y) * width + Math.floor(x) : null;
}

/**
 * The moves that make the gap follow a pointer along a path. Each cell that the path enters counts
 * as pressed, however far apart its points are, so that a fast diagonal never leaves the gap behind.
 * @param {Board} board
 * @param {Point[]} path
 */
export function sweep(board, path) {
  let moves = "";
  let { gap } = board;
  for (const point of path.slice(1).flatMap((to, index) => cellsEntered(path[index], to))) {
    const cell = cellAt(board, point);
    const slide = cell === null ? "" : slideTo({ ...board, gap }, cell);
    if (slide && cell !== null) gap = cell;
    moves += slide;
  }
  return moves;
}

/**
 * Every place that a pointer was seen since its last event. Browsers send one event a frame.
 * @param {PointerEvent} event
 */
export function samples(event) {
  // An insecure context has no getCoalescedEvents.
  return [...(event.getCoalescedEvents?.() ?? []), event];
}

/**
 * The cells that a straight line enters, each one beside the one before.
 * @param {Point} from
 * @param {Point} to
 */
function cellsEntered(from, to) {
  const cell = { x: Math.floor(from.x), y: Math.floor(from.y) };
  const crossings = /** @type {const} */ (["x", "y"]).flatMap((axis) => {
    const count = Math.floor(to[axis]) - cell[axis];
    // A board that is not laid out has no cells to measure in.
    if (!Number.isFinite(count)) return [];
    const step = Math.sign(count);
    return Array.from({ length: Math.abs(count) }, (_, index) => {
      const line = cell[axis] + index * step + Math.max(step, 0);
      return { axis, step, when: (line - from[axis]) / (to[axis] - from[axis]) };
    });
  });
  return crossings
    .sort((a, b) => a.when - b.when)
    .map(({ axis, step }) => {
      cell[axis] += step;
      return { ...cell };
    });
}
