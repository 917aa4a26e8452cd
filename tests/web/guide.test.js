import assert from "node:assert/strict";
import { test } from "node:test";
import { Guide } from "../../web/public/js/practice/guide.js";
import { Attempt } from "../../web/public/js/rules/attempt.js";
import { parseBoard } from "../../web/public/js/rules/board.js";

test("a guide follows the player, is lost at a slip, and is back once that is undone", () => {
  const deal = parseBoard("1 2 3/0 5 6/4 7 8");
  const attempt = new Attempt(deal);
  const guide = new Guide(attempt, 0, "ULL");
  const hints = ["", "U", "L", "D", "U", "L"].map((move) => {
    attempt.play(move, 0);
    return guide.nextMove(attempt);
  });
  assert.deepEqual(hints, ["U", "L", "L", null, "L", null]);
  assert.equal(guide.nextMove(new Attempt(deal)), null);
});
