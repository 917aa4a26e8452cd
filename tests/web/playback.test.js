import assert from "node:assert/strict";
import { test } from "node:test";
import { delayMs, Playback } from "../../web/public/js/race/playback.js";
import { RoomState } from "../../web/public/js/race/room-state.js";

const DEAL = "1 2 3/0 5 6/4 7 8";
const DELAY = delayMs(0);
const seats = [0, 1].map((seat) => ({ seat, board: DEAL, move_count: 0, progress: 0 }));
const ROOM = {
  type: "room",
  code: "CODE",
  size: "3x3",
  you: null,
  spectators: 0,
  seats,
  phase: "racing",
  round: 1,
  deal: DEAL,
  elapsed_ms: 0,
  ends_in_ms: null,
};

/** Go is at 1000, and two batches arrive at 1200. */
function watch() {
  const playback = new Playback(new RoomState(ROOM, 1000), 1000);
  const moved = { type: "moved", round: 1, seq: 0 };
  playback.receive({ ...moved, seat: 0, moves: "ULL", at: [20, 30, 180] }, 1200);
  playback.receive({ ...moved, seat: 1, moves: "U", at: [100] }, 1200);
  const roomAt = (ms) => playback.advance(1000 + DELAY + ms).room;
  return {
    playback,
    roomAt,
    countsAt: (ms) =>
      roomAt(ms)
        .seats.map((seat) => seat.move_count)
        .join(),
  };
}

test("batches are played move by move, each at its own time", () => {
  const { countsAt } = watch();
  assert.deepEqual([19, 20, 30, 100, 180].map(countsAt), ["0,0", "1,0", "2,0", "2,1", "3,1"]);
});

test("the result waits for the last move", () => {
  const { playback, roomAt } = watch();
  playback.receive({ type: "result", round: 1, standings: [] }, 1200);
  assert.deepEqual(
    [179, 180].map((ms) => roomAt(ms).phase(0)),
    ["racing", "over"],
  );
});

test("a snapshot skips no move, and may set the seats back for a resend", () => {
  const { playback, countsAt } = watch();
  playback.receive(ROOM, 1200);
  assert.deepEqual([100, 180].map(countsAt), ["2,1", "0,0"]);
  playback.receive({ type: "moved", round: 1, seq: 0, seat: 0, moves: "UL", at: [20, 30] }, 2000);
  assert.equal(countsAt(1000), "2,0");
});

test("a tab that drew nothing for a while catches up in one step", () => {
  assert.equal(watch().countsAt(60_000), "3,1");
});
