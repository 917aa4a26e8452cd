import { t } from "../../i18n/index.js";
import { Emitter } from "../../lib/emitter.js";
import { deviceStore, tabStore } from "../../lib/storage.js";
import { packRun, unpackRun } from "../../practice/kept-run.js";
import { dealPlan, MAX_MARATHON, PASTED, pastedPlan, readPlan } from "../../practice/plan.js";
import { Run } from "../../practice/run.js";
import {
  formatBoard,
  isSolved,
  MAX_SIDE,
  MIN_SIDE,
  parseBoard,
  parseSize,
  sizeText,
  solvedBoard,
} from "../../rules/board.js";
import { BoardError } from "../../rules/board-text.js";
import { resultToShowAgain } from "./times.js";

/** @import { Plan } from "../../practice/plan.js" */
/** @import { PlayedBoard } from "../../practice/solve.js" */
/** @import { Board } from "../../rules/board.js" */

/** Time to read a result, which a reload would clear away. */
const RESULT_MS = 10_000;

const now = () => ({ pageMs: performance.now(), dateMs: Date.now() });

/**
 * What is on the practice table. It is the `Game` that input acts on.
 * @extends {Emitter<{ table: void, choice: void, move: void, over: Run }>}
 *   `table` is for a new deal, or another plan. `over` is for a run that is solved or given up.
 */
export class Table extends Emitter {
  /** Null while the board stands solved, waiting for Start. */
  run = unpackRun(tabStore.get("practice.run"), now()) ?? resultToShowAgain();
  /** Set until the first move on a run whose clock was running when the page was left. */
  isResumed = this.run?.phase === "running";
  /** A resumed run's plan comes first, since another tab may have chosen a different one. */
  chosen =
    this.run && !this.pastedText ? this.run.plan : readPlan(deviceStore.get("practice.plan"));
  /** Whether laying out what is on the table has ended a solve. */
  followsDnf = false;
  #endedAt = -Infinity;

  /** From a deal, which the player inspects before moving, until a little after the last solve. */
  get isBusy() {
    return this.board() !== null || performance.now() - this.#endedAt < RESULT_MS;
  }

  /** Pasted boards have a plan of their own, which leaves the chosen one as it was. */
  get plan() {
    return this.run?.plan ?? this.chosen;
  }

  /** The pasted boards on the table, one a line, if that is what it holds. */
  get pastedText() {
    return this.run?.plan.shuffle === PASTED ? this.run.deals.map(formatBoard).join("\n") : null;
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

  /** @param {1 | -1} step A column and a row more, or fewer. */
  resize(step) {
    const { width, height } = parseSize(this.plan.size);
    const side = (/** @type {number} */ length) =>
      Math.min(MAX_SIDE, Math.max(MIN_SIDE, length + step));
    const size = sizeText({ width: side(width), height: side(height) });
    if (size !== this.plan.size) this.choose({ size });
  }

  /** Deals afresh, except that pasted boards are laid out again. */
  start() {
    if (this.pastedText) this.#layAgain();
    else this.#lay(new Run(this.plan, dealPlan(this.plan), performance.now()));
  }

  /** Lays out the same boards again, for a solve that counts for nothing. */
  retry() {
    if (this.run && this.run.phase !== "ready") this.#layAgain();
  }

  /** Ends a run. One whose clock has not started is only put away. */
  giveUp() {
    if (this.run?.phase === "ready" && !this.pastedText) this.#lay(null);
    else if (this.#abandon()) this.emit("move");
  }

  /**
   * @param {Board[]} boards
   * @throws {BoardError}
   */
  open(boards) {
    const number = boards.findIndex(isSolved) + 1;
    if (number && boards.length === 1) throw new BoardError(t("paste.alreadySolved"));
    if (number) throw new BoardError(t("practice.solvedAmong", { number }));
    if (boards.length > MAX_MARATHON) {
      throw new BoardError(
        t("practice.tooManyBoards", { count: boards.length, max: MAX_MARATHON }),
      );
    }
    this.#lay(new Run(pastedPlan(boards, this.chosen.mode), boards, performance.now()));
  }

  /**
   * Lays out a solve's boards, with that solve to race against.
   * @param {PlayedBoard[]} ghost One that `canBeRaced`.
   */
  openGhost(ghost) {
    const boards = ghost.map(({ board }) => parseBoard(board));
    this.#lay(Object.assign(new Run(pastedPlan(boards), boards, performance.now()), { ghost }));
  }

  /** Saves an unfinished run in the tab, for the next visit to resume. */
  keep() {
    tabStore.set("practice.run", packRun(this.run, now()));
  }

  /** @returns {Board | null} */
  board() {
    return this.run && !this.run.isOver ? this.run.attempt.board : null;
  }

  /** @param {string} moves */
  play(moves) {
    const { run } = this;
    if (!run?.play(moves, performance.now())) return;
    this.isResumed = false;
    this.emit("move");
    if (run.isOver) this.#finish(run);
  }

  undo() {
    if (this.run?.undo()) this.emit("move");
  }

  #layAgain() {
    if (!this.run) return;
    const { plan, deals, ghost } = this.run;
    this.#lay(Object.assign(new Run(plan, deals, performance.now()), { ghost, isRetry: true }));
  }

  /** Returns whether there was a solve under way, which is now a DNF. */
  #abandon() {
    const { run } = this;
    if (run?.phase !== "running") return false;
    run.giveUp(performance.now());
    this.#finish(run);
    return true;
  }

  /** @param {Run} run */
  #finish(run) {
    this.#endedAt = performance.now();
    this.keep();
    this.emit("over", run);
  }

  /** @param {Run | null} run */
  #lay(run) {
    this.followsDnf = this.#abandon();
    this.run = run;
    this.isResumed = false;
    this.keep();
    this.emit("table");
  }
}
