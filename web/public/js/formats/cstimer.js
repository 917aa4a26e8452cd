/** csTimer's export and its CSV. It has no count of moves, and knows only 3x3 and 4x4. */
import { t } from "../i18n/index.js";
import { cut } from "../lib/text.js";
import { SINGLE } from "../practice/plan.js";
import { counts, LATEST_DATE_MS, MAX_NOTE_LENGTH, sessionName } from "../practice/solve.js";
import { formatBoard, sizeText } from "../rules/board.js";
import { UNIFORM } from "../rules/shuffle.js";
import { FileError, parseDuration, readCsv } from "./csv.js";
import { readDates } from "./dates.js";
import { readScramble, writeScramble } from "./scramble.js";

/** @import { Found } from "../practice/importing.js" */
/** @import { Plan } from "../practice/plan.js" */
/** @import { SolveEntry } from "../practice/solve.js" */
/** @import { Board } from "../rules/board.js" */

/**
 * @typedef {object} Timed A solve as csTimer has it.
 * @property {number} ms Without the penalty.
 * @property {number} penalty 0, 2000 or `DNF`.
 * @property {string} scramble
 * @property {string} comment
 * @property {number} startedAt
 */

const DNF = -1;
const PLUS_TWO = 2000;
const NAME = "csTimer";
const EIGHTY_MOVES = "walk:80";
/** @type {Map<unknown, { side: number, shuffle: string }>} By `scrType`. */
const TYPES = new Map([
  ...["8prp", "8prap", "8prmp"].map((type) => typed(type, 3, UNIFORM)),
  ...["15prp", "15prap", "15prmp"].map((type) => typed(type, 4, UNIFORM)),
  ...["15p", "15pat", "15pm"].map((type) => typed(type, 4, EIGHTY_MOVES)),
]);

/**
 * @param {string} type
 * @param {number} side
 * @param {string} shuffle
 */
function typed(type, side, shuffle) {
  return /** @type {const} */ ([type, { side, shuffle }]);
}

/**
 * @param {string} text
 * @returns {{ found: Found[], otherPuzzles: number } | null} Null for any other kind of file.
 * @throws {FileError}
 */
