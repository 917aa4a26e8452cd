/** Reads boards in any form that has only one reading: see `tests/vectors/boards.json`. */
import { t } from "../i18n/index.js";
import { isSolvable } from "./board.js";
import { isLayout } from "./board-layout.js";
import { findEntries } from "./board-list.js";

/**
 * @import { Board } from "./board.js"
 * @import { Entry } from "./board-blocks.js"
 * @import { Layout } from "./board-layout.js"
 */

/** Room for 100 of the largest boards, even in a link. */
const MAX_TEXT_LENGTH = 180_000;

/** Its message is a sentence for the player, which names the cause. */
export class BoardError extends Error {}

/**
 * @param {string} text Anything but a SlidySim link, which `formats/slidysim.js` reads.
 * @returns {Board[]} At least one, and all solvable.
 * @throws {BoardError}
 */
export function readBoards(text) {
  return boardsOf(entriesOf(text));
}

/**
 * @param {string} text
 * @returns {Board} Always solvable.
 * @throws {BoardError}
 */
export function readBoard(text) {
  const entries = entriesOf(text);
  const count = entries.filter(({ reading }) => isLayout(reading)).length;
  if (count > 1) throw new BoardError(t("paste.several", { boards: count }));
  return boardsOf(entries)[0];
}

/** @param {string} text */
function entriesOf(text) {
  const history = historyKind(text);
  if (history) throw new BoardError(history);
  if (text.length > MAX_TEXT_LENGTH) throw new BoardError(t("paste.tooLong"));
  const entries = findEntries(text);
  if (!entries.length) throw new BoardError(t("paste.empty"));
  return entries;
}

/**
 * Knows a file of times by its beginning, whatever separators and quotes a spreadsheet gave it.
 * @param {string} text
 */
function historyKind(text) {
  const start = text
    .slice(0, 200)
    .toLowerCase()
    .replace(/[^a-z{]/g, "");
  if (/^\{(session|properties)/.test(start)) return t("paste.csTimerExport");
  if (/^(sep)?notimecomment/.test(start)) return t("paste.csTimerCsv");
  return /^(sep)?datesizemodeshuffleseconds/.test(start) ? t("paste.historyCsv") : null;
}

/** @param {Entry[]} entries */
function boardsOf(entries) {
  return entries.map(({ line, reading }) => {
    if (isLayout(reading) && isSolvable(reading)) {
      const { width, height, tiles, gap } = reading;
      return { width, height, tiles, gap };
    }
    const cause = isLayout(reading) ? whyUnsolvable(reading) : reading;
    const isOneLine = entries.every((entry) => entry.line === line);
    throw new BoardError(isOneLine ? cause : t("paste.onLine", { line, cause }));
  });
}

/**
 * With both sides even, the boards that cannot reach our goal are those that can reach `0 1 2 …`.
 * @param {Layout} layout
 */
function whyUnsolvable({ width, height, hasSizeLine }) {
  if (width % 2 === 0 && height % 2 === 0) return t("paste.gapFirst");
  return t(hasSizeLine ? "paste.otherGoal" : "paste.unsolvable");
}
