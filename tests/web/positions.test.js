import assert from "node:assert/strict";
import { test } from "node:test";
import { frontRunners } from "../../web/public/js/race/positions.js";

function front(progresses, before) {
  const seats = progresses.map((progress, seat) => ({ seat, progress, board: {}, outcome: null }));
  return frontRunners(seats, 3, before).map(({ seat }) => seat);
}

test("front runners keep their spots, and yield only to someone better", () => {
  assert.deepEqual(front([0, 0, 0, 0, 0], []), [0, 1, 2]);
  assert.deepEqual(front([5, 1, 9, 0, 3], [0, 1, 2]), [0, 4, 2]);
  assert.deepEqual(front([5, 3, 9, 0, 3], [0, 4, 2]), [0, 4, 2]);
});
