import assert from "node:assert/strict";
import { test } from "node:test";
import { cellAt, sweep } from "../../web/public/js/board/input/sweep.js";
import { applyMove, locate, solvedBoard } from "../../web/public/js/rules/board.js";

const SIZE = { width: 7, height: 5 };

function middle(cell) {
  const { x, y } = locate(SIZE, cell);
  return { x: x + 0.5, y: y + 0.5 };
}

test("a sweep between any two cells brings the gap along by a shortest way", () => {
  const cells = solvedBoard(SIZE).tiles;
  for (const gap of cells) {
    for (const target of cells) {
      const [board, from, to] = [{ ...solvedBoard(SIZE), gap }, middle(gap), middle(target)];
      const moves = sweep(board, [from, to]);
      assert.equal([...moves].reduce(applyMove, board).gap, cellAt(SIZE, to));
      assert.equal(moves.length, Math.abs(to.x - from.x) + Math.abs(to.y - from.y));
    }
  }
});

test("a pointer that stays in its cell, or out of line with the gap, moves nothing", () => {
  const board = solvedBoard(SIZE);
  assert.equal(sweep(board, [middle(6), { x: 6.9, y: 0.1 }]), "");
  assert.equal(sweep(board, [middle(0), middle(17), { x: -3, y: -3 }]), "");
  assert.equal(sweep(board, [middle(0), { x: Infinity, y: Number.NaN }]), "");
});
