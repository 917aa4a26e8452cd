import assert from "node:assert/strict";
import { test } from "node:test";
import { rollingAverages, summarise } from "../../web/public/js/practice/averages.js";
import { toCsv } from "../../web/public/js/practice/csv.js";
import { MAX_SOLVES_PER_SIZE, SolveHistory } from "../../web/public/js/practice/history.js";
import { DEFAULT_PLAN, dealPlan, readPlan } from "../../web/public/js/practice/plan.js";
import { Run } from "../../web/public/js/practice/run.js";
import { parseBoard, sizeText } from "../../web/public/js/rules/board.js";

const KEY = "practice.history.4x4";
const solve = (ms, more) => ({ at: 0, ms, moves: 50, mode: "single", shuffle: "uniform", ...more });

function historyOf(stored) {
  const store = new Map([[KEY, stored]]);
  return { store, history: new SolveHistory(store) };
}

test("a relay shrinks to 2x2, and a marathon repeats its size", () => {
  const sizes = (size, mode) => dealPlan({ size, mode, shuffle: "uniform" }).map(sizeText);
  assert.deepEqual(sizes("4x4", "relay"), ["4x4", "3x3", "2x2"]);
  assert.deepEqual(sizes("5x3", "relay"), ["5x3", "4x2", "3x2", "2x2"]);
  assert.deepEqual(sizes("3x2", "marathon:3"), ["3x2", "3x2", "3x2"]);
});

test("a plan keeps its sound fields and drops the rest", () => {
  for (const source of [null, 7, [], { size: "17x2", mode: "marathon:101", shuffle: "pasted" }]) {
    assert.deepEqual(readPlan(source), DEFAULT_PLAN);
  }
  assert.deepEqual(readPlan({ size: "5x3", mode: 1 }), { ...DEFAULT_PLAN, size: "5x3" });
});

test("one clock runs from the first legal move to the last solving one", () => {
  const run = new Run(DEFAULT_PLAN, ["1 2 3/0 4 5", "1 2 3/4 0 5"].map(parseBoard));
  run.play("R", 500);
  assert.deepEqual([run.phase, run.timeMs(900)], ["ready", 0]);
  run.play("L", 1000);
  run.play("LL", 1200);
  assert.deepEqual([run.phase, run.index, run.timeMs(1300)], ["running", 1, 300]);
  run.play("L", 1750);
  run.play("R", 2000);
  assert.deepEqual([run.phase, run.timeMs(9000), run.solutions], ["solved", 750, ["LL", "L"]]);
  run.excluded = true;
  assert.deepEqual(run.toSolve(0), solve(750, { moves: 3, excluded: true }));
});

test("an average drops one best and one worst of the latest times", () => {
  assert.deepEqual(summarise([]), { best: null, ao5: null, ao12: null });
  assert.deepEqual(summarise([1, 900, 20, 20, 1000, 100]), { best: 1, ao5: 340, ao12: null });
  assert.equal(summarise([5, 9999, ...Array(10).fill(70)]).ao12, 70);
  assert.deepEqual(rollingAverages([1, 2, 3, 4, 5, 6], 5), [null, null, null, null, 3, 4]);
});

test("times of other shuffles and modes, and excluded ones, stay out of a plan's", () => {
  const { history } = historyOf(null);
  const others = [
    { shuffle: "walk:20" },
    { shuffle: "pasted" },
    { mode: "relay" },
    { excluded: true },
  ];
  for (const other of others) history.add("4x4", solve(1, other));
  history.add("3x3", solve(2));
  history.add("4x4", solve(9000));
  assert.deepEqual(history.times(DEFAULT_PLAN), [9000]);
  assert.deepEqual(history.times({ ...DEFAULT_PLAN, shuffle: "pasted" }), []);
  assert.equal(history.plans().length, 5);
});

test("a version 1 history opens, with its damaged entries skipped and unknown fields kept", () => {
  const kept = { at: 1, ms: 8412, moves: 71, mode: "single", shuffle: "uniform", note: "later" };
  const damaged = [null, solve("1"), solve(-1), solve(1, { at: 9e15 }), solve(1, { mode: "=1,2" })];
  const { store, history } = historyOf({ version: 1, solves: [...damaged, kept] });
  history.add("4x4", solve(7));
  assert.deepEqual(store.get(KEY), { version: 1, solves: [kept, solve(7)] });
});

test("a history from a later release is never overwritten", () => {
  const { store, history } = historyOf({ version: 2, runs: [1] });
  history.add("4x4", solve(7));
  assert.deepEqual(store.get(KEY), { version: 2, runs: [1] });
});

test("a full history drops its oldest solve, but never a best", () => {
  const solves = Array.from({ length: MAX_SOLVES_PER_SIZE }, (_, index) => solve(100 + index));
  const { history } = historyOf({ version: 1, solves });
  history.add("4x4", solve(9999));
  const times = history.times(DEFAULT_PLAN);
  assert.deepEqual([times.length, times[0], times[1], times.at(-1)], [2000, 100, 102, 9999]);
});

test("the CSV has a row a solve", () => {
  assert.deepEqual(toCsv("4x4", [solve(12_500), solve(0, { shuffle: "pasted" })]).split("\r\n"), [
    "date,size,mode,shuffle,seconds,moves,tps,counted",
    "1970-01-01T00:00:00.000Z,4x4,single,uniform,12.500,50,4.000,true",
    "1970-01-01T00:00:00.000Z,4x4,single,pasted,0.000,50,,false",
    "",
  ]);
});
