import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Attempt } from "../../web/public/js/rules/attempt.js";
import {
  applyMove,
  formatBoard,
  isSolved,
  parseBoard,
  slideTo,
} from "../../web/public/js/rules/board.js";
import { advance, distance } from "../../web/public/js/rules/progress.js";

const { cases } = JSON.parse(readFileSync(new URL("../vectors/moves.json", import.meta.url)));

/** Plays a vector's moves, and reports in the vector's own terms. */
function play(text, moves) {
  let board = parseBoard(text);
  let progress = 0;
  const dealDistance = distance(board);
  for (const [index, move] of [...moves].entries()) {
    board = applyMove(board, move);
    if (!board) return { result: null, illegal_at: index };
    progress = advance(progress, dealDistance, board);
  }
  return { result: formatBoard(board), solved: isSolved(board), progress };
}

test("there are vectors to pass", () => assert.ok(cases.length > 0));

for (const { name, board, moves, ...expected } of cases) {
  test(`vector: ${name}`, () => assert.deepEqual(play(board, moves), expected));
}

test("a slide takes the whole run up to the gap, and only in its row or column", () => {
  const board = parseBoard("1 2 3 4/5 0 6 7/8 9 10 11");
  const slides = board.tiles.map((_, cell) => slideTo(board, cell));
  assert.deepEqual(slides, ["", "D", "", "", "R", "", "L", "LL", "", "U", "", ""]);
});

test("an attempt stops at the solve, and its times never fall", () => {
  const attempt = new Attempt(parseBoard("1 2 3/4 5 6/0 7 8"));
  assert.equal(attempt.play("R", 5), 0);
  assert.equal(attempt.play("L", 20.9), 1);
  assert.equal(attempt.play("LR", 10), 1);
  assert.deepEqual([attempt.moves, attempt.at, attempt.solved], ["LL", [20, 20], true]);
});

test("moves that cannot be played do not replay", () => {
  assert.equal(Attempt.replay(parseBoard("1 2/0 3"), "U", [1]), null);
});
