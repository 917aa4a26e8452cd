import assert from "node:assert/strict";
import { test } from "node:test";
import { RivalPlayback, rivalDelayMs } from "../../web/public/js/race/rival-playback.js";
import { RoomState } from "../../web/public/js/race/room-state.js";
import { formatBoard } from "../../web/public/js/rules/board.js";

/** The deal, and the board after each move of ULL. */
const BOARDS = ["1 2 3/0 5 6/4 7 8", "1 2 3/4 5 6/0 7 8", "1 2 3/4 5 6/7 0 8", "1 2 3/4 5 6/7 8 0"];
const DELAY = rivalDelayMs(16);

/** A race seen from seat 0, in which seat 1 moves. Go is at 0. */
function race(connected, seatCount = connected) {
  const seats = Array.from({ length: seatCount }, (_, seat) => ({
    seat,
    board: BOARDS[0],
    connected: seat < connected,
    move_count: 0,
    progress: 0,
  }));
  const clock = { phase: "racing", round: 1, elapsed_ms: 0, ends_in_ms: null };
  const room = new RoomState(
    { ...clock, code: "CODE", size: "3x3", you: 0, deal: BOARDS[0], seats },
    0,
  );
  const playback = new RivalPlayback();
  function hear(message, now) {
    room.apply({ round: 1, ...message }, now);
    playback.receive({ round: 1, ...message }, room, now);
  }
  return {
    room,
    hear,
    moved: (seq, moves, at, now) => hear({ type: "moved", seat: 1, seq, moves, at }, now),
    /** How many of the rival's moves are on show. */
    shownAt: (now) =>
      BOARDS.indexOf(formatBoard(playback.boardsAt(now).get(1) ?? room.seats[1].board)),
  };
}

test("merged moves are shown at their own rhythm, while the room has them at once", () => {
  const { room, moved, shownAt } = race(16);
  moved(0, "ULL", [1000, 1010, 1060], 1060);
  assert.equal(room.seats[1].move_count, 3);
  const times = [999, 1000, 1009, 1010, 1059, 1060].map((ms) => ms + DELAY);
  assert.deepEqual(times.map(shownAt), [0, 1, 1, 2, 2, 3]);
});

test("the rhythm holds across ticks, however far away the rival is", () => {
  for (const tripMs of [0, 400]) {
    const { moved, shownAt } = race(16);
    moved(0, "U", [1000], 1000 + tripMs);
    moved(1, "LL", [1005, 1030], 1064 + tripMs);
    const times = [999, 1000, 1005, 1029, 1030].map((ms) => ms + tripMs + DELAY);
    assert.deepEqual(times.map(shownAt), [0, 1, 2, 2, 3]);
  }
});

test("a duel is immediate, also when the other seats are empty of people", () => {
  for (const { moved, shownAt } of [race(2), race(2, 16)]) {
    moved(0, "UL", [1000, 1010], 1010);
    assert.equal(shownAt(1010), 2);
  }
});

test("a late move shows at once, and one timed in the future waits only for the delay", () => {
  const { moved, shownAt } = race(16);
  moved(0, "U", [1000], 1000);
  moved(1, "L", [1100], 3000);
  assert.equal(shownAt(3000), 2);
  moved(2, "L", [60_000], 3100);
  assert.deepEqual([3100, 3100 + DELAY].map(shownAt), [2, 3]);
});

test("a finish, a result and a snapshot wait for no move", () => {
  const ends = [{ type: "finished", seat: 1 }, { type: "result", standings: [] }, { type: "room" }];
  for (const end of ends) {
    const { hear, moved, shownAt } = race(16);
    moved(0, "ULL", [1000, 1010, 1060], 1060);
    hear(end, 1060);
    assert.equal(shownAt(1060), 3);
  }
});

test("moves that the room did not take are not shown", () => {
  const { moved, shownAt } = race(16);
  moved(1, "LL", [1000, 1010], 1010);
  assert.equal(shownAt(1010), 0);
});
