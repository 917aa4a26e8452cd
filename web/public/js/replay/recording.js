import { applyMove, locate } from "../rules/board.js";
import { distance, FULL_PROGRESS } from "../rules/progress.js";

/** @import { Board } from "../rules/board.js" */

/** A board is kept after each so many moves, so that any other is a short walk away. */
const STRIDE = 128;

/** One racer's stored moves, with the board and the progress after any number of them. */
export class Recording {
  #moves;
  /** @type {Board[]} */
  #keyframes = [];
  #progress;
  #last;

  /**
   * @param {Board} deal
   * @param {string} moves Legal ones: the server has played them.
   */
  constructor(deal, moves) {
    this.#moves = moves;
    this.#last = { count: 0, board: deal };
    this.#progress = new Uint16Array(moves.length + 1);
    this.#keyframes.push(deal);

    // Played in place, since a new board and a new sum for each move take seconds on a long race.
    /** @type {Record<string, number>} */
    const gapStep = { U: deal.width, D: -deal.width, L: 1, R: -1 };
    const tiles = [...deal.tiles];
    const whole = distance(deal);
    let { gap } = deal;
    let gained = 0;
    for (let count = 1; count <= moves.length; count++) {
      const from = gap + gapStep[moves[count - 1]];
      const tile = tiles[from];
      gained += cellsApart(deal, from, tile - 1) - cellsApart(deal, gap, tile - 1);
      tiles[gap] = tile;
      tiles[from] = 0;
      gap = from;
      const progress = Math.floor((FULL_PROGRESS * gained) / whole);
      this.#progress[count] = Math.max(this.#progress[count - 1], progress);
      if (count % STRIDE === 0) this.#keyframes.push({ ...deal, tiles: [...tiles], gap });
    }
  }

  /**
   * The same count twice gives the same object, which a view then need not draw again.
   * @param {number} count
   */
  boardAfter(count) {
    const keyframe = Math.floor(count / STRIDE);
    const isNearer = this.#last.count <= count && this.#last.count >= keyframe * STRIDE;
    let board = isNearer ? this.#last.board : this.#keyframes[keyframe];
    for (const move of this.#moves.slice(isNearer ? this.#last.count : keyframe * STRIDE, count)) {
      board = applyMove(board, move) ?? board;
    }
    this.#last = { count, board };
    return board;
  }

  /** @param {number} count */
  progressAfter(count) {
    return this.#progress[count];
  }
}

/**
 * @param {Board} board
 * @param {number} cell
 * @param {number} other
 */
function cellsApart(board, cell, other) {
  const [a, b] = [locate(board, cell), locate(board, other)];
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
}
