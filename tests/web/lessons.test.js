import assert from "node:assert/strict";
import { test } from "node:test";
import { t } from "../../web/public/js/i18n/index.js";
import { applyMove, formatBoard, isSolved, parseBoard } from "../../web/public/js/rules/board.js";
import { BIGGER, LESSONS, SWAPPED } from "../../web/public/js/views/learn/lessons.js";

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
  [LESSONS[0], [home(1)]],
  [LESSONS[1], [{ 2: 3 }, { 2: 3, 3: 6, 0: 2 }]],
  [LESSONS[2], [home(2), home(2, 3)]],
  [LESSONS[3], [{ 7: 4, 4: 5, 0: 7 }, home(4, 7)]],
  [LESSONS[4], [home(5, 6, 8)]],
  [SWAPPED, [{ 3: 2, 2: 3 }, { 3: 8 }, { 2: 3, 3: 8 }, { 2: 3, 3: 6 }, home(1, 2, 3)]],
  [BIGGER[0], [home(1, 2), { 3: 4, 4: 8 }, home(1, 2, 3, 4)]],
  [BIGGER[1], [home(5, 6), { 7: 8, 8: 12 }, home(5, 6, 7, 8)]],
  [BIGGER[2], [{ 13: 9, 9: 10 }, home(9, 13), { 14: 10, 10: 11 }, home(10, 14), home(11, 12, 15)]],
]);

for (const lesson of [...LESSONS, SWAPPED, ...BIGGER]) {
  test(`"${t(lesson.title)}" does what its text says`, () => {
    let boards = boardsOf(lesson);
    for (const places of PROMISES.get(lesson)) {
      const reached = boards.findIndex((board) => stands(board, places));
      assert.notEqual(reached, -1, `never reaches ${JSON.stringify(places)}`);
      boards = boards.slice(reached);
    }
    assert.equal(boards.length, 1, "moves are left over");
  });
}

for (const [size, lessons] of Object.entries({ "3x3": LESSONS, "4x4": BIGGER })) {
  test(`the ${size} lessons are one solve, which never moves a finished tile`, () => {
    const finished = [];
    let board = parseBoard(lessons[0].board);
    for (const lesson of lessons) {
      assert.equal(lesson.board, formatBoard(board));
      for (board of boardsOf(lesson)) assert.ok(stands(board, home(...finished)), lesson.title);
      finished.push(...lesson.tiles.filter((tile) => stands(board, home(tile))));
    }
    assert.ok(isSolved(board));
  });
}
