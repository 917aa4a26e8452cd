/** Decides which lines of numbers make one board, as the server's reader does. */
import { fits, isLayout, readLayout, readSizeLine } from "./board-layout.js";
import { tileOf } from "./board-rows.js";
import { readTable } from "./board-table.js";

/**
 * @import { Reading } from "./board-layout.js"
 * @import { Line } from "./board-lines.js"
 * @typedef {{ line: number, isGrid: boolean, reading: Reading }} Entry
 *   A board or a fault, with the line where it begins. A grid takes several lines.
 */

/**
 * @param {Line[]} rows Lines of the kind "row", with nothing but breaks and headings between them.
 * @returns {Entry[]}
 */
export function readRows(rows) {
  if (!rows.length) return [];
  const whole = asOne(rows);
  if (isLayout(whole.reading)) return [whole];
  // Contests put the number of boards on the first line.
  const count = rows[0].words.length === 1 ? tileOf(rows[0].words[0]) : null;
  if (count && count < rows.length) {
    const rest = readSeveral(rows.slice(1));
    const first = rest[0].reading;
    const isRow = !rest[0].isGrid && rows[1].words.length === count;
    if (rest.length === count && isLayout(first) && first.width === first.height && !isRow) {
      return rest;
    }
  }
  return readSeveral(rows);
}

/**
 * @param {Line[]} rows
 * @returns {Entry}
 */
export function asOne(rows) {
  const reading = readLayout(rows.map(({ text }) => text));
  return { line: rows[0].number, isGrid: rows.length > 1, reading };
}

/**
 * @param {Line[]} rows
 * @returns {Entry[]}
 */
function readSeveral(rows) {
  const table = readTable(rows);
  if (table)
    return table.map((reading, row) => ({ line: rows[row].number, isGrid: false, reading }));
  const blocks = findBlocks(rows);
  // First lines that count 1, 2, 3 … are no sizes.
  const areNumbered = blocks.every(
    ([first, second], index) =>
      opensBoard(first, second) && first.words.length === 1 && tileOf(first.words[0]) === index + 1,
  );
  return blocks.flatMap((block) =>
    readBlock(block.slice(areNumbered && blocks.length > 1 ? 1 : 0)),
  );
}

/**
 * Cuts at each break and before each size line, but not through a grid: two boards have their low
 * tiles in common, and two parts of one board have none.
 * @param {Line[]} rows
 */
function findBlocks(rows) {
  /** @type {Line[][]} */
  const blocks = [];
  let seen = new Set();
  for (const part of findParagraphs(rows)) {
    const [block, tiles] = [blocks[blocks.length - 1], tilesIn(part)];
    const shared = [...tiles].filter((tile) => seen.has(tile)).length;
    const isNew = shared * 2 <= Math.min(tiles.size, seen.size);
    if (block && isNew && mayContinue(block, part)) block.push(...part);
    else {
      blocks.push(part);
      seen = new Set();
    }
    for (const tile of tiles) seen.add(tile);
  }
  return blocks;
}

/** @param {Line[]} rows */
function findParagraphs(rows) {
  /** @type {Line[][]} */
  const paragraphs = [];
  let afterSize = false;
  rows.forEach((row, index) => {
    const follows = rows[index - 1]?.number === row.number - 1;
    const endsParagraph = rows[index + 1]?.number !== row.number + 1;
    // The last line before a break belongs to what is above it, as a row with a cell missing.
    const isSize = opensBoard(row, rows[index + 1]) && !(follows && endsParagraph);
    if (!isSize && (afterSize || follows)) paragraphs[paragraphs.length - 1].push(row);
    else paragraphs.push([row]);
    afterSize = isSize;
  });
  return paragraphs;
}

/**
 * @param {Line} row
 * @param {Line | undefined} next
 */
function opensBoard(row, next) {
  const size = next && readSizeLine(row.text);
  if (!size || size.columnsFirst) return Boolean(size);
  const [[a, b], width] = [size.sides, next.words.length];
  return b ? width > 2 && [a, b, a * b].includes(width) : width > 1;
}

/**
 * @param {Line[]} block
 * @param {Line[]} part
 */
function mayContinue(block, part) {
  const lastWidth = (/** @type {Line[]} */ rows) => rows[rows.length - 1].words.length;
  if (Math.abs(lastWidth(block) - lastWidth(part)) > 1) return false;
  return !(isLayout(asOne(part).reading) && isLayout(asOne(block).reading));
}

/** @param {Line[]} rows */
function tilesIn(rows) {
  const tiles = new Set(rows.flatMap(({ words }) => words.map(tileOf)));
  tiles.delete(null);
  return tiles;
}

/**
 * @param {Line[]} block
 * @returns {Entry[]}
 */
function readBlock(block) {
  const whole = asOne(block);
  if (isLayout(whole.reading)) return [whole];
  const size = opensBoard(block[0], block[1]) && readSizeLine(block[0].text);
  const entries = readList(size ? block.slice(1) : block);
  if (!entries || entries.length < 2) return [whole];
  const sizeFits = size && entries.some(({ reading }) => isLayout(reading) && fits(size, reading));
  return size && !sizeFits ? [asOne([block[0]]), ...entries] : entries;
}

/**
 * Square grids with nothing between them, or a board a line.
 * @param {Line[]} rows
 * @returns {Entry[] | null} Null for one faulty grid, whose rows must not pass for small boards.
 */
function readList(rows) {
  const widths = rows.map(({ words }) => words.length).sort((a, b) => a - b);
  const [usual, widest] = [widths[Math.floor(rows.length / 2)], widths[rows.length - 1]];
  const sound = (/** @type {Entry[]} */ all) => all.filter((one) => isLayout(one.reading)).length;
  if (usual > 1 && rows.length % usual === 0) {
    const grids = Array.from({ length: rows.length / usual }, (_, grid) =>
      asOne(rows.slice(grid * usual, (grid + 1) * usual)),
    );
    if (sound(grids) * 2 >= grids.length) return grids;
  }
  const lines = rows.map((row) => asOne([row]));
  const outgrowsLine = tilesIn(rows).size * 2 >= widest * 3;
  return outgrowsLine && sound(lines) * 2 <= lines.length ? null : lines;
}
