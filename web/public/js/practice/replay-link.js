/**
 * A whole solve as the fragment of a link, so that sharing one needs no server and no account.
 * docs/practice.md gives the format, which must stay open.
 */
import { t } from "../i18n/index.js";
import { formatBoard, isSolved, parseBoard, parseSize, sizeText } from "../rules/board.js";
import { BoardError, readBoard } from "../rules/board-text.js";
import { outcomeOf } from "./solve.js";

/** @import { PlayedBoard } from "./solve.js" */

/** The first 32 end a number. The others say that more of it follows. */
const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const BASE = 32;
const MOVES = "UDLR";
const PLAYED_BOARD = /^(\d\d?x\d\d?)\.([\w-]+)\.([\w-]*)\.(\d+)$/;
/** Firefox takes no longer address. */
const MAX_LENGTH = 1 << 20;

/**
 * The page that replays a solve, as a path from the app's root.
 * @param {PlayedBoard[]} boards
 */
export function replayPath(boards) {
  return `replay#${packSolve(boards)}`;
}

/**
 * The page on which a solve is raced as a ghost.
 * @param {PlayedBoard[]} boards
 */
export function ghostPath(boards) {
  return `practice#${packSolve(boards)}`;
}

/** @param {PlayedBoard[]} boards */
export function packSolve(boards) {
  let lastMs = 0;
  const packed = boards.map(({ board, solution, at }) => {
    const deal = parseBoard(board);
    const moves = at.map((ms, index) => {
      const waitMs = ms - lastMs;
      lastMs = ms;
      return waitMs * MOVES.length + MOVES.indexOf(solution[index]);
    });
    // The count shows when a chat has cut the link short.
    return [sizeText(deal), writeNumbers(deal.tiles), writeNumbers(moves), at.length].join(".");
  });
  return packed.join("~");
}

/**
 * Whether an address has a fragment that is meant as a solve, sound or not.
 * @param {string} fragment With its "#".
 */
export function isPackedSolve(fragment) {
  return /^#\d\d?x\d\d?\./.test(fragment);
}

/**
 * @param {string} text A fragment, with or without its "#".
 * @returns {PlayedBoard[]}
 * @throws {BoardError}
 */
export function unpackSolve(text) {
  const damaged = () => new BoardError(t("replay.damagedLink"));
  if (text.length > MAX_LENGTH) throw damaged();
  // A link at the end of a sentence keeps its full stop or bracket.
  const packed = /^#?([\w.~-]*\d)/.exec(text.replace(/%7E/gi, "~"))?.[1].split("~") ?? [];
  if (!packed.length) throw damaged();

  let lastMs = 0;
  const boards = packed.map((one) => {
    const [, size, tiles, steps, count] = PLAYED_BOARD.exec(one) ?? [];
    if (!size) throw damaged();
    const moves = readNumbers(steps);
    const deal = readBoard(formatBoard({ ...parseSize(size), tiles: readNumbers(tiles), gap: 0 }));
    if (moves.length !== Number(count) || isSolved(deal)) throw damaged();
    const at = moves.map((number) => {
      lastMs += Math.floor(number / MOVES.length);
      return lastMs;
    });
    const solution = moves.map((number) => MOVES[number % MOVES.length]).join("");
    return { board: formatBoard(deal), solution, at };
  });
  if (!outcomeOf(boards)) throw damaged();
  return boards;
}

/** @param {readonly number[]} numbers Each is written from its lowest digit up. */
function writeNumbers(numbers) {
  let text = "";
  for (let number of numbers) {
    for (; number >= BASE; number = Math.floor(number / BASE)) {
      text += DIGITS[BASE + (number % BASE)];
    }
    text += DIGITS[number];
  }
  return text;
}

/** @param {string} text */
function readNumbers(text) {
  const numbers = [];
  let [number, scale] = [0, 1];
  for (const character of text) {
    const digit = DIGITS.indexOf(character);
    number += scale * (digit % BASE);
    scale *= BASE;
    if (digit >= BASE) continue;
    numbers.push(number);
    [number, scale] = [0, 1];
  }
  return numbers;
}
