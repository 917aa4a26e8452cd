import assert from "node:assert/strict";
import { test } from "node:test";
import { BusySpell, PACES } from "../../web/public/js/race/busy-spell.js";

const room = (phase, round = 1, code = "ROOM") => ({ code, round, phase: () => phase });

/** The whole seconds, of the first 40, at which the page is busy, as "3-7 9-12". */
function busySeconds(pace, roomsBySecond) {
  const spell = new BusySpell(pace);
  let marks = "";
  for (let second = 0; second < 40; second++) {
    if (second in roomsBySecond) spell.follow(roomsBySecond[second], second * 1000);
    marks += spell.covers(second * 1000) ? "x" : " ";
  }
  const runs = [...marks.matchAll(/x+/g)];
  return runs.map(({ 0: run, index }) => `${index}-${index + run.length - 1}`).join(" ");
}

const RACE = {
  0: room("waiting", 0),
  2: room("countdown"),
  5: room("inspection"),
  7: room("racing"),
  10: room("over"),
};
const REMATCH_AT_ONCE = { ...RACE, 11: room("countdown", 2), 14: room("racing", 2) };

test("a room is busy from the countdown until its result has been up for 10 s", () => {
  assert.equal(busySeconds(PACES.room, { ...RACE, 15: room("over") }), "2-19");
  assert.equal(busySeconds(PACES.room, REMATCH_AT_ONCE), "2-39");
});

test("an old result, or a room that has gone, keeps no page busy", () => {
  assert.equal(busySeconds(PACES.room, { 0: room("over") }), "");
  assert.equal(busySeconds(PACES.room, { 0: room("racing"), 5: null }), "0-4");
});

test("an overlay is idle in a countdown only if it has had no other break", () => {
  assert.equal(busySeconds(PACES.overlay, REMATCH_AT_ONCE), "2-10 14-39");
  assert.equal(busySeconds(PACES.overlay, { ...RACE, 30: room("countdown", 2) }), "2-19 30-39");
});

test("the TV is idle after each race, also when it cuts straight to another", () => {
  const other = room("racing", 1, "NEXT");
  assert.equal(busySeconds(PACES.tv, { ...RACE, 14: other }), "2-10 14-39");
  assert.equal(busySeconds(PACES.tv, { 0: room("racing"), 10: other }), "0-9 13-39");
});
