/**
 * @typedef {object} Lesson
 * @property {string} title
 * @property {string} text
 * @property {string} board Where it starts.
 * @property {string} moves
 * @property {number[]} tiles Those to watch.
 */

/** @type {Lesson[]} One solve of a 3x3: each board is what the lesson before left. */
export const LESSONS = [
  {
    title: "Start with 1",
    text: "To move a tile, walk the gap round to the side you want it to go, then slide it in. Take 1 to the top left corner, and leave it there.",
    board: "8 6 5/2 1 0/7 4 3",
    moves: "DRURDL",
    tiles: [1],
  },
  {
    title: "Line up the last two",
    text: "Here is the trick: a row’s last two tiles go in together. Put 2 in the corner, where 3 belongs. Then put 3 just under it.",
    board: "1 0 6/8 2 5/7 4 3",
    moves: "ULDRULURDD",
    tiles: [2, 3],
  },
  {
    title: "Turn them in",
    text: "With the gap to the left of 2, slide 2 left and 3 up. The top row is done, and you never touch it again.",
    board: "1 0 2/8 5 3/7 6 4",
    moves: "LU",
    tiles: [2, 3],
  },
  {
    title: "Now the left column",
    text: "Use the same trick, on its side. Put 7 where 4 belongs, with 4 to its right. Bring the gap under 7, then slide 7 down and 4 left.",
    board: "1 2 3/8 5 0/7 6 4",
    moves: "RRULLDRURDL",
    tiles: [4, 7],
  },
  {
    title: "Spin the last three",
    text: "Slide them round and round their little square until they are all home. It always works. You have solved it!",
    board: "1 2 3/4 0 8/7 6 5",
    moves: "ULDRUL",
    tiles: [5, 6, 8],
  },
];

/** @type {Lesson} The one place where the steps above get stuck. */
export const SWAPPED = {
  title: "Stuck with two swapped?",
  text: "If 3 is trapped beside 2, take it two rows down, out of the way. Put 2 back in the corner, bring 3 under it, and turn them in. In a column, take the trapped tile two places right.",
  board: "1 3 2/4 0 6/5 7 8",
  moves: "DLUURDLDRUULDRDLU",
  tiles: [2, 3],
};

/** @type {Lesson[]} One solve of a 4x4, with the same steps. */
export const BIGGER = [
  {
    title: "A longer row",
    text: "Place 1 and 2. Put 3 in the corner with 4 under it, and turn them in.",
    board: "14 0 7 3/5 1 6 2/9 11 15 4/12 13 10 8",
    moves: "URDLULLDRURDLLUURDDLU",
    tiles: [1, 2, 3, 4],
  },
  {
    title: "Do the next row the same way",
    text: "Place 5 and 6. Put 7 at the end of the row with 8 under it, and turn them in. On a bigger board, go on until two rows are left.",
    board: "1 2 3 4/14 5 7 0/9 11 6 15/12 13 10 8",
    moves: "RURRDLLULURDDLU",
    tiles: [5, 6, 7, 8],
  },
  {
    title: "Last two rows: go by columns",
    text: "Put 13 where 9 belongs, with 9 to its right, and turn them in. Do the same with 14 and 10. When two columns are left, spin the last three.",
    board: "1 2 3 4/5 6 7 8/14 9 11 0/12 13 15 10",
    moves: "RRURDLLURRDLULLDRURDLULDRUL",
    tiles: [9, 10, 13, 14],
  },
];
