/** Finds the rows and cells in a board's text, as the server's reader does. */

/** @typedef {string[]} Row The words of a row, with "" for an empty cell. */

const ROW_ENDS = /[/\n\r]/;
/** What ends a row in a text with none of the above, in order of preference. */
const INLINE_ROW_ENDS = [/[\])}]/, /;/, /\|/];
/** These end rows only if that makes the rows even: `1 2, 3 0` and `1,2 3,0`. */
const LOOSE_ROW_ENDS = [/,/, / /];
/** Two of these with nothing between them hold an empty cell, as from a spreadsheet. */
const CELL_ENDS = /[,;\t|│]/;
const BLANKS = /[\s[\](){}"'`“”‘’\u200B]/;
const GAP = /^[_\-–—.·*xX□]*$/;
/** Up to here every tile is one digit, so a row needs no separators. */
const MAX_COMPACT_CELLS = 10;
/** A 4x4 board with one hexadecimal digit a cell, as solvers print it. */
const HEX_BOARD = /^(?:0x)?([\da-f_\-–—.·*x□]{16})$/i;

/** @param {string} text */
export function findRows(text) {
  const rows = splitRows(text);
  return settleEmptyCells(spreadHex(rows) ?? spreadDigits(rows));
}

/**
 * The words of a line, whatever parts them.
 * @param {string} line
 */
export function findWords(line) {
  return filled(line.split(/[/:]/).flatMap(splitCells));
}

/**
 * @param {string} word
 * @returns {number | null} 0 for the gap, and null for what is no tile.
 */
export function tileOf(word) {
  if (GAP.test(word)) return 0;
  // A spreadsheet may write 7 as 7.0, and a sentence may end after it.
  return /^\d{1,6}(\.0*)?$/.test(word) ? Number(word) : null;
}

/** @param {string} text */
function splitRows(text) {
  const lines = splitAt(text, ROW_ENDS);
  if (lines.length !== 1) return lines;
  const line = text.replace(/^[/\n\r ]+|[/\n\r ]+$/g, "");
  const inline = INLINE_ROW_ENDS.map((ends) => splitAt(line, ends));
  const loose = LOOSE_ROW_ENDS.map((ends) => splitAt(line, ends)).filter(isEven);
  return [...inline, ...loose].find(isGrid) ?? lines;
}

/**
 * @param {string} text
 * @param {RegExp} rowEnds
 */
function splitAt(text, rowEnds) {
  const lines = text.split(rowEnds).filter((line) => !isRule(line));
  return lines.map(splitCells).filter((row) => filled(row).length > 0);
}

/**
 * A table's horizontal line, such as `|---|---|` or `+--+--+`.
 * @param {string} line
 */
export function isRule(line) {
  const strokes = line.match(/[-=─]/g)?.length ?? 0;
  return strokes > 1 && (line.length > 3 || line.includes("─")) && !/[\p{L}\p{N}]/u.test(line);
}

/** @param {string} line */
function splitCells(line) {
  return line.split(CELL_ENDS).flatMap((cell) => {
    const words = filled(cell.split(BLANKS));
    return words.length ? words : [""];
  });
}

/** @param {Row} row */
function filled(row) {
  return row.filter((word) => word !== "");
}

/** @param {Row[]} rows */
function isGrid(rows) {
  return rows.length > 1 && rows.some((row) => filled(row).length > 1);
}

/** @param {Row[]} rows */
function isEven(rows) {
  return rows.every((row) => filled(row).length === filled(rows[0]).length);
}

/**
 * Reads `123/456/708` as a character a cell.
 * @param {Row[]} rows
 */
function spreadDigits(rows) {
  const characters = [...rows.flat().join("")];
  const compact =
    rows.every((row) => row.length === 1 && row[0].length > 1) &&
    characters.length <= MAX_COMPACT_CELLS &&
    characters.every((character) => tileOf(character) !== null);
  return compact ? rows.map(([word]) => [...word]) : rows;
}

/**
 * Reads `123456789a0bdefc`, whole or in rows, as a hexadecimal digit a cell.
 * @param {Row[]} rows
 * @returns {Row[] | null}
 */
function spreadHex(rows) {
  const words = filled(rows.flat());
  const digits = HEX_BOARD.exec(words.join(""))?.[1] ?? "";
  const isPacked = rows.every((row) => filled(row).length === 1);
  if (!/[a-f]/i.test(digits) || !(isPacked || words.length === digits.length)) return null;
  const decimal = (/** @type {string} */ digit) =>
    /[a-f]/i.test(digit) ? `${Number.parseInt(digit, 16)}` : digit;
  if (rows.length === 1 && isPacked) return [[...digits].map(decimal)];
  return rows.map((row) => [...row.join("")].map(decimal));
}

/**
 * An empty cell is the gap if nothing else is. Otherwise it is a stray separator.
 * @param {Row[]} rows
 */
function settleEmptyCells(rows) {
  const tiles = filled(rows.flat()).map(tileOf);
  const isWhole =
    isEven(rows) &&
    (rows.length > 1 || Number.isInteger(Math.sqrt(tiles.length))) &&
    tiles.includes(tiles.length);
  if (tiles.includes(0) || isWhole) return rows.map(filled);
  if (rows.length < 2) return rows;
  const margin = (/** @type {Row[]} */ lines) =>
    Math.min(...lines.map((row) => row.findIndex((word) => word !== "")));
  const [left, right] = [margin(rows), margin(rows.map((row) => [...row].reverse()))];
  return rows.map((row) => row.slice(left, row.length - right));
}
