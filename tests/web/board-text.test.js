import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { formatBoard } from "../../web/public/js/rules/board.js";
import { BoardError, readBoard } from "../../web/public/js/rules/board-text.js";
import { compactMoves } from "../../web/public/js/rules/move-text.js";
import { uniform } from "../../web/public/js/rules/shuffle.js";

const { cases } = JSON.parse(readFileSync(new URL("../vectors/boards.json", import.meta.url)));

function assertRefused(text, phrase) {
  const namesCause = (error) => error instanceof BoardError && error.message.includes(phrase);
  assert.throws(() => readBoard(text), namesCause);
}

test("there are board vectors to pass", () => assert.ok(cases.length > 0));

for (const { text, board, error } of cases) {
  test(`board vector: ${JSON.stringify(text)}`, () => {
    if (error) assertRefused(text, error);
    else assert.equal(formatBoard(readBoard(text)), board);
  });
}

test("the largest board is read back, and a far longer text is refused unread", () => {
  const board = uniform({ width: 16, height: 16 });
  assert.deepEqual(readBoard(formatBoard(board)), board);
  assertRefused("1 ".repeat(100_000), "too long");
});

test("a solution is written with a count for each slide", () => {
  assert.equal(compactMoves(`RRULD${"L".repeat(12)}`), "R2ULDL12");
});