export function readCsTimerExport(text) {
  if (!/^\s*\{\s*"(session\d+|properties)"/.test(text)) return null;
  const file = parsed(text);
  const settings = parsed(parsed(file.properties).sessionData);
  let otherPuzzles = 0;
  const found = Object.keys(file).flatMap((key) => {
    const number = /^session(\d+)$/.exec(key)?.[1];
    const solves = number ? Object.values(parsed(file[key])) : [];
    const { name = number, opt, scr } = Object(settings[number ?? ""]);
    const type = TYPES.get(opt?.scrType ?? scr);
    if (!type && solves.length) otherPuzzles += 1;
    if (!type) return [];
    // csTimer names a session by its number until someone renames it.
    const session = sessionName(typeof name === "string" ? name : `${NAME} ${name}`) || NAME;
    return solves.map((solve, index) => {
      const timed = readTimed(solve, index);
      if (!timed) throw new FileError(t("import.badSolve", { session, number: index + 1 }));
      // A session keeps its old solves when its type is changed.
      const board = readScramble(timed.scramble, type.side) ?? readScramble(timed.scramble);
      const size = board ? sizeText(board) : `${type.side}x${type.side}`;
      return toFound(timed, board, { size, mode: SINGLE, shuffle: type.shuffle }, session);
    });
  });
  return { found, otherPuzzles };
}

/**
 * @param {string} text
 * @param {import("./dates.js").DateOrder} [order]
 * @returns {Found[] | null} Null for any other kind of file.
 * @throws {FileError}
 */
export function readCsTimerCsv(text, order) {
  const rows = readCsv(text, ["time", "scramble", "date"]);
  if (!rows) return null;
  const boards = rows.map((row) => readScramble(row.get("scramble")));
  // The file names no puzzle, so only its scrambles tell.
  const usual = boards.find(Boolean);
  if (rows.length && !usual) throw new FileError(t("import.otherPuzzle"));
  const dates = readDates(rows, order);
  return rows.map((row, index) => {
    const board = boards[index];
    if (!board && row.get("scramble")) throw row.fault("scramble");
    const [, givenUp, shown, plus] = /^(?:DNF\((.*)\)|(.*?)(\+?))$/is.exec(row.get("time")) ?? [];
    const ms = row.read("time", () => parseDuration(givenUp ?? shown));
    const penalty = givenUp ? DNF : plus ? Math.min(PLUS_TWO, ms) : 0;
    const timed = {
      ms: ms - Math.max(0, penalty),
      penalty,
      scramble: row.get("scramble"),
      comment: row.get("comment"),
      startedAt: dates[index] ?? undated(index),
    };
    const size = sizeText(board ?? /** @type {Board} */ (usual));
    return toFound(timed, board, { size, mode: SINGLE, shuffle: UNIFORM }, NAME);
  });
}

/**
 * Whether csTimer has a puzzle for a plan.
 * @param {Plan} plan
 */
export function suitsCsTimer({ size, mode }) {
  return (size === "3x3" || size === "4x4") && mode === SINGLE;
}

/**
 * One session, for csTimer's import from other timers, which appends. It knows the text only by its
 * first characters, so the order of the keys matters.
 * @param {SolveEntry[]} wholes Of one plan that suits it. Those that count for nothing are left out.
 * @param {Plan} plan
 * @param {string} name
 */
export function toCsTimer(wholes, { size, shuffle }, name) {
  const counted = wholes.filter(({ solve }) => counts(solve));
  const session1 = counted.map(({ solve, boards = [] }) => {
    const { ended_at, time_ms, dnf, penalty_ms = 0, comment = "" } = solve;
    const ms = time_ms - penalty_ms;
    const scramble = solve.scramble ?? (dnf ? "" : writeScramble(boards[0]?.solution ?? ""));
    const start = Math.max(0, Math.floor((ended_at - ms) / 1000));
    return [[dnf ? DNF : penalty_ms, ms], scramble, comment, start];
  });
  const scrType = size === "3x3" ? "8prp" : shuffle === EIGHTY_MOVES ? "15p" : "15prp";
  const sessionData = JSON.stringify({ 1: { name, opt: { scrType }, rank: 1 } });
  return JSON.stringify({ session1, properties: { sessionData, sessionN: 1 } });
}

/**
 * @param {unknown} value An object, or one as a JSON string.
 * @returns {Record<string, any>}
 */
function parsed(value) {
  try {
    return Object(typeof value === "string" ? JSON.parse(value) : value);
  } catch {
    throw new FileError(t("import.damagedExport"));
  }
}

/**
 * @param {unknown} solve
 * @param {number} index
 * @returns {Timed | null}
 */
function readTimed(solve, index) {
  if (!Array.isArray(solve) || !Array.isArray(solve[0])) return null;
  const [[penalty, ms], scramble, comment, start] = solve;
  const startedAt = start ? 1000 * start : undated(index);
  const isSound = [ms, penalty === DNF ? 0 : penalty, startedAt].every(
    (number) => typeof number === "number" && number >= 0 && number < LATEST_DATE_MS / 4,
  );
  const text = (/** @type {unknown} */ value) => (typeof value === "string" ? value.trim() : "");
  const texts = { scramble: text(scramble), comment: text(comment) };
  return isSound ? { ms: Math.round(ms), penalty: Math.round(penalty), startedAt, ...texts } : null;
}

/**
 * Solves with no date are put an hour apart from the start of 1970, which keeps their order.
 * @param {number} index
 */
function undated(index) {
  return index * 3_600_000;
}

/**
 * @param {Timed} timed
 * @param {Board | null} board
 * @param {Plan} plan
 * @param {string} sessionName
 * @returns {Found}
 */
function toFound({ ms, penalty, scramble, comment, startedAt }, board, plan, sessionName) {
  const [ended_at, time_ms] = [Math.round(startedAt + ms), ms + Math.max(0, penalty)];
  /** @type {Found["solve"]} */
  const solve = { ...plan, ended_at, time_ms, move_count: null };
  if (penalty === DNF) solve.dnf = true;
  if (penalty > 0) solve.penalty_ms = penalty;
  if (comment) solve.comment = cut(comment, MAX_NOTE_LENGTH);
  if (scramble) solve.scramble = cut(scramble, MAX_NOTE_LENGTH);
  const boards = board ? [{ board: formatBoard(board), solution: "", at: [] }] : [];
  return { sessionName, solve, boards };
}
