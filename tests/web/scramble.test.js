import assert from "node:assert/strict";
import { test } from "node:test";
import { readScramble, writeScramble } from "../../web/public/js/formats/scramble.js";
import { formatBoard } from "../../web/public/js/rules/board.js";

const read = (text, side) => formatBoard(readScramble(text, side));

test("a scramble names the travel of the tile or of the gap, in letters or arrows", () => {
  for (const text of ["D2 R3 U L", "U2 L3 D R", "￬2 ￫3 ￪ ￩", "D D R R R U L "]) {
    assert.equal(read(text), "1 2 3 4/9 5 6 7/10 0 11 8/13 14 15 12", text);
  }
});

test("a stated side wins over the smallest square", () => {
  assert.equal(read("R"), "1 2 3/4 5 6/7 0 8");
  assert.equal(read("R", 4), "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15");
  assert.equal(readScramble("D2 R3 U L", 3), null);
});

test("a cube's scramble, a solution and moves off the board are no scramble", () => {
  for (const text of ["", "R U' F2", "DRU2L2", "D L", "R0 D", "R9 R9"]) {
    assert.equal(readScramble(text), null, text);
  }
});

test("a solution is written backwards, with counts of one digit", () => {
  assert.equal(writeScramble("RDLLLUU"), "D2 R3 U L");
  assert.equal(writeScramble(`U${"L".repeat(10)}`), "R9 R D");
  assert.equal(writeScramble(""), "");
});
