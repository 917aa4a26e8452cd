/** Reads a board in any form that has only one reading: see `tests/vectors/boards.json`. */
import { isSolvable, isValidSize, MAX_SIDE, MIN_SIDE, sizeText } from "./board.js";
import { findRows, tileOf } from "./board-rows.js";

/** @import { Board, Size } from "./board.js" */

/** Several times the largest board, drawn as a table. */
const MAX_TEXT_LENGTH = 16_000;
const MAX_EXCERPT_LENGTH = 24;
/** A comment, or the fence around a block of code in a chat. */
const REMARK = /^[\uFEFF ]*(# |```\D*$)/;

/** Its message is a sentence for the player, which names the cause. */
export class BoardError extends Error {}

/**
 * @param {string} text
 * @returns {Board} Always solvable.
 * @throws {BoardError}
 */
export function readBoard(text) {
  if (text.length > MAX_TEXT_LENGTH) throw new BoardError("That text is too long to be a board.");
  const lines = text.normalize("NFKC").split("\n");
  const { stated, body } = splitOffSize(lines.filter((line) => !REMARK.test(line)).join("\n"));
  const rows = findRows(body);
  const tiles = rows.flat().map(readTile);
  const size = shape(rows) ?? stated ?? square(tiles.length);
  const [name, cells] = [sizeText(size), size.width * size.height];
  if (stated && sizeText(stated) !== name) {
    throw new BoardError(`The board says ${sizeText(stated)}, but its rows make ${name}.`);
  }
  if (tiles.length !== cells) {
    throw new BoardError(`A ${name} board has ${cells} cells, not ${tiles.length}.`);
  }
  // Some number the gap as the last tile.
  if (!tiles.includes(0) && tiles.includes(cells)) tiles[tiles.indexOf(cells)] = 0;
  checkTiles(name, tiles);

  const board = { ...size, tiles, gap: tiles.indexOf(0) };
  if (isSolvable(board)) return board;
  throw new BoardError("That board is unsolvable. Swapping any two tiles would make it solvable.");
}

/** @param {string} text Perhaps with its size in front, as in "3x2: 1 2 3 4 0 5". */
function splitOffSize(text) {
  const [prefix, width, height] = /^\s*(\d+)\s*[xX×]\s*(\d+)\s*:/.exec(text) ?? [""];
  const stated = prefix ? checkedSize(Number(width), Number(height)) : null;
  return { stated, body: text.slice(prefix.length) };
}

/** @param {string} word */
function readTile(word) {
  const tile = tileOf(word);
  if (tile !== null) return tile;
  const shown = word.length > MAX_EXCERPT_LENGTH ? `${word.slice(0, MAX_EXCERPT_LENGTH)}…` : word;
  throw new BoardError(`"${shown}" is not a tile. Tiles are whole numbers, with 0 for the gap.`);
}

/**
 * @param {string[][]} rows
 * @returns {Size | null} Null for a flat list.
 */
function shape(rows) {
  if (!rows.length) {
    throw new BoardError("There is no board in that text. One is written like 1 2 3/4 5 6/7 0 8.");
  }
  const width = rows[0].length;
  const odd = rows.findIndex((row) => row.length !== width);
  if (odd >= 0) {
    throw new BoardError(
      `The rows are uneven: row 1 has ${width} cells and row ${odd + 1} has ${rows[odd].length}.`,
    );
  }
  return width > 1 && rows.length > 1 ? checkedSize(width, rows.length) : null;
}

/** @param {number} cells */
function square(cells) {
  const side = Math.sqrt(cells);
  if (Number.isInteger(side)) return checkedSize(side, side);
  throw new BoardError(
    `A list of ${cells} cells makes no square. Put a slash or a line break after each row.`,
  );
}

/**
 * @param {number} width
 * @param {number} height
 */
function checkedSize(width, height) {
  if (isValidSize({ width, height })) return { width, height };
  throw new BoardError(
    `Each side of a board is ${MIN_SIDE} to ${MAX_SIDE} cells long, so ${width}x${height} is not possible.`,
  );
}

/**
 * @param {string} size
 * @param {number[]} tiles
 */
function checkTiles(size, tiles) {
  const missing = tiles.findIndex((_, tile) => !tiles.includes(tile));
  const name = (/** @type {number} */ tile) => (tile ? `tile ${tile}` : "the gap");
  tiles.forEach((tile, cell) => {
    if (tile >= tiles.length) {
      throw new BoardError(`A ${size} board has no tile ${tile}, and ${name(missing)} is missing.`);
    }
    if (tiles.indexOf(tile) < cell) {
      throw new BoardError(`The board has ${name(tile)} twice, and ${name(missing)} is missing.`);
    }
  });
}
