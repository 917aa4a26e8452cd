import assert from "node:assert/strict";
import { test } from "node:test";
import { Director } from "../../web/public/js/race/director.js";

function room(code, { kind = "person", phase = "racing", moves = 1, ...rest } = {}) {
  const seats = [moves, 0].map((move_count) => ({ player: { kind }, move_count }));
  return { code, kind: "hosted", host: kind === "bot" ? null : 0, round: 1, phase, seats, ...rest };
}
const watched = (wire) => ({ ...wire, phase: () => wire.phase });

test("the TV stays with an exhibition between its races, and leaves it for people", () => {
  const director = new Director();
  const idlePeople = room("IDLE", { phase: "waiting" });
  for (const phase of ["waiting", "racing", "over", "countdown"]) {
    const bots = room("BOTS", { kind: "bot", phase });
    assert.equal(director.chooseAmong([idlePeople, bots], watched(bots), 0), "BOTS");
  }
  const rooms = [room("BOTS", { kind: "bot" }), room("LIVE", { phase: "countdown" })];
  assert.equal(director.chooseAmong(rooms, watched(rooms[0]), 0), "LIVE");
});

test("a still race gives way to another, the exhibition or nothing, until someone moves", () => {
  const still = room("STILL");
  const rivals = [
    (moves) => [room("NEXT", { moves })],
    () => [room("BOTS", { kind: "bot" })],
    () => [],
  ];
  for (const others of rivals) {
    const director = new Director();
    const next = others(1)[0]?.code ?? null;
    assert.equal(director.chooseAmong([still, ...others(1)], null, 0), "STILL");
    assert.equal(director.chooseAmong([still, ...others(2)], watched(still), 14_999), "STILL");
    assert.equal(director.chooseAmong([still, ...others(3)], watched(still), 15_000), next);
    assert.equal(director.chooseAmong([still, ...others(4)], null, 16_000), next);
    assert.equal(director.chooseAmong([room("STILL", { moves: 2 })], null, 17_000), "STILL");
  }
});

test("a race in which nobody has ever moved is not tuned in to late", () => {
  const rooms = [room("STILL", { moves: 0, elapsed_ms: 20_000 })];
  assert.equal(new Director().chooseAmong(rooms, null, 0), null);
});

test("a lively race is never cut, and its result stays for a moment", () => {
  const director = new Director();
  director.chooseAmong([room("A")], null, 0);
  const choose = (fields, now) =>
    director.chooseAmong([room("B")], watched(room("A", fields)), now);
  assert.equal(choose({ moves: 2 }, 10_000), "A");
  assert.equal(choose({ phase: "over" }, 11_000), "A");
  assert.equal(choose({ phase: "over" }, 15_000), "B");
});
