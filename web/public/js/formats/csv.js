/** CSV as timers write it, and as a spreadsheet saves it again. */
import { t } from "../i18n/index.js";
import { shorten } from "../lib/text.js";

const DELIMITERS = [",", ";", "\t", "|"];
/** A title or a note may stand above the header. */
const MAX_LINES_ABOVE = 20;
/** A spreadsheet runs a cell that starts so, unless an apostrophe comes first. */
const FORMULA = /^'*[=+\-@\t\r]/;

/** Its message is a sentence for the player, which names the cause. */
export class FileError extends Error {}

/** One row under a header. */
export class Row {
  #columns;
  #cells;

  /**
   * @param {string[]} columns
   * @param {string[]} cells
   * @param {number} number As a spreadsheet shows it.
   */
  constructor(columns, cells, number) {
    this.#columns = columns;
    this.#cells = cells;
    this.number = number;
  }

  /** @param {string} column In lower case. One that the file lacks is empty. */
  get(column) {
    return this.#cells[this.#columns.indexOf(column)]?.trim() ?? "";
  }

  /**
   * A cell that `writeCsv` may have kept from running as a formula.
   * @param {string} column
   */
  text(column) {
    const cell = this.get(column);
    return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
  }

  /**
   * @template Value
   * @param {string} column
   * @param {(cell: string) => Value | null} parse Gives null for a cell that makes no sense.
   * @returns {Value}
   */
  read(column, parse) {
    const value = parse(this.get(column));
    if (value === null) throw this.fault(column);
    return value;
  }

  /** @param {string} column */
  fault(column) {
    const values = { row: `${this.number}`, column, value: shorten(this.get(column)) };
    return new FileError(t(values.value ? "import.badCell" : "import.emptyCell", values));
  }
}

/**
 * @param {string} text
 * @param {string[]} required Columns, in lower case.
 * @returns {Row[] | null} Null if no header has them all.
 */
export function readCsv(text, required) {
  const top = text.slice(0, 10_000);
  const isHeader = (/** @type {string[]} */ cells) =>
    required.every((name) => names(cells).includes(name));
  const headerAt = (/** @type {string[][]} */ rows) =>
    rows.slice(0, MAX_LINES_ABOVE).findIndex(isHeader);
  // A spreadsheet that expected another delimiter holds each line in a cell or two, and saves those.
  const unwrapped = (/** @type {string} */ all, /** @type {string} */ outer) =>
    split(all, outer)
      .map((cells) => cells.slice(0, cells.findLastIndex(Boolean) + 1).join(outer))
      .join("\n");

  for (const outer of ["", ...DELIMITERS]) {
    for (const delimiter of DELIMITERS.filter((one) => one !== outer)) {
      const rowsOf = (/** @type {string} */ all) =>
        split(outer ? unwrapped(all, outer) : all, delimiter);
      const start = headerAt(rowsOf(top));
      if (start < 0) continue;
      const rows = rowsOf(text);
      const columns = names(rows[start]);
      return rows.flatMap((cells, index) => {
        const isData = index > start && cells.some((cell) => cell.trim()) && !isHeader(cells);
        return isData ? new Row(columns, cells, index + 1) : [];
      });
    }
  }
  return null;
}

/**
 * With a byte-order mark, without which a spreadsheet breaks accents.
 * @param {string[][]} rows
 */
export function writeCsv(rows) {
  const cell = (/** @type {string} */ text) => {
    const inert = FORMULA.test(text) ? `'${text}` : text;
    return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
  };
  return `\uFEFF${rows.map((cells) => `${cells.map(cell).join(",")}\r\n`).join("")}`;
}

/**
 * "12.5", "12,5", "1,261.25", "1.25E+01" or "1:02.01". A lone comma or point marks the decimals.
 * @param {string} cell
 * @returns {number | null} Milliseconds.
 */
export function parseDuration(cell) {
  if (/^\d[.,]?\d*E[+-]0?\d$/i.test(cell)) return Math.round(1000 * Number(cell.replace(",", ".")));
  const ungrouped = cell.replace(/([.,\s'])(?=\d{3}(?!\1)[.,])/, "");
  const parts = /^(?:(?:(\d{1,4}):)?(\d{1,4}):)?(\d{1,9})(?:[.,](\d*))?$/.exec(ungrouped);
  if (!parts) return null;
  const [, hours = 0, minutes = 0, seconds, fraction = ""] = parts;
  const whole = (Number(hours) * 60 + Number(minutes)) * 60 + Number(seconds);
  return 1000 * whole + Math.round(1000 * Number(`0.${fraction}`));
}

/** @param {string[]} cells */
function names(cells) {
  return cells.map((cell) => cell.trim().toLowerCase().replaceAll(" ", "_"));
}

/**
 * A quote means something only around a whole cell, since csTimer leaves any other as it is.
 * @param {string} text
 * @param {string} delimiter
 */
function split(text, delimiter) {
  const end = `[${delimiter}]|\\r\\n?|\\n|$`;
  const cell = new RegExp(`(?: *"([^"]*(?:""[^"]*)*)" *|([^${delimiter}\\r\\n]*))(${end})`, "gy");
  /** @type {string[][]} */
  const rows = [];
  /** @type {string[]} */
  let cells = [];
  for (const [, quoted, plain, ending] of text.matchAll(cell)) {
    cells.push(quoted?.replaceAll('""', '"') ?? plain);
    if (ending === delimiter) continue;
    rows.push(cells);
    cells = [];
    if (!ending) break;
  }
  return rows;
}
