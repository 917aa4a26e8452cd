import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  DNF,
  Figures,
  LENGTHS,
  rollingAverages,
  Series,
} from "../../web/public/js/practice/averages.js";
import { readFirstHistory } from "../../web/public/js/practice/first-history.js";
import { Listing } from "../../web/public/js/practice/listing.js";
import { DEFAULT_PLAN, dealPlan, pastedPlan, readPlan } from "../../web/public/js/practice/plan.js";
import { packSolve, unpackSolve } from "../../web/public/js/practice/replay-link.js";
import { Run } from "../../web/public/js/practice/run.js";
import { formatBoard, parseBoard, sizeText } from "../../web/public/js/rules/board.js";
import { BoardError } from "../../web/public/js/rules/board-text.js";
import { splitsOf } from "../../web/public/js/rules/splits.js";

const BOARD = "1 2 3/0 5 6/4 7 8";
const solve = (time_ms, more) => ({
  ...DEFAULT_PLAN,
  session: "main",
  ended_at: 0,
  time_ms,
  move_count: 50,
  ...more,
});
const runOf = (mode, dealtAt) => new Run({ ...DEFAULT_PLAN, mode }, [parseBoard(BOARD)], dealtAt);

function seriesOf(scores) {
  const series = new Series();
  for (const score of scores) series.add(score);
  return series;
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
  assert.deepEqual([run.phase, run.timeMs(9000)], ["solved", 750]);
  run.isHinted = true;
  const entry = run.toEntry("main", 0);
  assert.deepEqual(entry.solve, solve(750, { move_count: 3, excluded: true }));
  assert.deepEqual(entry.boards, [
    { board: "1 2 3/0 4 5", solution: "LL", at: [0, 200] },
    { board: "1 2 3/4 0 5", solution: "L", at: [750] },
  ]);
});

test("pasted boards are a relay if their sizes are one, and else a marathon", () => {
  const modeOf = (boards, wanted) => pastedPlan(boards.map(parseBoard), wanted).mode;
  assert.equal(modeOf([BOARD, "1 2/0 3"], "fewest"), "relay");
  assert.equal(modeOf([BOARD, BOARD, "1 2/0 3"]), "marathon:3");
  assert.deepEqual([modeOf([BOARD], "fewest"), modeOf([BOARD], "relay")], ["fewest", "single"]);
});

test("only a run that has begun can be given up, and its clock then stops", () => {
  const run = runOf("single");
  run.giveUp(50);
  run.play("U", 100);
  run.giveUp(900);
  assert.deepEqual([run.play("LL", 950), run.phase, run.timeMs(5000)], [0, "dnf", 800]);
  assert.deepEqual(run.toEntry("main", 0).solve, solve(800, { move_count: 1, dnf: true }));
});

test("a blindfold hides the tiles from the first move, and keeps the time to memorise", () => {
  const run = runOf("blindfold", 1000);
  assert.deepEqual([run.isBlind, run.memoMs(1700)], [false, 700]);
  run.play("U", 5000);
  assert.equal(run.isBlind, true);
  run.play("LL", 5600);
  const { memo_ms, time_ms } = run.toEntry("main", 0).solve;
  assert.deepEqual([run.isBlind, memo_ms, time_ms], [false, 4000, 600]);
});

test("a move is taken back only in fewest moves, and only before the solve", () => {
  const [fewest, single] = [runOf("fewest"), runOf("single")];
  for (const run of [fewest, single]) run.play("LL", 0);
  assert.deepEqual([single.undo(), single.moveCount], [false, 2]);
  assert.deepEqual([fewest.undo(), fewest.undo(), fewest.undo()], [true, true, false]);
  assert.deepEqual([formatBoard(fewest.attempt.board), fewest.phase], [BOARD, "running"]);
  fewest.play("ULL", 70);
  assert.equal(fewest.undo(), false);
  assert.deepEqual(fewest.boards, [{ board: BOARD, solution: "ULL", at: [70, 70, 70] }]);
});

test("an average drops one best and one worst of the latest times", () => {
  assert.deepEqual(seriesOf([]).best, [null, null, null, null, null]);
  const { best, current } = seriesOf([1, 900, 20, 20, 1000, 100]);
  assert.deepEqual([best[0], current], [1, [100, 340, null, null, null]]);
  assert.equal(seriesOf([5, 9999, ...Array(10).fill(70)]).current[2], 70);
  assert.deepEqual(rollingAverages([1, 2, 3, 4, 5, 6], 5), [null, null, null, null, 3, 4]);
  // Only one is dropped at each end, however long the average.
  assert.equal(seriesOf([0, 0, 500, 500, ...Array(96).fill(10)]).current[4], 1460 / 98);
});

test("one DNF is an average's worst, and two make it a DNF that is no best", () => {
  assert.equal(seriesOf([10, DNF, 20, 30, 40]).current[1], 30);
  const { current, best } = seriesOf([10, DNF, 20, 30, DNF]);
  assert.deepEqual([current[0], current[1], best[0], best[1]], [DNF, DNF, 10, null]);
});

test("every current and best figure is the one that sorting each window gives", () => {
  let seed = 21;
  const random = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % 1000;
  };
  const scores = Array.from({ length: 400 }, () => (random() < 15 ? DNF : random()));
  const { current, best } = seriesOf(scores);
  for (const [index, length] of LENGTHS.entries()) {
    const figures = scores.slice(length - 1).map((_, start) => {
      const sorted = scores.slice(start, start + length).sort((a, b) => a - b || 0);
      const kept = length === 1 ? sorted : sorted.slice(1, -1);
      return kept.reduce((sum, score) => sum + score) / kept.length;
    });
    assert.deepEqual([current[index], best[index]], [figures.at(-1), Math.min(...figures)]);
  }
});

