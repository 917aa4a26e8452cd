/**
 * @typedef {object} Lesson
 * @property {string} title
 * @property {string} text
 * @property {string} board Where it starts.
 * @property {string} moves
 * @property {number[]} tiles Those to watch.
 */

/** @type {Lesson[]} One solve from start to finish: each board is what the lesson before left. */
export const LESSONS = [
  {
    title: "Start with 1 and 2",
    text: "To move a tile, walk the gap round to the side you want it to go, then slide it in. Take 1 to the top left corner. Then put 2 beside it, without touching 1.",
    board: "14 0 7 3/5 1 6 2/9 11 15 4/12 13 10 8",
    moves: "URDLULLDRURDL",
    tiles: [1, 2],
  },
  {
    title: "Line up the last two",
    text: "Here is the trick: a row’s last two tiles go in together. Put 3 in the corner, where 4 belongs. Then put 4 just under it.",
    board: "1 2 0 7/14 5 6 3/9 11 15 4/12 13 10 8",
    moves: "LUURDD",
    tiles: [3, 4],
  },
  {
    title: "Turn them in",
    text: "With the gap to the left of 3, slide 3 left and 4 up. The top row is done, and you never touch it again.",
    board: "1 2 0 3/14 5 7 4/9 11 6 15/12 13 10 8",
    moves: "LU",
    tiles: [3, 4],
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
    text: "Use the same trick, on its side. Put 13 where 9 belongs, with 9 to its right. Bring the gap under 13, then slide 13 down and 9 left.",
    board: "1 2 3 4/5 6 7 8/14 9 11 0/12 13 15 10",
    moves: "RRURDLLURRDL",
    tiles: [9, 13],
  },
  {
    title: "Then the next column",
    text: "Put 14 where 10 belongs, with 10 to its right, and turn them in. On a wider board, go on until two columns are left.",
    board: "1 2 3 4/5 6 7 8/9 0 15 11/13 14 12 10",
    moves: "ULLDRURDL",
    tiles: [10, 14],
  },
  {
    title: "Spin the last three",
    text: "Slide them round and round their little square until they are all home. It always works. You have solved it!",
    board: "1 2 3 4/5 6 7 8/9 10 0 15/13 14 12 11",
    moves: "ULDRUL",
    tiles: [11, 12, 15],
  },
];

/** @type {Lesson} The one place where the steps above get stuck. */
export const SWAPPED = {
  title: "Stuck with two swapped?",
  text: "If 4 is trapped beside 3, take it two rows down, out of the way. Put 3 back in the corner, bring 4 under it, and turn them in. In a column, take the trapped tile two places right.",
  board: "1 2 4 3/9 6 0 8/5 13 7 11/10 14 15 12",
  moves: "DLUURDLDRUULDRDLU",
  tiles: [3, 4],
};
