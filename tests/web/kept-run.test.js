import assert from "node:assert/strict";
import { test } from "node:test";
import { packRun, unpackRun } from "../../web/public/js/practice/kept-run.js";
import { readLink } from "../../web/public/js/practice/link.js";
import { dealPlan } from "../../web/public/js/practice/plan.js";
import { Run } from "../../web/public/js/practice/run.js";
import { parseBoard } from "../../web/public/js/rules/board.js";

const LEFT = { pageMs: 4000, dateMs: 1_000_000 };

function pack(plan, moves = "") {
  const run = new Run(plan, dealPlan(plan));
  for (const move of moves) run.play(move, 1000);
  return { run, packed: JSON.parse(JSON.stringify(packRun(run, LEFT))) };
}

test("time away counts, and a clock that was set back takes nothing off", () => {
  const { packed } = pack({ size: "4x4", mode: "single", shuffle: "uniform" }, "UD");
  const timeAt = (dateMs) => unpackRun(packed, { pageMs: 50, dateMs }).timeMs(50);
  assert.deepEqual([1_060_000, 0].map(timeAt), [63_000, 3000]);
});

test("a relay that has not begun comes back whole, with its clock at rest", () => {
  const { run, packed } = pack({ size: "16x16", mode: "relay", shuffle: "uniform" });
  const resumed = unpackRun(packed, { pageMs: 0, dateMs: 2_000_000 });
  assert.deepEqual([resumed.plan, resumed.deals, resumed.phase], [run.plan, run.deals, "ready"]);
});

test("each move keeps its time, and a run its ghost, its memo and its being a retry", () => {
  const ghost = [{ board: "1 2 3/0 5 6/4 7 8", solution: "ULL", at: [0, 5, 9] }];
  const plan = { size: "3x3", mode: "blindfold", shuffle: "pasted" };
  const run = Object.assign(new Run(plan, [parseBoard(ghost[0].board)], 300), {
    ghost,
    isRetry: true,
  });
  run.play("U", 1000.4);
  run.play("L", 1250.9);
  const packed = JSON.parse(JSON.stringify(packRun(run, LEFT)));
  const resumed = unpackRun(packed, { pageMs: 20.7, dateMs: 1_005_000 });
  assert.deepEqual([resumed.boards[0].at, resumed.ghost], [[0, 250], ghost]);
  assert.deepEqual([resumed.memoMs(0), resumed.isRetry, resumed.isBlind], [700, true, true]);
});

test("a run that the first release kept goes on", () => {
  const plan = { size: "3x3", mode: "single", shuffle: "uniform" };
  const kept = {
    plan,
    deals: ["1 2 3/0 5 6/4 7 8"],
    solutions: ["U"],
    excluded: true,
    ms: 40,
    at: 9,
  };
  const run = unpackRun(kept, { pageMs: 0, dateMs: 9 });
  run.play("LL", 60);
  assert.deepEqual([run.phase, run.isHinted, run.boards[0].at], ["solved", true, [0, 100, 100]]);
});

test("a damaged run is dropped", () => {
  const { packed } = pack({ size: "3x3", mode: "single", shuffle: "uniform" });
  const faults = [{ deals: [] }, { deals: ["1 1/2 0"] }, { solutions: ["UUU"] }, { ms: "3" }];
  for (const fault of faults) assert.equal(unpackRun({ ...packed, ...fault }, LEFT), null);
  for (const junk of [null, 7, [], "run"]) assert.equal(unpackRun(junk, LEFT), null);
});

test("each value of a link is either used or explained", () => {
  const read = (query) => readLink(new URLSearchParams(query));
  const values = { size: "5x3", mode: "relay" };
  assert.deepEqual(read("size=5×3&mode=Relay&other=1"), { values, problems: {} });
  const unusable = ["size=", "size=4", "size=3x3x3", "size=17x2", "mode=marathon:1", "numbers=2"];
  for (const query of [...unusable, "shuffle=walk:10001", "picture=photo:abc"]) {
    const { values, problems } = read(query);
    assert.deepEqual([values, Object.keys(problems)], [{}, [query.split("=")[0]]]);
  }
});
