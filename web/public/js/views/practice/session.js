import { t } from "../../i18n/index.js";
import { Emitter } from "../../lib/emitter.js";
import { deviceStore, tabStore } from "../../lib/storage.js";
import { counts, SolveHistory } from "../../practice/history.js";
import { packRun, unpackRun } from "../../practice/kept-run.js";
import { dealPlan, PASTED, readPlan, SINGLE } from "../../practice/plan.js";
import { Run } from "../../practice/run.js";
import { formatBoard, isSolved, parseSize, sizeText, solvedBoard } from "../../rules/board.js";
import { BoardError, readBoard } from "../../rules/board-text.js";

/** @import { Plan } from "../../practice/plan.js" */
/** @import { Board } from "../../rules/board.js" */

/** Time to read a result, which a reload would clear away. */
const RESULT_MS = 10_000;

const now = () => ({ pageMs: performance.now(), dateMs: Date.now() });

/**
 * What is on the practice table. It is the `Game` that input acts on.
 * @extends {Emitter<{ table: void, choice: void, move: void, solve: Run }>}
 *   `table` is for a new deal, or another plan.
 */
export class Session extends Emitter {
  history = new SolveHistory(deviceStore);
  /** Null while the board stands solved, waiting for Start. */
  run = unpackRun(tabStore.get("practice.run"), now());
  /** Set until the first move on a run whose clock was running when the page was left. */
  isResumed = this.run?.phase === "running";
  isBest = false;
  /** A resumed run's plan comes first, since another tab may have chosen a different one. */
  chosen =
    this.run && !this.pastedText ? this.run.plan : readPlan(deviceStore.get("practice.plan"));
  #solvedAt = -Infinity;

  /** From a deal, which the player inspects before moving, until a little after the last solve. */
  get isBusy() {
    return this.board() !== null || performance.now() - this.#solvedAt < RESULT_MS;
  }

  /** A pasted board has a plan of its own, which leaves the chosen one as it was. */
  get plan() {
    return this.run?.plan ?? this.chosen;
  }

  /** The pasted board on the table, if that is what it holds. */
  get pastedText() {
    return this.run?.plan.shuffle === PASTED ? formatBoard(this.run.deals[0]) : null;
  }

  get shownBoard() {
    return this.run?.attempt.board ?? solvedBoard(parseSize(this.chosen.size));
  }

  /** @param {Partial<Plan>} change */
  choose(change) {
    this.chosen = { ...this.chosen, ...change };
    deviceStore.set("practice.plan", this.chosen);
    this.emit("choice");
    this.#lay(null);
  }

  /** Deals afresh, except that a pasted board is laid out again. */
  start() {
    const { plan, run } = this;
    this.#lay(new Run(plan, run && this.pastedText ? run.deals : dealPlan(plan)));
  }

  /**
   * @param {string} text
   * @returns {string | null} Why that is no board to play, if it is not.
   */
  open(text) {
    try {
      const board = readBoard(text);
      if (isSolved(board)) return t("paste.alreadySolved");
      this.#lay(new Run({ size: sizeText(board), mode: SINGLE, shuffle: PASTED }, [board]));
      return null;
    } catch (error) {
      if (error instanceof BoardError) return error.message;
      throw error;
    }
  }

  /** Saves an unfinished run in the tab, for the next visit to resume. */
  keep() {
    tabStore.set("practice.run", packRun(this.run, now()));
  }

  /** @returns {Board | null} */
  board() {
    return this.run && this.run.phase !== "solved" ? this.run.attempt.board : null;
  }

  /** @param {string} moves */
  play(moves) {
    const { run } = this;
    if (!run?.play(moves, performance.now())) return;
    this.isResumed = false;
    this.emit("move");
    if (run.phase !== "solved") return;

    this.#solvedAt = performance.now();
    const solve = run.toSolve(Date.now());
    const earlier = this.history.times(run.plan);
    this.isBest = counts(solve) && earlier.length > 0 && solve.ms < Math.min(...earlier);
    this.history.add(run.plan.size, solve);
    this.keep();
    this.emit("solve", run);
  }

  /** @param {Run | null} run */
  #lay(run) {
    this.run = run;
    this.isBest = false;
    this.isResumed = false;
    this.keep();
    this.emit("table");
  }
}
