import assert from "node:assert/strict";
import { test } from "node:test";
import { Playhead } from "../../web/public/js/replay/playhead.js";
import { Recording } from "../../web/public/js/replay/recording.js";
import { replayScenes } from "../../web/public/js/replay/stored-race.js";
import { Timeline } from "../../web/public/js/replay/timeline.js";
import { applyMove, formatBoard, parseBoard } from "../../web/public/js/rules/board.js";
import { advance, distance } from "../../web/public/js/rules/progress.js";

const race = {
  size: "3x3",
  board: "1 2 3/0 5 6/4 7 8",
  standings: [
    { seat: 3, place: 1, outcome: "solved", time_ms: 320, solution: "ULL", at: [100, 300, 300] },
    { seat: 0, place: 2, outcome: "resigned", time_ms: null, solution: "LR", at: [0, 400] },
  ],
};
const timeline = new Timeline(race);
const counts = (moment) => [0, 1].map((racer) => timeline.count(moment, racer)).join();

function walk(from, direction, racer) {
  const seen = [];
  for (let moment = from; seen.length < 6; seen.push(counts(moment))) {
    moment = timeline.step(moment, direction, racer);
  }
  return seen;
}

test("a time shows the moves made by then, and is held to the race", () => {
  const seen = [-5, 0, 1, 299, 300, Infinity].map((ms) => counts(timeline.at(ms)));
  assert.deepEqual(seen, ["0,0", "0,0", "1,0", "1,1", "1,3", "2,3"]);
});

test("a step is one move either way, also within a slide", () => {
  assert.deepEqual(walk(timeline.start, 1), ["1,0", "1,1", "1,2", "1,3", "2,3", "2,3"]);
  assert.deepEqual(walk(timeline.end, -1), ["1,3", "1,2", "1,1", "1,0", "0,0", "0,0"]);
});

test("steps can follow one racer", () => {
  assert.deepEqual(walk(timeline.start, 1, 1), ["1,1", "1,2", "1,3", "2,3", "2,3", "2,3"]);
  assert.deepEqual(walk(timeline.end, -1, 1), ["1,2", "1,1", "0,0", "0,0", "0,0", "0,0"]);
});

test("a solve shows from its last move, and other outcomes at the end", () => {
  const sceneAt = replayScenes(race, timeline);
  const outcomes = (ms) => sceneAt(timeline.at(ms)).room.seats.map(({ outcome }) => outcome);
  assert.deepEqual(outcomes(400), ["resigned", "solved"]);
  assert.deepEqual(outcomes(300), [null, "solved"]);
  assert.deepEqual(outcomes(299), [null, null]);
});

test("a race with no move has a start and an end", () => {
  const standings = race.standings.map((one) => ({ ...one, time_ms: null, solution: "", at: [] }));
  const playhead = new Playhead(new Timeline({ ...race, standings }));
  playhead.toggle();
  for (const now of [0, 16]) playhead.advance(now);
  assert.deepEqual([playhead.ended, playhead.playing], [true, false]);
});

test("the playhead runs at its speed, holds on pause, and starts again from the end", () => {
  const playhead = new Playhead(timeline);
  const after = (...frames) => {
    for (const now of frames) playhead.advance(now);
    return playhead.moment.ms;
  };
  playhead.toggle();
  assert.equal(after(1000, 1050), 50);
  playhead.shiftSpeed(1);
  assert.equal(after(1100), 150);
  playhead.toggle();
  assert.equal(after(5000), 150);
  playhead.toggle();
  assert.equal(after(9000, 9010), 170);
  assert.deepEqual([after(9400), playhead.playing], [400, false]);
  playhead.toggle();
  assert.equal(after(9500), 0);
});

test("a run of 50,000 moves agrees with the rules wherever it is entered", () => {
  const deal = parseBoard("9 8 7 6 5/4 3 2 1 0/10 11 12 14 13");
  const expected = [{ board: deal, progress: 0 }];
  let [moves, seed] = ["", 1];
  const random = (below) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % below;
  };
  while (moves.length < 50_000) {
    const [move, last] = ["UDLR"[random(4)], expected.at(-1)];
    const board = applyMove(last.board, move);
    if (!board) continue;
    moves += move;
    expected.push({ board, progress: advance(last.progress, distance(deal), board) });
  }
  const run = new Recording(deal, moves);
  const jumps = Array.from({ length: 500 }, () => random(50_001));
  for (const count of [0, 127, 128, 129, 128, 127, 50_000, ...jumps]) {
    assert.equal(formatBoard(run.boardAfter(count)), formatBoard(expected[count].board));
    assert.equal(run.progressAfter(count), expected[count].progress);
  }
});

test("the chart's curve rises only where progress does, and ends at the solve", () => {
  const corners = timeline.progressCurve(1).map(({ x, y }) => `${x}:${y}`);
  assert.equal(corners.join(" "), "0:0 100:0 100:333 300:333 300:666 300:666 300:1000 320:1000");
});
