/** Reads a text that is known to be one board, as the server's reader does. */
import { t } from "../i18n/index.js";
import { isValidSize, MAX_SIDE, MIN_SIDE, sizeText } from "./board.js";
import { findRows, findWords, tileOf } from "./board-rows.js";

/**
 * @import { Board, Size } from "./board.js"
 * @typedef {Board & { hasSizeLine?: boolean }} Layout Every tile once, but perhaps unsolvable.
 * @typedef {Layout | string} Reading A layout, or the sentence that says why there is none.
 * @typedef {{ sides: number[], columnsFirst: boolean }} SizeLine
 */

/** Several times the largest board, drawn as a table. */
const MAX_BOARD_LENGTH = 16_000;
const MAX_EXCERPT_LENGTH = 24;
/** As in "3x2: 1 2 3 4 0 5". */
export const SIZE_PREFIX = /^\s*(\d+)\s*[xX×]\s*(\d+)\s*:/;

/**
 * @param {Reading} reading
 * @returns {reading is Layout}
 */
export function isLayout(reading) {
  return typeof reading !== "string";
}

/**
 * @param {string[]} lines One board, perhaps under a line that gives its size.
 * @returns {Reading}
 */
export function readLayout(lines) {
  const text = lines.join("\n");
  const [prefix, width, height] = SIZE_PREFIX.exec(text) ?? [""];
  const stated = prefix ? { width: Number(width), height: Number(height) } : null;
  const plain = readCells(text.slice(prefix.length), stated);
  const sizeLine = lines.length > 1 && !isLayout(plain) && readSizeLine(lines[0]);
  if (!sizeLine) return plain;
  const sized = readUnder(sizeLine, lines.slice(1));
  if (isLayout(sized)) return { ...sized, hasSizeLine: true };
  return announces(sizeLine, lines.slice(1)) ? sized : plain;
}

/**
 * A line such as "3", "2 3" or "3x2". Only what follows it can show that it is a size.
 * @param {string} line
 * @returns {SizeLine | null}
 */
export function readSizeLine(line) {
  const crossed = /^(\d{1,3}) ?[xX×] ?(\d{1,3})$/.exec(findWords(line).join(" "));
  if (crossed) return { sides: crossed.slice(1).map(Number), columnsFirst: true };
  const sides = findWords(line).map((word) => tileOf(word) ?? 0);
  const isSize = [1, 2].includes(sides.length) && sides.every((side) => side > 0 && side < 1000);
  return isSize ? { sides, columnsFirst: false } : null;
}

/**
 * Whether a size line agrees with a board. Some files give the number of tiles, as in "15".
 * @param {SizeLine} sizeLine
 * @param {Size} size
 */
export function fits({ sides: [a, b] }, { width, height }) {
  if (b) return (a === width && b === height) || (a === height && b === width);
  return width === height && (a === width || (width > 2 && a === width * height - 1));
}

/**
 * Whether a line is more likely the size of a faulty board than its first row.
 * @param {SizeLine} sizeLine
 * @param {string[]} body
 */
function announces({ sides: [a, b], columnsFirst }, body) {
  const width = findWords(body[0]).length;
  if (columnsFirst) return true;
  if (!b) return width > 1;
  return (width > 2 && (a === width || b === width)) || a * b === body.flatMap(findWords).length;
}

/**
 * @param {SizeLine} sizeLine
 * @param {string[]} body
 * @returns {Reading}
 */
function readUnder(sizeLine, body) {
  const text = body.join("\n");
  const alone = readCells(text, null);
  if (isLayout(alone) && fits(sizeLine, alone)) return alone;
  const [a, b = a] = sizeLine.sides;
  const first = findWords(body[0]).length;
  const isFlat = first === 1 || (first === a * b && !text.includes("/"));
  if (a !== b && isFlat && !sizeLine.columnsFirst) {
    return t("paste.twoShapes", { a: `${a}`, b: `${b}` });
  }
  const columnsFirst = first === a || (first !== b && sizeLine.columnsFirst);
  return readCells(text, columnsFirst ? { width: a, height: b } : { width: b, height: a });
}

/**
 * @param {string} text
 * @param {Size | null} stated
 * @returns {Reading}
 */
function readCells(text, stated) {
  if (stated && !isValidSize(stated)) return badSize(stated);
  if (text.length > MAX_BOARD_LENGTH) return t("paste.tooLong");
  const rows = findRows(text);
  const words = rows.flat();
  const stray = words.find((word) => tileOf(word) === null);
  if (stray !== undefined) return notATile(stray);
  if (!rows.length) return t("paste.empty");

  const width = rows[0].length;
  const odd = rows.findIndex((row) => row.length !== width);
  if (odd >= 0) return t("paste.uneven", { count: width, row: odd + 1, found: rows[odd].length });
  const side = Math.sqrt(words.length);
  const shape = width > 1 && rows.length > 1 ? { width, height: rows.length } : stated;
  if (!shape && !Number.isInteger(side)) return t("paste.noSquare", { cells: words.length });
  const size = shape ?? { width: side, height: side };
  if (!isValidSize(size)) return badSize(size);
  if (stated && sizeText(stated) !== sizeText(size)) {
    return t("paste.otherSize", { stated: sizeText(stated), size: sizeText(size) });
  }
  return layOut(size, words);
}

/**
 * @param {Size} size
 * @param {string[]} words
 * @returns {Reading}
 */
export function layOut(size, words) {
  const stray = words.find((word) => tileOf(word) === null);
  if (stray !== undefined) return notATile(stray);
  const tiles = words.map((word) => tileOf(word) ?? 0);
  const [name, cells] = [sizeText(size), size.width * size.height];
  if (tiles.length !== cells) {
    return t("paste.cellCount", { size: name, cells, found: tiles.length });
  }
  // Some number the gap as the last tile.
  if (!tiles.includes(0) && tiles.includes(cells)) tiles[tiles.indexOf(cells)] = 0;
  return tileFault(name, tiles) ?? { ...size, tiles, gap: tiles.indexOf(0) };
}

/** @param {string} word */
export function notATile(word) {
  const shown = word.length > MAX_EXCERPT_LENGTH ? `${word.slice(0, MAX_EXCERPT_LENGTH)}…` : word;
  return t("paste.notATile", { word: shown });
}

/** @param {Size} size */
export function badSize(size) {
  return t("paste.badSize", { min: MIN_SIDE, max: MAX_SIDE, size: sizeText(size) });
}

/**
 * @param {string} size
 * @param {number[]} tiles
 */
function tileFault(size, tiles) {
  const present = new Set(tiles);
  const missing = tiles.findIndex((_, tile) => !present.has(tile));
  if (missing < 0) return null;
  const tile = tiles.find((tile, cell) => tile >= tiles.length || tiles.indexOf(tile) < cell) ?? 0;
  const values = { size, tile: `${tile}`, missing: `${missing}` };
  if (tile >= tiles.length) return t(missing ? "paste.strayTile" : "paste.strayTileNoGap", values);
  if (tile === 0) return t("paste.gapTwice", values);
  return t(missing ? "paste.tileTwice" : "paste.tileTwiceNoGap", values);
}
