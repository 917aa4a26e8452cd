import assert from "node:assert/strict";
import { test } from "node:test";
import { RoomState } from "../../web/public/js/race/room-state.js";
import { formatBoard } from "../../web/public/js/rules/board.js";

const DEAL = "1 2 3/4 5 6/0 7 8";

function snapshot(changes) {
  const seat = { connected: true, board: DEAL, move_count: 0, progress: 0, outcome: null };
  const seats = [0, 1].map((number) => ({ ...seat, seat: number }));
  const race = { phase: "racing", round: 1, deal: DEAL, elapsed_ms: 400, ends_in_ms: null };
  return { code: "CODE", size: "3x3", you: 0, seats, ...race, ...changes };
}

test("a rival's moves change their board, count and progress", () => {
  const room = new RoomState(snapshot(), 1000);
  assert.ok(room.apply({ type: "moved", round: 1, seat: 1, seq: 0, moves: "LR" }, 1000));
  const { board, move_count, progress } = room.seats[1];
  assert.deepEqual([formatBoard(board), move_count, progress], [DEAL, 2, 500]);
});

test("moves that leave a hole call for a new snapshot", () => {
  const room = new RoomState(snapshot(), 1000);
  assert.equal(room.apply({ type: "moved", round: 1, seat: 1, seq: 3, moves: "L" }, 1000), false);
});

test("a late snapshot does not move the clock, and a new round does", () => {
  const first = new RoomState(snapshot(), 1000);
  assert.equal(new RoomState(snapshot(), 1090, first).goAt, 600);
  assert.equal(new RoomState(snapshot({ round: 2 }), 9000, first).goAt, 8600);
});

test("a countdown clears the last race, and inspection ends by the clock", () => {
  const room = new RoomState(snapshot(), 1000);
  room.apply({ type: "countdown", round: 2, ms: 3000 }, 2000);
  assert.deepEqual([room.deal, room.mine.board, room.endsAt], [null, null, 5000]);
  room.apply({ type: "deal", round: 2, board: DEAL, go_in_ms: 500 }, 5000);
  assert.deepEqual([room.phase(5499), room.phase(5500)], ["inspection", "racing"]);
});
