import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync, inflateSync } from "node:zlib";
import {
  isSlidySimLink,
  readSlidySimLink,
  slidySimLink,
} from "../../web/public/js/formats/slidysim.js";
import { BoardError } from "../../web/public/js/rules/board-text.js";

const BOARD = "1 2 3/0 5 6/4 7 8";
const SOLVE = { board: BOARD, solution: "ULL", at: [0, 300, 500] };

const pack = (text) => deflateSync(text).toString("base64");
const link = (items) => `https://example.org/?r=${encodeURIComponent(pack(JSON.stringify(items)))}`;
const long = (solves) => link([{}, pack(solves), {}, 6000, 3, 3, "<img>", -1, "alpha", false]);
const timesOf = async (text) => (await readSlidySimLink(text)).map(({ at }) => at);

function assertRefused(text, phrase) {
  const namesCause = (error) => error instanceof BoardError && error.message.includes(phrase);
  return assert.rejects(readSlidySimLink(text), namesCause);
}

test("both forms give the solve, and nothing else", async () => {
  assert.deepEqual(await readSlidySimLink(link(["UL2", 6000, BOARD, SOLVE.at])), [SOLVE]);
  assert.deepEqual(await readSlidySimLink(long("UL2;0.500;3;6.000;-1.000;[0,300,500]")), [SOLVE]);
});

test("moves with no times are spaced by the TPS", async () => {
  for (const text of [link(["UL2", 4000, BOARD, -1]), long("UL2;0.750;3;4.000;-1.000;[0]")]) {
    assert.deepEqual(await timesOf(text), [[250, 500, 750]]);
  }
  assert.deepEqual(await timesOf(link(["UL2", null, BOARD])), [[200, 400, 600]]);
});

test("each of several solves is timed from its own start", async () => {
  const timed = (times) => timesOf(long(`UL2,L2;0.5,0.2;3,2;6,10;-1,-1;[0,300,500;${times}]`));
  assert.deepEqual((await timed("0,200"))[1], [0, 200]);
  assert.deepEqual((await timed("600,700"))[1], [100, 200]);
});

test("times that fall, or are not one for each move, are refused", async () => {
  for (const times of [
    [0, 300],
    [0, 300, 200],
    [-1, 0, 1],
    [0, 1, "2"],
    [0, 1, 1e300],
  ]) {
    await assertRefused(link(["UL2", 6000, BOARD, times]), "do not match its moves");
  }
});

test("what a link unpacks to is bounded", async () => {
  await assertRefused(link(["L", 1, BOARD, -1, " ".repeat(50_000_000)]), "too much");
  await assertRefused(link(["LR".repeat(130_000), 1, BOARD, -1]), "too much");
  await assertRefused(long("L,".repeat(2000)), "too much");
});

test("a link is known by its parameter, and is not mixed with other boards", async () => {
  assert.ok(isSlidySimLink(`Look: ${long("L")}`));
  for (const text of [BOARD, "/practice?board=1,2/0,3&r=1", `# ${long("L")}\n${BOARD}`]) {
    assert.equal(isSlidySimLink(text), false, text);
  }
  await assertRefused(`${long("L")}\n${BOARD}`, "by itself");
});

test("a link is written in the short form, timed from the first move", async () => {
  const written = await slidySimLink({ ...SOLVE, at: [900, 1200, 1400] });
  assert.match(written, /^https:\/\/slidysim\.github\.io\/replay\?r=[\w%]+$/);
  const packed = Buffer.from(new URL(written).searchParams.get("r"), "base64");
  assert.deepEqual(JSON.parse(inflateSync(packed)), ["UL2", 6000, BOARD, [0, 300, 500]]);
  assert.deepEqual(await readSlidySimLink(written), [SOLVE]);
});
