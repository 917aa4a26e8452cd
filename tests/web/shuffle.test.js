import assert from "node:assert/strict";
import { test } from "node:test";
import {
  applyMove,
  formatBoard,
  isSolvable,
  isSolved,
  parseSize,
  SIDES,
  slideTo,
  solvedBoard,
} from "../../web/public/js/rules/board.js";
import { deal, uniform, walk, walkLength } from "../../web/public/js/rules/shuffle.js";

const ALL_SIZES = SIDES.flatMap((width) => SIDES.map((height) => ({ width, height })));

/** Every board that legal moves reach, found with no parity rule. */
function reachable(size) {
  const found = new Map([[formatBoard(solvedBoard(size)), solvedBoard(size)]]);
  for (const board of found.values()) {
    for (const next of [..."UDLR"].map((move) => applyMove(board, move))) {
      if (next) found.set(formatBoard(next), next);
    }
  }
  return found;
}

function withinOneSlide(board) {
  return isSolved([...slideTo(board, board.tiles.length - 1)].reduce(applyMove, board));
}

function permutations(items) {
  if (!items.length) return [[]];
  return items.flatMap((first) =>
    permutations(items.filter((item) => item !== first)).map((rest) => [first, ...rest]),
  );
}

/** The textbook rule, which shares no code with the dealer's. */
function hasGoalParity({ width, height, tiles, gap }) {
  const order = tiles.filter(Boolean);
  const inversions = order.flatMap((tile, at) => order.slice(at).filter((later) => later < tile));
  const rowsBelowGap = height - 1 - Math.floor(gap / width);
  return (inversions.length + (width % 2 ? 0 : rowsBelowGap)) % 2 === 0;
}

for (const name of ["2x2", "3x2", "2x3", "4x2"]) {
  test(`the solvable ${name} boards are exactly those that moves can reach`, () => {
    const size = parseSize(name);
    const solvable = permutations(solvedBoard(size).tiles)
      .map((tiles) => ({ ...size, tiles, gap: tiles.indexOf(0) }))
      .filter(isSolvable);
    assert.deepEqual(solvable.map(formatBoard).sort(), [...reachable(size).keys()].sort());
  });
}

test("a uniform deal is solvable and more than a slide from solved, at every size", () => {
  for (const board of ALL_SIZES.map(uniform)) {
    assert.ok(hasGoalParity(board) && !withinOneSlide(board), formatBoard(board));
  }
});

test("uniform deals fall evenly on every board that may be dealt, and on no other", () => {
  const size = parseSize("3x2");
  const allowed = [...reachable(size).values()].filter((board) => !withinOneSlide(board));
  const expected = 100;
  const seen = new Map();
  for (let dealt = 0; dealt < allowed.length * expected; dealt++) {
    const text = formatBoard(uniform(size));
    seen.set(text, (seen.get(text) ?? 0) + 1);
  }
  assert.deepEqual([...seen.keys()].sort(), allowed.map(formatBoard).sort());
  const chiSquare = [...seen.values()].reduce((sum, n) => sum + (n - expected) ** 2 / expected, 0);
  // With 355 degrees of freedom, a fair dealer passes this less than once in a billion runs.
  assert.ok(chiSquare < 550, `chi-square is ${chiSquare}`);
});

test("a walk is solvable, never solved and ends with the gap home, at every size", () => {
  for (const board of ALL_SIZES.flatMap((size) => [walk(size, 1), walk(size, 12)])) {
    assert.ok(hasGoalParity(board) && !isSolved(board), formatBoard(board));
    assert.equal(board.gap, board.tiles.length - 1);
  }
});

test("a walk has from 1 to 10000 moves", () => {
  const names = ["walk:1", "walk:10000", "walk:0", "walk:10001", "walk:2.5", "walk:", "uniform"];
  assert.deepEqual(names.map(walkLength), [1, 10_000, null, null, null, null, null]);
  assert.equal(deal(parseSize("16x16"), "walk:10000").gap, 255);
});
