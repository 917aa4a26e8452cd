/** Tilerace's own CSV, which holds each solve whole. docs/practice.md lists the columns. */
import { t } from "../i18n/index.js";
import { cut } from "../lib/text.js";
import { isMode, PASTED } from "../practice/plan.js";
import { counts, MAX_NOTE_LENGTH, moveCount, outcomeOf, sessionName } from "../practice/solve.js";
import { formatBoard, isValidSize, parseBoard, parseSize, sizeText } from "../rules/board.js";
import { BoardError, readBoard } from "../rules/board-text.js";
import { compactMoves, expandMoves } from "../rules/move-text.js";
import { UNIFORM, walkLength } from "../rules/shuffle.js";
import { FileError, parseDuration, readCsv, writeCsv } from "./csv.js";
import { readDates } from "./dates.js";

/** @import { Found } from "../practice/importing.js" */
/** @import { PlayedBoard, SolveEntry } from "../practice/solve.js" */
/** @import { Row } from "./csv.js" */

/** The first release wrote the first eight. */
const COLUMNS = [
  ...["date", "size", "mode", "shuffle", "seconds", "moves", "tps", "counted"],
  ...["session", "result", "memo_seconds", "optimal", "comment", "scramble"],
  ...["boards", "solutions", "move_times"],
];
const REQUIRED = ["date", "size", "seconds"];
const PENALTY_MS = 2000;
/** Between the boards of a relay or a marathon. */
const NEXT_BOARD = "&";
/** A spreadsheet saves true and false in its own language. */
const YES = /^(true|1|yes|verdadeiro|verdadero|wahr|vrai|vero|waar|sant|prawda|истина)$/i;
const NO = /^(false|0|no|falso|falsch|faux|onwaar|falskt|fałsz|ложь)$/i;

/**
 * @param {SolveEntry[]} wholes
 * @param {string} session Its name, which the main session may lack.
 */
export function toCsv(wholes, session) {
  const seconds = (/** @type {number | undefined} */ ms) =>
    ms === undefined ? "" : (ms / 1000).toFixed(3);
  const rows = wholes.map(({ solve, boards = [] }) => {
    const { ended_at, size, mode, shuffle, time_ms, move_count, dnf, penalty_ms } = solve;
    const tps = time_ms && move_count !== null ? ((move_count * 1000) / time_ms).toFixed(3) : "";
    const result = dnf ? "DNF" : penalty_ms ? "penalty" : "solved";
    const perBoard = (/** @type {(played: PlayedBoard, index: number) => string} */ write) =>
      boards.map(write).join(` ${NEXT_BOARD} `);
    // With spaces or commas between them, a spreadsheet would take a few waits for one number.
    const waits = perBoard(({ at }, board) => {
      const startMs = boards[board - 1]?.at.at(-1) ?? 0;
      return at.map((ms, index) => ms - (at[index - 1] ?? startMs)).join("+");
    });
    return [
      ...[new Date(ended_at).toISOString(), size, mode, shuffle],
      ...[seconds(time_ms), `${move_count ?? ""}`, tps, `${counts(solve)}`],
      ...[session, result, seconds(solve.memo_ms), `${solve.optimal ?? ""}`],
      ...[solve.comment ?? "", solve.scramble ?? ""],
      ...[
        perBoard(({ board }) => board),
        perBoard(({ solution }) => compactMoves(solution)),
        waits,
      ],
    ];
  });
  return writeCsv([COLUMNS, ...rows]);
}

/**
 * @param {string} text
 * @param {import("./dates.js").DateOrder} [order]
 * @returns {Found[] | null} Null for any other kind of file.
 * @throws {FileError}
 */
export function readOwnCsv(text, order) {
  const rows = readCsv(text, REQUIRED);
  const dates = readDates(rows ?? [], order);
  return rows?.map((row, index) => readRow(row, dates[index] ?? index)) ?? null;
}

/**
 * @param {Row} row
 * @param {number} ended_at
 * @returns {Found}
 */
