/** @import { Key } from "../../i18n/index.js" */

/**
 * @typedef {object} Lesson
 * @property {Key} title
 * @property {Key} text
 * @property {string} board Where it starts.
 * @property {string} moves
 * @property {number[]} tiles Those to watch.
 */

/** @type {Lesson[]} One solve of a 3x3: each board is what the lesson before left. */
export const LESSONS = [
  {
    title: "learn.first.title",
    text: "learn.first.text",
    board: "8 6 5/2 1 0/7 4 3",
    moves: "DRURDL",
    tiles: [1],
  },
  {
    title: "learn.lineUp.title",
    text: "learn.lineUp.text",
    board: "1 0 6/8 2 5/7 4 3",
    moves: "ULDRULURDD",
    tiles: [2, 3],
  },
  {
    title: "learn.turnIn.title",
    text: "learn.turnIn.text",
    board: "1 0 2/8 5 3/7 6 4",
    moves: "LU",
    tiles: [2, 3],
  },
  {
    title: "learn.column.title",
    text: "learn.column.text",
    board: "1 2 3/8 5 0/7 6 4",
    moves: "RRULLDRURDL",
    tiles: [4, 7],
  },
  {
    title: "learn.spin.title",
    text: "learn.spin.text",
    board: "1 2 3/4 0 8/7 6 5",
    moves: "ULDRUL",
    tiles: [5, 6, 8],
  },
];

/** @type {Lesson} The one place where the steps above get stuck. */
export const SWAPPED = {
  title: "learn.swapped.title",
  text: "learn.swapped.text",
  board: "1 3 2/4 0 6/5 7 8",
  moves: "DLUURDLDRUULDRDLU",
  tiles: [2, 3],
};

/** @type {Lesson[]} One solve of a 4x4, with the same steps. */
export const BIGGER = [
  {
    title: "learn.longerRow.title",
    text: "learn.longerRow.text",
    board: "14 0 7 3/5 1 6 2/9 11 15 4/12 13 10 8",
    moves: "URDLULLDRURDLLUURDDLU",
    tiles: [1, 2, 3, 4],
  },
  {
    title: "learn.nextRow.title",
    text: "learn.nextRow.text",
    board: "1 2 3 4/14 5 7 0/9 11 6 15/12 13 10 8",
    moves: "RURRDLLULURDDLU",
    tiles: [5, 6, 7, 8],
  },
  {
    title: "learn.lastRows.title",
    text: "learn.lastRows.text",
    board: "1 2 3 4/5 6 7 8/14 9 11 0/12 13 15 10",
    moves: "RRURDLLURRDLULLDRURDLULDRUL",
    tiles: [9, 10, 13, 14],
  },
];
