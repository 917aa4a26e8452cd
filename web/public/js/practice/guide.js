import { OPPOSITE } from "../rules/board.js";

/** @import { Attempt } from "../rules/attempt.js" */

/** A solution from one point of an attempt, which gives hints for as long as the player keeps to it. */
export class Guide {
  #attempt;
  #from;
  #solution;

  /**
   * @param {Attempt} attempt
   * @param {number} from How many of its moves had been made.
   * @param {string} solution
   */
  constructor(attempt, from, solution) {
    this.#attempt = attempt;
    this.#from = from;
    this.#solution = withoutUndone(solution);
  }

  /**
   * @param {Attempt} attempt
   * @returns {string | null} Null once the player has left the solution.
   */
  nextMove(attempt) {
    if (attempt !== this.#attempt) return null;
    const made = withoutUndone(attempt.moves.slice(this.#from));
    return this.#solution.startsWith(made) ? (this.#solution[made.length] ?? null) : null;
  }
}

/**
 * A slip that was taken back has not left the solution.
 * @param {string} moves
 */
function withoutUndone(moves) {
  /** @type {string[]} */
  const kept = [];
  for (const move of moves) {
    if (kept.at(-1) === OPPOSITE[move]) kept.pop();
    else kept.push(move);
  }
  return kept.join("");
}
