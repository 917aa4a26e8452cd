import { Attempt } from "../rules/attempt.js";
import { formatBoard } from "../rules/board.js";
import { BLINDFOLD, FEWEST } from "./plan.js";
import { solveEntry } from "./solve.js";

/** @import { Board } from "../rules/board.js" */
/** @import { Plan } from "./plan.js" */
/** @import { PlayedBoard, Solve } from "./solve.js" */

/** One or more boards on one clock, which runs from the first move to the last solving one. */
export class Run {
  isHinted = false;
  /** Whether its boards have been played before. */
  isRetry = false;
  /** @type {PlayedBoard[] | null} A solve of the same boards, to race against. */
  ghost = null;
  /** Which of the deals is on the table. */
  index = 0;
  #attempts;
  #dealtAt;
  /** @type {number | null} */
  #startedAt = null;
  /** @type {number | null} */
  #givenUpAt = null;

  /**
   * @param {Plan} plan
   * @param {Board[]} deals
   * @param {number} [nowMs]
   */
  constructor(plan, deals, nowMs = 0) {
    this.plan = plan;
    this.deals = deals;
    this.#dealtAt = nowMs;
    this.#attempts = deals.map((deal) => new Attempt(deal));
  }

  get attempt() {
    return this.#attempts[this.index];
  }

  /** @returns {"ready" | "running" | "solved" | "dnf"} */
  get phase() {
    if (this.#startedAt === null) return "ready";
    if (this.#givenUpAt !== null) return "dnf";
    return this.attempt.solved ? "solved" : "running";
  }

  get isOver() {
    return this.phase === "solved" || this.phase === "dnf";
  }

  /** Whether the tiles show nothing of themselves. */
  get isBlind() {
    return this.plan.mode === BLINDFOLD && this.phase === "running";
  }

  get canUndo() {
    return this.plan.mode === FEWEST && this.phase === "running" && this.moveCount > 0;
  }

  get moveCount() {
    return this.#attempts.reduce((sum, { moves }) => sum + moves.length, 0);
  }

  /** @returns {PlayedBoard[]} */
  get boards() {
    return this.#attempts.map(({ moves, at }, index) => ({
      board: formatBoard(this.deals[index]),
      solution: moves,
      at,
    }));
  }

  /** @param {number} nowMs */
  timeMs(nowMs) {
    if (this.#startedAt === null || this.phase === "solved") return this.attempt.timeMs;
    return Math.max(this.attempt.timeMs, Math.floor((this.#givenUpAt ?? nowMs) - this.#startedAt));
  }

  /**
   * The time from the deal to the first move.
   * @param {number} nowMs
   */
  memoMs(nowMs) {
    return Math.max(0, Math.floor((this.#startedAt ?? nowMs) - this.#dealtAt));
  }

  /**
   * Returns how many moves were played. Those past a solve never reach the next board.
   * @param {string} moves
   * @param {number} nowMs
   */
  play(moves, nowMs) {
    if (this.isOver) return 0;
    const played = this.attempt.play(moves, nowMs - (this.#startedAt ?? nowMs));
    if (played) this.#startedAt ??= nowMs;
    if (this.attempt.solved && this.index < this.deals.length - 1) this.index += 1;
    return played;
  }

  /**
   * Starts the clock with no move, for a run that is being resumed.
   * @param {number} startedAt
   */
  startAt(startedAt) {
    this.#startedAt = startedAt;
  }

  /** Returns whether a move was taken back. */
  undo() {
    return this.canUndo && this.attempt.undo();
  }

  /** @param {number} nowMs */
  giveUp(nowMs) {
    if (this.phase === "running") this.#givenUpAt = nowMs;
  }

  /**
   * What is kept of a run that is over.
   * @param {string} session
   * @param {number} dateMs
   */
  toEntry(session, dateMs) {
    /** @type {Solve} */
    const solve = {
      ...this.plan,
      session,
      ended_at: dateMs,
      time_ms: this.timeMs(0),
      move_count: this.moveCount,
    };
    if (this.phase === "dnf") solve.dnf = true;
    if (this.isHinted || this.isRetry) solve.excluded = true;
    if (this.plan.mode === BLINDFOLD) solve.memo_ms = this.memoMs(0);
    return solveEntry(solve, this.boards);
  }
}
