import assert from "node:assert/strict";
import { test } from "node:test";
import { applyMove, formatBoard, isSolved, parseBoard } from "../../web/public/js/rules/board.js";
import { LESSONS, SWAPPED } from "../../web/public/js/views/learn/lessons.js";

/** Every board that a lesson passes through, its first included. */
function boardsOf({ title, board, moves }) {
  const boards = [parseBoard(board)];
  for (const move of moves) {
    boards.push(applyMove(boards.at(-1), move));
    assert.ok(boards.at(-1), `${title}: move ${boards.length - 1} is illegal`);
  }
  return boards;
}

/** Whether each tile stands in the home of the tile that it is paired with. */
const stands = (board, places) =>
  Object.entries(places).every(([tile, home]) => board.tiles[home - 1] === Number(tile));
const home = (...tiles) => Object.fromEntries(tiles.map((tile) => [tile, tile]));

/** What each text promises, in order. The last place is where the lesson ends. */
const PROMISES = new Map([
  [LESSONS[0], [home(1), home(1, 2)]],
  [LESSONS[1], [{ 3: 4 }, { 3: 4, 4: 8, 0: 3 }]],
  [LESSONS[2], [home(3), home(3, 4)]],
  [LESSONS[3], [home(5, 6), { 7: 8, 8: 12 }, home(5, 6, 7, 8)]],
  [LESSONS[4], [{ 13: 9, 9: 10, 0: 13 }, home(9, 13)]],
  [LESSONS[5], [{ 14: 10, 10: 11, 0: 14 }, home(10, 14)]],
  [LESSONS[6], [home(11, 12, 15)]],
  [SWAPPED, [{ 4: 3, 3: 4 }, { 4: 11 }, { 3: 4, 4: 11 }, { 3: 4, 4: 8 }, home(1, 2, 3, 4)]],
]);

for (const lesson of [...LESSONS, SWAPPED]) {
  test(`"${lesson.title}" does what its text says`, () => {
    let boards = boardsOf(lesson);
    for (const places of PROMISES.get(lesson)) {
      const reached = boards.findIndex((board) => stands(board, places));
      assert.notEqual(reached, -1, `never reaches ${JSON.stringify(places)}`);
      boards = boards.slice(reached);
    }
    assert.equal(boards.length, 1, "moves are left over");
  });
}

test("the lessons are one solve, which never moves a finished tile", () => {
  const finished = [];
  let board = parseBoard(LESSONS[0].board);
  for (const lesson of LESSONS) {
    assert.equal(lesson.board, formatBoard(board));
    for (board of boardsOf(lesson)) assert.ok(stands(board, home(...finished)), lesson.title);
    finished.push(...lesson.tiles.filter((tile) => stands(board, home(tile))));
  }
  assert.ok(isSolved(board));
});
