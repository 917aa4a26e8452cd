import assert from "node:assert/strict";
import { test } from "node:test";
import { formatPlace, formatTime } from "../../web/public/js/ui/format.js";

test("times are cut like a stopwatch's, never rounded up", () => {
  const times = [-5, 7059, 59_999, 60_000, 3_599_999].map((ms) => formatTime(ms));
  assert.deepEqual(times, ["0.00", "7.05", "59.99", "1:00.00", "59:59.99"]);
  assert.equal(formatTime(61_007, 3), "1:01.007");
});

test("places read as ordinals", () => {
  assert.equal([1, 2, 3, 4, 11, 12, 13].map(formatPlace).join(), "1st,2nd,3rd,4th,11th,12th,13th");
});
