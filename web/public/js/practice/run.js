import { Attempt } from "../rules/attempt.js";

/** @import { Board } from "../rules/board.js" */
/** @import { Solve } from "./history.js" */
/** @import { Plan } from "./plan.js" */

/** One or more boards on one clock, which runs from the first move to the last solving one. */
export class Run {
  /** Keeps the solve out of bests and averages. */
  excluded = false;
  /** Which of the deals is on the table. */
  index = 0;
  #attempts;
  /** @type {number | null} */
  #startedAt = null;

  /**
   * @param {Plan} plan
   * @param {Board[]} deals
   */
  constructor(plan, deals) {
    this.plan = plan;
    this.deals = deals;
    this.#attempts = deals.map((deal) => new Attempt(deal));
  }

  get attempt() {
    return this.#attempts[this.index];
  }

  /** @returns {"ready" | "running" | "solved"} */
  get phase() {
    if (this.#startedAt === null) return "ready";
    return this.attempt.solved ? "solved" : "running";
  }

  get moveCount() {
    return this.#attempts.reduce((sum, { moves }) => sum + moves.length, 0);
  }

  /** The moves made on each board. */
  get solutions() {
    return this.#attempts.map(({ moves }) => moves);
  }

  /** @param {number} nowMs */
  timeMs(nowMs) {
    return this.phase === "running" ? nowMs - (this.#startedAt ?? nowMs) : this.attempt.timeMs;
  }

  /**
   * Returns how many moves were played. Those past a solve never reach the next board.
   * @param {string} moves
   * @param {number} nowMs
   */
  play(moves, nowMs) {
    const played = this.attempt.play(moves, nowMs - (this.#startedAt ?? nowMs));
    if (played) this.#startedAt ??= nowMs;
    if (this.attempt.solved && this.index < this.deals.length - 1) this.index += 1;
    return played;
  }

  /**
   * What the history keeps of a finished run.
   * @param {number} at Milliseconds since 1970.
   * @returns {Solve}
   */
  toSolve(at) {
    const { mode, shuffle } = this.plan;
    const solve = { at, ms: this.attempt.timeMs, moves: this.moveCount, mode, shuffle };
    return this.excluded ? { ...solve, excluded: true } : solve;
  }
}
