import assert from "node:assert/strict";
import { test } from "node:test";
import { readCode } from "../../web/public/js/net/room-code.js";

const code = "7GQ2MXK4D";

test("a code or link is read out of the punctuation around it", () => {
  const wrappings = [
    "*.",
    "(*)",
    "*。",
    "「*」",
    "“*”,",
    '"*"',
    "<*>",
    "[*]!",
    "（*）",
    "`*`",
    "_*_",
  ];
  for (const wrapping of wrappings) {
    const read = (text) => readCode(wrapping.replace("*", text));
    assert.deepEqual(read("7gq 2mx-k4d"), { code, watch: false }, wrapping);
    assert.deepEqual(read(`https://a.test/r/${code}`), { code, watch: false }, wrapping);
    assert.deepEqual(read(`https://a.test/r/${code}/watch`), { code, watch: true }, wrapping);
  }
});

test("punctuation does not make up for a missing letter", () => {
  for (const text of ["7GQ2MXK4.", "(7GQ2MXK)", "https://a.test/r/7GQ2MXK4)", "........."]) {
    assert.equal(readCode(text), null, text);
  }
});

test("a tournament's code or link is told from a room's", () => {
  const cup = "7GQ2MXK4D9";
  for (const text of [
    "7gq2m xk4d9",
    `(https://a.test/t/${cup}).`,
    `https://a.test/t/${cup}?lang=en`,
  ]) {
    assert.deepEqual(readCode(text), { code: cup, watch: false }, text);
  }
  assert.equal(readCode(`${cup}9`), null);
});
