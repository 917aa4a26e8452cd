import assert from "node:assert/strict";
import { test } from "node:test";
import { RoomState } from "../../web/public/js/race/room-state.js";
import { seatIn } from "../../web/public/js/session/seat.js";

const DEAL = "1 2 3/0 5 6/4 7 8";

/** The first seat of a room after one race, with others of these kinds. */
function seat(kinds, { mine, ...fields } = {}) {
  const seats = ["person", ...kinds].map((kind, seat) => ({ seat, player: { kind } }));
  Object.assign(seats[0], mine);
  const usual = { code: "A", kind: "hosted", size: "3x3", capacity: 2, settings: { first_to: 1 } };
  const state = { phase: "over", round: 1, host: 0, you: 0, spectators: 0, series_winner: null };
  return seatIn(new RoomState({ ...usual, ...state, seats, ...fields }, 0), 0);
}

test("a seat's stage follows its own race", () => {
  const racing = { phase: "racing", deal: DEAL };
  assert.equal(seat([], { phase: "countdown" }).stage, "countdown");
  assert.equal(seat([], { ...racing, mine: { board: DEAL } }).stage, "racing");
  assert.equal(seat([], { ...racing, mine: { board: DEAL, outcome: "solved" } }).stage, "finished");
  assert.equal(seat([], racing).stage, "between");
  assert.equal(seat([], { you: null }), null);
});

test("a seat is worth much among people, in a race or series, and before a match", () => {
  const seats = [
    seat(["person"]),
    seat(["person"], { kind: "quick" }),
    seat(["person", "person"], { you: 9, host: 9 }),
    seat([], { spectators: 1 }),
    seat(["bot"], { spectators: 1 }),
    seat(["bot"], { phase: "racing", deal: DEAL, mine: { board: DEAL } }),
    seat(["bot"], { settings: { first_to: 3 } }),
    seat([], { kind: "match", round: 0 }),
  ];
  for (const { worth } of seats) assert.equal(worth, "much");
});

test("a room that waits for a friend is worth a little, and a spent one nothing", () => {
  assert.equal(seat([], { round: 0 }).worth, "little");
  assert.equal(seat(["bot"], { capacity: 4 }).worth, "little");
  assert.equal(seat(["bot"]).worth, "nothing");
  assert.equal(seat([], { kind: "quick" }).worth, "nothing");
});
