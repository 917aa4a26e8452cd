/** What is kept of a solve. docs/practice.md describes the format, which must stay open. */
import { cut } from "../lib/text.js";
import { applyMove, isSolved, parseBoard } from "../rules/board.js";
import { MAX_MARATHON, PASTED } from "./plan.js";

/**
 * @typedef {object} PlayedBoard
 * @property {string} board The deal.
 * @property {string} solution One letter a move.
 * @property {number[]} at Each move's time on the solve's clock, which all of its boards share.
 *
 * @typedef {object} Facts
 * @property {string} session The session's id.
 * @property {number} ended_at Milliseconds since 1970.
 * @property {number} time_ms With any penalty.
 * @property {number | null} move_count Null where another timer did not count them.
 * @property {boolean} [dnf] It was given up.
 * @property {boolean} [excluded] Kept out of bests and averages.
 * @property {number} [memo_ms] The look at the board before a blindfold solve.
 * @property {number} [optimal] The fewest moves that solve the board.
 * @property {number} [penalty_ms] From csTimer, as are the next two.
 * @property {string} [comment]
 * @property {string} [scramble]
 *
 * @typedef {import("./plan.js").Plan & Facts} Solve
 *
 * @typedef {object} Entry A session, a solve or, with neither, the trace of a deleted one.
 * @property {string} id
 * @property {number} changed_at Of two copies, the one that was changed later is kept.
 * @property {{ name: string }} [session]
 * @property {Solve} [solve]
 * @property {PlayedBoard[]} [boards] A solve's. Lists leave them out.
 * @property {string} [deal] The fingerprint of the first board, which lists do have.
 * @property {Sending} [sending] Absent once the account has this copy.
 *
 * @typedef {"waiting" | "full" | "refused"} Sending
 * @typedef {Entry & { solve: Solve }} SolveEntry
 */

/** The session that everyone has without making one. */
export const MAIN_SESSION = "main";
export const MAX_NAME_LENGTH = 60;
/** For a comment and for a scramble. */
export const MAX_NOTE_LENGTH = 1000;
/** The latest moment that a `Date` can hold. */
export const LATEST_DATE_MS = 8.64e15;

/**
 * A pasted board may be as easy as its author likes, so its time says nothing.
 * @param {Solve} solve
 */
export function counts({ excluded, shuffle }) {
  return !excluded && shuffle !== PASTED;
}

/**
 * The id comes from the solve itself, so two devices that read the same file make the same entries.
 * @param {Solve} solve
 * @param {PlayedBoard[]} [boards]
 * @param {number} [copy] Tells apart solves that a file dates and times alike.
 * @returns {SolveEntry}
 */
export function solveEntry(solve, boards = [], copy = 0) {
  const numbers = [solve.ended_at, solve.time_ms, copy].map((number) => number.toString(36));
  return { id: [solve.size, ...numbers].join("-"), changed_at: 0, solve, boards };
}

/**
 * One line, with nothing that a file or the server would choke on. It may be empty.
 * @param {string} typed
 */
export function sessionName(typed) {
  return cut(typed.replace(/[\s\p{Cc}\p{Cs}]+/gu, " ").trim(), MAX_NAME_LENGTH).trim();
}

/** @param {PlayedBoard[]} boards */
export function moveCount(boards) {
  return boards.reduce((sum, { solution }) => sum + solution.length, 0);
}

/**
 * Plays the moves that came in a file or a link.
 * @param {PlayedBoard[]} boards Each a sound board.
 * @returns {"solved" | "unfinished" | null} Null if a move is illegal, or the times do not fit.
 */
export function outcomeOf(boards) {
  let [lastMs, areSolved] = [0, true];
  for (const { board, solution, at } of boards) {
    if (at.length !== solution.length) return null;
    let position = parseBoard(board);
    for (const [index, ms] of at.entries()) {
      const next = applyMove(position, solution[index]);
      if (!next || !Number.isSafeInteger(ms) || ms < lastMs) return null;
      [position, lastMs] = [next, ms];
    }
    areSolved &&= isSolved(position);
  }
  return areSolved ? "solved" : "unfinished";
}

/**
 * Whether practice can lay a solve out, and it reaches the end.
 * @param {PlayedBoard[]} boards
 */
export function canBeRaced(boards) {
  return boards.length <= MAX_MARATHON && outcomeOf(boards) === "solved";
}

/**
 * One board of a solve, on a clock of its own.
 * @param {PlayedBoard[]} boards
 * @param {number} index
 * @returns {PlayedBoard}
 */
export function boardAlone(boards, index) {
  const startMs = boards[index - 1]?.at.at(-1) ?? 0;
  return { ...boards[index], at: boards[index].at.map((ms) => ms - startMs) };
}

/**
 * Boards that each had a clock of their own, one after another on a single one.
 * @param {PlayedBoard[]} boards
 * @returns {PlayedBoard[]}
 */
export function onOneClock(boards) {
  let startMs = 0;
  return boards.map((played) => {
    const at = played.at.map((ms) => startMs + ms);
    startMs = at.at(-1) ?? startMs;
    return { ...played, at };
  });
}