function readRow(row, ended_at) {
  const size = row.read("size", (cell) => {
    const size = parseSize(cell.toLowerCase().replace("×", "x"));
    return isValidSize(size) ? sizeText(size) : null;
  });
  const mode = row.read("mode", (cell) => named(cell || "single", isMode));
  const isShuffle = (/** @type {string} */ name) =>
    [UNIFORM, PASTED].includes(name) || !!walkLength(name);
  const shuffle = row.read("shuffle", (cell) => named(cell || UNIFORM, isShuffle));
  const result = row.read("result", (cell) =>
    named(cell || "solved", (name) => ["solved", "dnf", "penalty"].includes(name)),
  );
  const isCounted = row.read(
    "counted",
    (cell) => !cell || YES.test(cell) || (NO.test(cell) ? false : null),
  );
  const time_ms = row.read("seconds", parseDuration);
  const move_count = row.get("moves") ? row.read("moves", parseCount) : null;
  const optional = {
    dnf: result === "dnf",
    excluded: !isCounted && shuffle !== PASTED,
    penalty_ms: result === "penalty" && Math.min(PENALTY_MS, time_ms),
    memo_ms: !!row.get("memo_seconds") && row.read("memo_seconds", parseDuration),
    optimal: !!row.get("optimal") && row.read("optimal", parseCount),
    comment: cut(row.text("comment"), MAX_NOTE_LENGTH) || false,
    scramble: cut(row.text("scramble"), MAX_NOTE_LENGTH) || false,
  };
  const given = Object.fromEntries(Object.entries(optional).filter(([, value]) => value !== false));
  const solve = { size, mode, shuffle, ended_at, time_ms, move_count, ...given };
  const boards = readBoards(row);
  if (boards.length && sizeText(parseBoard(boards[0].board)) !== size) throw row.fault("size");
  if (moveCount(boards)) settleTime(row, solve, boards, optional.dnf);
  else checkPace(row, solve);
  return { sessionName: sessionName(row.text("session")), solve, boards };
}

/**
 * @param {Row} row
 * @returns {PlayedBoard[]}
 */
function readBoards(row) {
  if (!row.get("boards")) return [];
  const [deals, solutions, times] = ["boards", "solutions", "move_times"].map((column) =>
    row
      .get(column)
      .split(NEXT_BOARD)
      .map((part) => part.trim()),
  );
  let ms = 0;
  return deals.map((deal, index) => {
    const solution = solutions[index] ? expandMoves(solutions[index]) : "";
    if (solution === null) throw row.fault("solutions");
    const at = (times[index] ? times[index].split("+") : []).map((wait) => {
      ms += Number(wait);
      return ms;
    });
    if (at.length !== solution.length || !at.every(Number.isSafeInteger)) {
      throw row.fault("move_times");
    }
    try {
      return { board: formatBoard(readBoard(deal)), solution, at };
    } catch (error) {
      throw error instanceof BoardError ? row.fault("boards") : error;
    }
  });
}

/**
 * Takes the time and the count from the moves, which no spreadsheet rounds.
 * @param {Row} row
 * @param {Found["solve"]} solve Changed in place.
 * @param {PlayedBoard[]} boards
 * @param {boolean} dnf
 */
function settleTime(row, solve, boards, dnf) {
  if (outcomeOf(boards) !== (dnf ? "unfinished" : "solved")) {
    throw new FileError(t("import.wrongMoves", { row: `${row.number}` }));
  }
  const lastMs = Math.max(...boards.map(({ at }) => at.at(-1) ?? 0));
  solve.time_ms = dnf ? Math.max(solve.time_ms, lastMs) : lastMs + (solve.penalty_ms ?? 0);
  solve.move_count = moveCount(boards);
}

/**
 * Where a point parts thousands, a spreadsheet reads 12.500 as 12500. The TPS then gives it away.
 * @param {Row} row
 * @param {Found["solve"]} solve
 */
function checkPace(row, { time_ms, move_count }) {
  const tps = Number(row.get("tps").replace(",", "."));
  if (move_count && (tps * time_ms) / 1000 > 100 * move_count) {
    throw new FileError(t("import.lostDecimals", { row: `${row.number}` }));
  }
}

/**
 * @param {string} cell
 * @param {(name: string) => boolean} isKnown
 */
function named(cell, isKnown) {
  return isKnown(cell.toLowerCase()) ? cell.toLowerCase() : null;
}

/** @param {string} cell "1234", "1,234" or "1234.0". */
function parseCount(cell) {
  const grouped = /^\d{1,3}([.,\s']\d{3}){1,2}$/.test(cell) && !/^\d+[.,]000$/.test(cell);
  const digits = grouped ? cell.replace(/\D/g, "") : /^(\d{1,9})(?:[.,]0{1,2})?$/.exec(cell)?.[1];
  return digits ? Number(digits) : null;
}
