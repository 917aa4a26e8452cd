import assert from "node:assert/strict";
import { test } from "node:test";
import { absenceFrom } from "../../web/public/js/tournament/absence.js";
import { nextText, roundName, statusText } from "../../web/public/js/tournament/wording.js";

const NOW = 1_000_000;
const BO = { id: "B", name: "Bo", kind: "person" };
const RUNNING = {
  format: "heats",
  phase: "running",
  round: 1,
  rounds: 5,
  in_round: false,
  bracket_from: null,
  paused: false,
  next_at: null,
  ends_at: null,
};
const plain = (text) => text.replace(/[\u2066-\u2069]/g, "");

test("a knockout's rounds are named from the final back, after its qualifiers", () => {
  const open = { format: "knockout", bracket_from: 3, rounds: 6 };
  assert.deepEqual(
    [1, 2, 3, 4, 5, 6].map((round) => roundName(open, round)),
    [
      "Qualifier 1 of 2",
      "Qualifier 2 of 2",
      "Round of 16",
      "Quarter-finals",
      "Semi-finals",
      "Final",
    ],
  );
  assert.equal(roundName({ ...open, rounds: null }, 3), "Bracket");
});

test("the status says what is next and when, by the server's clock", () => {
  for (const [news, text] of [
    [{ phase: "open" }, "Entries open"],
    [{ phase: "open", next_at: NOW + 67_000 }, "Starts in 1:07"],
    [{ phase: "open", next_at: NOW - 1 }, "Waiting for entrants"],
    [{ in_round: true }, "Round 1 of 5"],
    [{ next_at: NOW + 6100 }, "Round 2 of 5 in 7 s"],
    [{ next_at: NOW - 5000 }, "Waiting for entrants"],
    [{ next_at: NOW + 6100, paused: true }, "Paused · Next: Round 2 of 5"],
    [{ format: "arena", ends_at: NOW + 90_000 }, "1:30 left"],
    [{ format: "arena", ends_at: NOW }, "Last races"],
    [{ format: "arena" }, "Paused"],
  ]) {
    assert.equal(statusText({ ...RUNNING, ...news }, NOW).replace(/\s/g, " "), text);
  }
});

test("an entrant is told of their own next race", () => {
  const say = (you, standing) => {
    const own = { status: "active", room: null, rival: null, next_at: null, reason: null, ...you };
    return plain(nextText({ ...RUNNING, format: "knockout", you: own }, NOW, standing));
  };
  const soon = { rival: BO, next_at: NOW + 61_000 };
  assert.equal(say(soon), "Your next race against Bo is in 1:01.");
  assert.equal(
    say({ ...soon, room: "A" }, { isSeated: true }),
    "Waiting for Bo, who forfeits in 1:01.",
  );
  assert.equal(say({ ...soon, room: "A" }, { isSeated: false }), "Your rival is Bo.");
  assert.match(say({ rival: BO, room: "A" }, { absence: "elsewhere" }), /another tab/);
  assert.match(say(soon, { isBusy: true }), /still in another race/);
  assert.match(say({ status: "knocked_out" }, { isUnseeded: true }), /not in the bracket/);
  assert.equal(say({ status: "knocked_out" }), "You are out. Stay and follow the rest.");
  assert.match(say({ status: "disqualified", reason: "Late" }), /disqualified\.\sReason: Late$/);
});

test("the winner of a match is told that they are through, and of the final that they are champion", () => {
  function say(id, more, own) {
    const you = { player: { id }, status: "active", place: 1, next_at: null, ...own };
    const cup = { format: "knockout", bracket_from: 1, rounds: 2, in_round: true };
    const news = { ...RUNNING, ...cup, you, ...more };
    return plain(nextText(news, NOW));
  }
  assert.match(say("A"), /^You are through/);
  assert.match(say("B", {}, { place: 4 }), /for third place/);
  assert.match(say("B", { in_round: false }, { place: 3 }), /for third place/);
  assert.doesNotMatch(say("B", { rounds: null, bracket_from: 3 }, { place: 4 }), /third|through/);
  assert.equal(say("C", {}, { rival: BO }), "Your rival is Bo.");
  assert.equal(say("A", { round: 2 }, { rival: BO }), "Your rival is Bo.");
  assert.equal(say("A", { round: 2 }), "You are the champion!");
  assert.equal(say("A", { round: 2, phase: "over" }), "You are the champion!");
  assert.equal(say("A", { round: 2, phase: "cancelled" }), "");
  assert.equal(say("B", { round: 2, phase: "over" }, { place: 3 }), "");
});

test("an entrant whose race is not on the page is given the one reason, and what comes next", () => {
  const why = (phase, seat) =>
    absenceFrom({ phase, seats: seat ? [{ player: BO, ...seat }] : [] }, BO.id);
  const dealt = { board: "1 2/0 3", connected: true };
  assert.equal(why("racing"), "missed");
  assert.equal(why("racing", { board: null, connected: true }), "missed");
  assert.equal(why("racing", dealt), "elsewhere");
  assert.equal(why("racing", { ...dealt, connected: false }), null);
  assert.equal(why("racing", { ...dealt, outcome: "solved" }), null);
  assert.equal(why("countdown"), null);

  const you = { status: "active", room: "A", next_at: null };
  const say = (news) => nextText({ ...RUNNING, you, ...news }, NOW, { absence: "missed" });
  assert.match(say({ round: 4 }), /without you.*next round/);
  assert.match(say({ round: 5 }), /without you.*standings/);
  assert.match(say({ format: "knockout", bracket_from: 2 }), /without you.*standings/);
});
