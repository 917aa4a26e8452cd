/** A column of dates, in any form that a spreadsheet gives them back. */
import { t } from "../i18n/index.js";
import { FileError } from "./csv.js";

/** @import { Row } from "./csv.js" */
/** @typedef {"day" | "month"} DateOrder Which of the two comes first in 01/03/2026. */

const DATE = /^(\d{1,4})[-/.年] ?(\d\d?)[-/.月] ?(\d{1,4})[日.]?(?:(?:T|,? +)(.+))?$/;
const TIME = /^(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? *([AP]M)? *(Z|UTC|[+-]\d\d:?\d\d)?$/i;
/** A spreadsheet's own number for a date: days since the end of 1899. */
const SERIAL = /^(\d{5})(?:[.,](\d+))?$/;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const DAY_AND_MONTH_NAME = /^(?:(\d\d?)[ -]([a-z]{3,9})|([a-z]{3,9}) (\d\d?),?)[ -](\d{4}|\d\d)\b/i;
const DAY_MS = 86_400_000;

/** The file's dates have two readings, so the player must choose. */
export class DateOrderError extends FileError {}

/**
 * A date with no zone is local time.
 * @param {Row[]} rows
 * @param {DateOrder} [chosen]
 * @returns {(number | null)[]} Milliseconds since 1970, and null where csTimer has no date.
 */
export function readDates(rows, chosen) {
  const order = chosen ?? orderOf(rows.map((row) => row.get("date")));
  return rows.map((row) =>
    /^#?N\/A$/i.test(row.get("date")) ? null : row.read("date", (cell) => parseDate(cell, order)),
  );
}

/**
 * @param {string[]} cells
 * @returns {DateOrder}
 */
function orderOf(cells) {
  /** @type {string | undefined} */
  let open;
  for (const cell of cells) {
    const [, first, second] = DATE.exec(cell) ?? [];
    if (!first || first.length > 2) continue;
    if (Number(first) > 12) return "day";
    if (Number(second) > 12) return "month";
    if (Number(first) !== Number(second)) open ??= cell;
  }
  if (open) throw new DateOrderError(t("import.dateOrder", { date: open }));
  return "day";
}

/**
 * @param {string} cell
 * @param {DateOrder} order
 */
function parseDate(cell, order) {
  const [, days, share = "0"] = SERIAL.exec(cell) ?? [];
  if (days) {
    const seconds = Math.round((Number(`0.${share}`) * DAY_MS) / 1000);
    return sinceEpoch(new Date(1899, 11, 30 + Number(days), 0, 0, seconds).getTime());
  }
  const [, first, second, third, clock = "0:00"] =
    DATE.exec(inFigures(cell.replace(/\s/g, " "))) ?? [];
  const [, hours, minutes, seconds = 0, fraction = 0, half, zone] = TIME.exec(clock) ?? [];
  if (!first || !hours) return null;
  const inOrder = order === "day" ? [third, second, first] : [third, first, second];
  const [written, month, day] = (first.length > 2 ? [first, second, third] : inOrder).map(Number);
  const year = written < 100 ? 2000 + written : written;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  const time = [hour, Number(minutes), Number(seconds), Math.round(1000 * Number(`0.${fraction}`))];
  const isReal = new Date(year, month - 1, day).getMonth() === month - 1;
  if (!isReal || time[0] > 23 || time[1] > 59 || time[2] > 59) return null;
  if (!zone) return sinceEpoch(new Date(year, month - 1, day, ...time).getTime());
  const [, sign = "+", zoneHours = 0, zoneMinutes = 0] = /^([+-])(\d\d):?(\d\d)$/.exec(zone) ?? [];
  const aheadMs = Number(`${sign}${Number(zoneHours) * 60 + Number(zoneMinutes)}`) * 60_000;
  return sinceEpoch(Date.UTC(year, month - 1, day, ...time) - aheadMs);
}

/** @param {string} cell "1-Mar-26" and "March 1, 2026" become "2026-3-1". */
function inFigures(cell) {
  return cell.replace(DAY_AND_MONTH_NAME, (_, day, name, nameFirst, dayAfter, year) => {
    const month = MONTHS.indexOf((name ?? nameFirst).slice(0, 3).toLowerCase()) + 1;
    return `${year.padStart(4, "20")}-${month}-${day ?? dayAfter}`;
  });
}

/** @param {number} moment */
function sinceEpoch(moment) {
  return moment >= 0 ? moment : null;
}
