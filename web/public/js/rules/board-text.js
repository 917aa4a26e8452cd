/** Reads a board in any form that has only one reading: see `tests/vectors/boards.json`. */
import { t } from "../i18n/index.js";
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
  if (text.length > MAX_TEXT_LENGTH) throw new BoardError(t("paste.tooLong"));
  const lines = text.normalize("NFKC").split("\n");
  const { stated, body } = splitOffSize(lines.filter((line) => !REMARK.test(line)).join("\n"));
  const rows = findRows(body);
  const tiles = rows.flat().map(readTile);
  const size = shape(rows) ?? stated ?? square(tiles.length);
  const [name, cells] = [sizeText(size), size.width * size.height];
  if (stated && sizeText(stated) !== name) {
    throw new BoardError(t("paste.otherSize", { stated: sizeText(stated), size: name }));
  }
  if (tiles.length !== cells) {
    throw new BoardError(t("paste.cellCount", { size: name, cells, found: tiles.length }));
  }
  // Some number the gap as the last tile.
  if (!tiles.includes(0) && tiles.includes(cells)) tiles[tiles.indexOf(cells)] = 0;
  checkTiles(name, tiles);

  const board = { ...size, tiles, gap: tiles.indexOf(0) };
  if (isSolvable(board)) return board;
  throw new BoardError(t("paste.unsolvable"));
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
  throw new BoardError(t("paste.notATile", { word: shown }));
}

/**
 * @param {string[][]} rows
 * @returns {Size | null} Null for a flat list.
 */
function shape(rows) {
  if (!rows.length) throw new BoardError(t("paste.empty"));
  const width = rows[0].length;
  const odd = rows.findIndex((row) => row.length !== width);
  if (odd >= 0) {
    throw new BoardError(
      t("paste.uneven", { count: width, row: odd + 1, found: rows[odd].length }),
    );
  }
  return width > 1 && rows.length > 1 ? checkedSize(width, rows.length) : null;
}

/** @param {number} cells */
function square(cells) {
  const side = Math.sqrt(cells);
  if (Number.isInteger(side)) return checkedSize(side, side);
  throw new BoardError(t("paste.noSquare", { cells }));
}

/**
 * @param {number} width
 * @param {number} height
 */
function checkedSize(width, height) {
  if (isValidSize({ width, height })) return { width, height };
  throw new BoardError(
    t("paste.badSize", { min: MIN_SIDE, max: MAX_SIDE, size: sizeText({ width, height }) }),
  );
}

/**
 * @param {string} size
 * @param {number[]} tiles
 */
function checkTiles(size, tiles) {
  const missing = tiles.findIndex((_, tile) => !tiles.includes(tile));
  tiles.forEach((tile, cell) => {
    const values = { size, tile: `${tile}`, missing: `${missing}` };
    if (tile >= tiles.length) {
      throw new BoardError(t(missing ? "paste.strayTile" : "paste.strayTileNoGap", values));
    }
    if (tiles.indexOf(tile) < cell) {
      if (tile === 0) throw new BoardError(t("paste.gapTwice", values));
      throw new BoardError(t(missing ? "paste.tileTwice" : "paste.tileTwiceNoGap", values));
    }
  });
}
