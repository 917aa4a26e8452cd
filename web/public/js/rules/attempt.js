import { applyMove, isSolved, OPPOSITE } from "./board.js";
import { advance, distance } from "./progress.js";

/** @import { Board } from "./board.js" */

/** One player's go at one deal: every move, when it was made, and the board they lead to. */
export class Attempt {
  moves = "";
  /** @type {number[]} Each move's whole milliseconds since the start, never falling. */
  at = [];
  progress = 0;
  #dealDistance;

  /** @param {Board} deal */
  constructor(deal) {
    this.board = deal;
    this.#dealDistance = distance(deal);
  }

  /**
   * @param {Board} deal
   * @param {string} moves
   * @param {number[]} at
   * @returns {Attempt | null} Null unless every move can be played.
   */
  static replay(deal, moves, at) {
    const attempt = new Attempt(deal);
    const played = [...moves].every((move, index) => attempt.play(move, at[index] ?? 0) === 1);
    return played ? attempt : null;
  }

  get solved() {
    return isSolved(this.board);
  }

  /** The time of the last move. */
  get timeMs() {
    return this.at.at(-1) ?? 0;
  }

  /**
   * Plays moves up to the first illegal one or the solve, and returns how many that was.
   * @param {string} moves
   * @param {number} atMs
   */
  play(moves, atMs) {
    const before = this.moves.length;
    for (const move of moves) {
      const next = this.solved ? null : applyMove(this.board, move);
      if (!next) break;
      this.board = next;
      this.moves += move;
      this.at.push(Math.max(this.timeMs, Math.floor(atMs)));
      this.progress = advance(this.progress, this.#dealDistance, next);
    }
    return this.moves.length - before;
  }

  /** Takes back the last move, as if it had never been made. Returns false if there is none. */
  undo() {
    const earlier = applyMove(this.board, OPPOSITE[this.moves.slice(-1)]);
    if (!earlier) return false;
    this.board = earlier;
    this.moves = this.moves.slice(0, -1);
    this.at.pop();
    return true;
  }
}
