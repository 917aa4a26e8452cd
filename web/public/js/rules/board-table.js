/** Lists with more columns than tiles, such as Korf's: an index, the tiles, then some results. */
import { t } from "../i18n/index.js";
import { MAX_SIDE, SIDES } from "./board.js";
import { isLayout, layOut, readLayout } from "./board-layout.js";
import { tileOf } from "./board-rows.js";

/**
 * @import { Reading } from "./board-layout.js"
 * @import { Line } from "./board-lines.js"
 */

/** How many columns may stand before the tiles. */
const STARTS = [0, 1, 2];

/**
 * The tiles begin in the column where most lines have a board.
 * @param {Line[]} rows
 * @returns {Reading[] | null} One for each row, or null if these are no such list.
 */
export function readTable(rows) {
  const votes = STARTS.map((start) => rows.filter(({ words }) => votesFor(words, start)));
  const most = Math.max(...votes.map((voters) => voters.length));
  const start = votes.findIndex((voters) => voters.length === most);
  if (most * 2 < rows.length || (most === 1 && !convinces(votes[start][0].words, start))) {
    return null;
  }
  const alone = rows.map(({ text }) => readLayout([text]));
  if (alone.filter(isLayout).length >= most) return null;
  if (votes.filter((voters) => voters.length === most).length > 1) {
    return rows.map(() => t("paste.twoColumns"));
  }
  const indexAt = (/** @type {number} */ row) => tileOf(rows[row]?.words[0] ?? "?") ?? Number.NaN;
  return rows.map(({ words }, row) => {
    // An index that happens to be the one tile that a line lacks does not make it a board.
    const counts = indexAt(row) === indexAt(row - 1) + 1 || indexAt(row) === indexAt(row + 1) - 1;
    if (isLayout(alone[row]) && !(start > 0 && counts)) return alone[row];
    const side = sideFrom(words, start) ?? sideFrom(votes[start][0].words, start) ?? 0;
    const tiles = words.slice(start, sideFrom(words, start) ? start + side * side : undefined);
    return layOut({ width: side, height: side }, tiles);
  });
}

/**
 * The side of the square that begins at a column, unless so many columns would be left over that
 * the line may be a larger board with a tile missing.
 * @param {string[]} words
 * @param {number} start
 */
function sideFrom(words, start) {
  const side = Math.floor(Math.sqrt(Math.max(words.length - start, 0)));
  const spare = words.length - start - side * side;
  return side >= 3 && side <= MAX_SIDE && spare <= (side === 3 ? 4 : 7) ? side : null;
}

/**
 * @param {string[]} words
 * @param {number} start
 */
function votesFor(words, start) {
  const side = sideFrom(words, start);
  if (!side || !hasEachTile(words.slice(start, start + side * side))) return false;
  // All of the line may be one flat list, of a board that is not square.
  return !(hasEachTile(words) && SIDES.some((width) => SIDES.includes(words.length / width)));
}

/** @param {string[]} words */
function hasEachTile(words) {
  const tiles = new Set(words.map(tileOf));
  return words.every((_, tile) => tiles.has(tile));
}

/**
 * Nine tiles among the numbers of one line may be chance, unless a label or the index 1 is in front.
 * @param {string[]} words
 * @param {number} start
 */
function convinces(words, start) {
  return sideFrom(words, start) !== 3 || (start > 0 && (tileOf(words[0]) ?? 1) === 1);
}
