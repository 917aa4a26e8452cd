import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { isSlidySimLink, readSlidySimLink } from "../../web/public/js/formats/slidysim.js";
import { formatBoard } from "../../web/public/js/rules/board.js";
import { BoardError, readBoard, readBoards } from "../../web/public/js/rules/board-text.js";
import { compactMoves, expandMoves } from "../../web/public/js/rules/move-text.js";
import { uniform } from "../../web/public/js/rules/shuffle.js";

const { cases } = JSON.parse(readFileSync(new URL("../vectors/boards.json", import.meta.url)));

const saying = (phrase) => (error) => error instanceof BoardError && error.message.includes(phrase);

function assertRefused(text, phrase) {
  assert.throws(() => readBoard(text), saying(phrase));
}

/** As the paste dialog reads a text. */
async function paste(text) {
  if (!isSlidySimLink(text)) return readBoards(text).map(formatBoard);
  return (await readSlidySimLink(text)).map(({ board }) => board);
}

test("there are board vectors to pass", () => assert.ok(cases.length > 0));

for (const { text, board, boards, error } of cases.filter(({ goal, only }) => !goal && !only)) {
  test(`board vector: ${JSON.stringify(text).slice(0, 200)}`, async () => {
    const fault = boards?.find((entry) => entry.error);
    if (error) await assert.rejects(paste(text), saying(error));
    else if (fault) {
      await assert.rejects(paste(text), saying(`Line ${fault.line}: `));
      await assert.rejects(paste(text), saying(fault.error));
    } else assert.deepEqual(await paste(text), boards ?? [board]);

    if (isSlidySimLink(text) || fault) return;
    if (board) assert.equal(formatBoard(readBoard(text)), board);
    else assertRefused(text, error ?? `There are ${boards.length} boards`);
  });
}

test("a hundred of the largest boards are read back, as lines, as grids and from a link", () => {
  const boards = Array.from({ length: 100 }, () => uniform({ width: 16, height: 16 }));
  const lines = boards.map(formatBoard).join("\n");
  const grids = lines.replaceAll("\n", "\n\n").replaceAll("/", "\n");
  const link = `https://example.org/practice?board=${encodeURIComponent(lines)}`;
  for (const text of [lines, grids, link]) assert.deepEqual(readBoards(text), boards);
});

test("a file of times is named however long it is", () => {
  assertRefused(`{"session1":[${"[[0,1],'D R'],".repeat(50_000)}`, "History imports it");
});

test("the largest board is read back, and a far longer text is refused unread", () => {
  const board = uniform({ width: 16, height: 16 });
  assert.deepEqual(readBoard(formatBoard(board)), board);
  assertRefused("1 ".repeat(100_000), "too long");
});

test("a solution is written with a count for each slide", () => {
  assert.equal(compactMoves(`RRULD${"L".repeat(12)}`), "R2ULDL12");
});

test("counts are spelled out, up to a million moves", () => {
  assert.equal(expandMoves(" R3 u L12 "), `RRRU${"L".repeat(12)}`);
  assert.equal(expandMoves(""), "");
  for (const bad of ["3R", "R0", "X", "R 3", `R${"9".repeat(400)}`, "R999999L2"]) {
    assert.equal(expandMoves(bad), null, bad);
  }
});