test("each metric has its own bests, and a solve that does not count moves none", () => {
  const figures = new Figures();
  const beaten = (...solveOf) => {
    figures.add(solve(...solveOf));
    return figures.beaten.map(({ metric, length }) => `${metric} ${length}`);
  };
  assert.deepEqual(beaten(10_000), []);
  assert.deepEqual(beaten(1, { excluded: true }), []);
  assert.deepEqual(beaten(1, { shuffle: "pasted" }), []);
  assert.deepEqual(beaten(1, { dnf: true }), []);
  assert.deepEqual(beaten(10_000), []);
  assert.deepEqual(beaten(11_000, { move_count: 110 }), ["tps 1"]);
  assert.deepEqual(beaten(9000, { move_count: 40 }), ["time 1", "moves 1"]);
  assert.deepEqual(beaten(8000, { move_count: null }), ["time 1", "time 5"]);
  const { time, moves, tps } = figures;
  assert.deepEqual([time.best[0], moves.current[0], tps.best[0]], [8000, 40, -10]);
});

test("a listing follows changes that come while it is read, in slices, or out of order", async () => {
  const entry = (at) => ({ id: `${at}`, solve: solve(1000 + at, { ended_at: at }) });
  const stored = Array.from({ length: 5000 }, (_, index) => entry(10 + index));
  const library = {
    async *solves() {
      yield* [stored.slice(0, 7), stored.slice(7)];
    },
  };
  let changed;
  const listing = new Listing(library, ["main", "4x4", "single", "uniform"], () => changed());
  const until = (condition) =>
    new Promise((resolve) => {
      changed = () => condition() && resolve();
    });
  const elsewhere = { id: "x", solve: solve(1, { session: "other" }) };
  listing.update([{ id: "10" }, entry(9000), stored[1], elsewhere]);
  await until(() => listing.isReady);
  const state = () => [
    listing.entries.length,
    listing.figures.time.best[0],
    listing.entries.at(-1).id,
  ];
  assert.deepEqual(state(), [5000, 1011, "9000"]);

  listing.update([entry(9001)]);
  assert.deepEqual(state(), [5001, 1011, "9001"]);
  for (const change of [entry(5), entry(9003), { id: "9003" }, entry(9002)])
    listing.update([change]);
  await until(() => listing.entries.at(-1).id === "9002");
  assert.deepEqual(state(), [5003, 1005, "9002"]);
});

test("the first release's history is read whole, but for its damaged solves", () => {
  const old = (ms, more) => ({ at: 0, ms, moves: 50, mode: "single", shuffle: "uniform", ...more });
  const damaged = [null, old("1"), old(-1), old(1, { at: 9e15 }), old(1, { mode: "=1,2" })];
  const solves = [...damaged, old(7), old(7), old(8, { excluded: true })];
  const store = new Map([
    ["practice.history.4x4", { version: 1, solves }],
    ["practice.history.3x3", { version: 2, solves }],
  ]);
  const [{ key, entries }, ...others] = readFirstHistory(store);
  assert.deepEqual([key, others], ["practice.history.4x4", []]);
  assert.deepEqual(
    entries.map((entry) => entry.solve),
    [solve(7), solve(7), solve(8, { excluded: true })],
  );
  assert.equal(new Set(entries.map(({ id }) => id)).size, 3);
});

test("a solve's link has a fixed form, and keeps every board, move and time", () => {
  const boards = [
    { board: BOARD, solution: "ULL", at: [0, 300, 300] },
    { board: "1 2/0 3", solution: "L", at: [90_000_000] },
  ];
  const packed = "3x3.BCDAFGEHI.AylBC.3~2x2.BCAD.yqpq3K.1";
  assert.equal(packSolve(boards), packed);
  for (const text of [packed, `#${packed}).`, packed.replace("~", "%7E")]) {
    assert.deepEqual(unpackSolve(text), boards);
  }
  const large = { board: formatBoard(dealPlan({ size: "16x16", shuffle: "uniform" })[0]) };
  assert.deepEqual(
    unpackSolve(packSolve([{ ...large, solution: "", at: [] }]))[0].board,
    large.board,
  );
});

test("a link that is cut short or changed is refused", () => {
  const packed = "3x3.BCDAFGEHI.AylBC.3";
  const cut = Array.from(packed, (_, length) => packed.slice(0, length));
  const changed = [".DylBC.3", `.A${"_".repeat(300)}BC.3`, ".AylBC.4"].map(
    (moves) => `3x3.BCDAFGEHI${moves}`,
  );
  const boards = ["3x3.BCDAFGEIH..0", "3x3.BCDEFGHIA..0", "0x0.B..0", "99x99.BCD..0"];
  for (const text of [...cut, ...changed, ...boards]) {
    assert.throws(() => unpackSolve(text), BoardError, text);
  }
});

const { cases } = JSON.parse(readFileSync(new URL("../vectors/splits.json", import.meta.url)));
for (const { name, board, moves, splits } of cases) {
  test(`split vector: ${name}`, () => {
    const at = Array.from(moves, (_, n) => 100 * n + 30 * (n % 3));
    assert.deepEqual(splitsOf(parseBoard(board), moves, at), splits);
  });
}
