import assert from "node:assert/strict";
import { test } from "node:test";
import { builtInLevel, GHOST } from "../../web/public/js/race/built-in-bots.js";
import { leaderOf } from "../../web/public/js/race/positions.js";
import { RoomState } from "../../web/public/js/race/room-state.js";
import { sceneOf } from "../../web/public/js/race/scene.js";
import { heldText } from "../../web/public/js/views/room/result/record.js";
import * as say from "../../web/public/js/views/room/result/wording.js";
import { headToHead, seriesScore } from "../../web/public/js/views/room/score.js";
import { ScreenChoice } from "../../web/public/js/views/room/screen-choice.js";
import { seatStatus } from "../../web/public/js/views/room/wording.js";

const DEAL = "1 2 3/0 5 6/4 7 8";
const [ADA, BO, CY] = ["Ada", "Bo", "Cy"].map((name) => ({ id: name, name, kind: "person" }));
const plain = (text) => text.replace(/[\u2068\u2069]/g, "");

function seat(number, player, more) {
  const idle = { board: null, outcome: null, place: null, time_ms: null, wins: 0, progress: 0 };
  return { seat: number, player, connected: true, ...idle, ...more };
}

const won = { board: DEAL, outcome: "solved", place: 1, time_ms: 5000 };
const lost = { board: DEAL, outcome: "timeout", place: 2, time_ms: null, progress: 420 };
const RESULT = { round: 1, standings: [seat(0, ADA, won), seat(1, BO, lost)] };

function scene(phase, { now = 0, solved, settings, ...more } = {}) {
  const dealt = phase === "racing" ? { board: DEAL } : {};
  const room = {
    ...{ code: "ROOM", kind: "hosted", size: "3x3", capacity: 3, round: 1, you: 0, host: 0 },
    ...{ phase, deal: DEAL, elapsed_ms: 0, ends_in_ms: null },
    settings: { picture: "numbers", first_to: 1, ...settings },
    seats: phase === "over" ? RESULT.standings : [seat(0, ADA, dealt), seat(1, BO, dealt)],
    result: phase === "over" ? RESULT : null,
    ...more,
  };
  const attempt = solved === undefined ? null : { solved };
  return sceneOf(new RoomState(room, 0), now, { isRacing: false, attempt });
}

test("a solved board lingers, and a picture for longer, before the result takes the stage", () => {
  for (const [picture, lingersMs] of [
    ["numbers", 600],
    ["fox", 1800],
  ]) {
    const choice = new ScreenChoice();
    const at = (now) => choice.choose(scene("over", { now, solved: true, settings: { picture } }));
    assert.equal(choice.choose(scene("racing")), "stage");
    assert.deepEqual([at(100), at(99 + lingersMs)], ["stage", "stage"]);
    assert.ok(choice.isLingering);
    assert.equal(at(100 + lingersMs), "result");
    assert.ok(!choice.isLingering);
  }
});

test("someone out of time keeps the board while they play on, and can go back to it", () => {
  const choice = new ScreenChoice();
  const at = (now, solved = false) => choice.choose(scene("over", { now, solved, you: 1 }));
  choice.choose(scene("racing", { you: 1 }));
  assert.equal(at(0), "stage");
  choice.moved();
  assert.deepEqual([at(1500), at(3000), at(3300)], ["stage", "stage", "result"]);
  choice.ask("stage");
  assert.equal(at(60_000), "stage");
  choice.moved();
  assert.deepEqual([at(61_000, true), at(61_600, true)], ["stage", "result"]);
});

test("a result outlives its boards for those who raced, and does not greet a newcomer", () => {
  const first = (...args) => new ScreenChoice().choose(scene(...args));
  const seats = [...RESULT.standings, seat(2, CY)];
  assert.equal(first("over"), "result");
  assert.equal(first("waiting", { result: RESULT }), "result");
  assert.equal(first("over", { you: null }), "result");
  assert.equal(first("over", { you: 16, host: null, organiser: seat(16, CY) }), "result");
  assert.equal(first("over", { you: 2, seats }), "lobby");
  assert.equal(first("waiting", { result: RESULT, you: null }), "lobby");
  assert.equal(first("waiting", { result: RESULT, round: 2 }), "lobby");
});

test("the lobby that was asked for gives way to the next race", () => {
  const choice = new ScreenChoice();
  choice.choose(scene("over"));
  choice.ask("lobby");
  assert.equal(choice.choose(scene("over")), "lobby");
  assert.equal(choice.choose(scene("countdown", { round: 2, result: RESULT })), "stage");
});

test("the TV lingers on each room's last move, though their rounds have one number", () => {
  const choice = new ScreenChoice();
  for (const [code, now] of [
    ["ONE", 0],
    ["TWO", 9000],
  ]) {
    choice.choose(scene("racing", { code, now, you: null }));
    assert.equal(choice.choose(scene("over", { code, now, you: null })), "stage");
  }
});

test("a series stays won when its winner has left", () => {
  const podium = [
    { seat: 0, player: ADA, wins: 2, place: 1 },
    { seat: 1, player: BO, wins: 1, place: 2 },
  ];
  const seats = [seat(1, BO, { wins: 1 }), seat(2, CY)];
  const left = scene("over", { you: 1, seats, podium, settings: { first_to: 2 } });
  assert.equal(plain(say.headline(left)), "Ada wins the series");
  assert.equal(seriesScore(left.room), "First to 2 · final score 2–1");
});

test("in a tournament a series is a match", () => {
  const podium = [{ seat: 0, player: ADA, wins: 2, place: 1 }];
  const told = (you) => say.headline(scene("over", { you, podium, tournament: { heat: false } }));
  assert.equal(told(0), "You win the match!");
  assert.equal(plain(told(null)), "Ada wins the match");
});

test("whoever a heat's end catches is told their place in it, and not that time ran out", () => {
  function told(heat) {
    const over = scene("over", { you: 1, tournament: { heat } });
    return [say.headline(over), seatStatus(over, over.room.mine)];
  }
  assert.deepEqual(told(true), ["2nd in your heat", "Round over"]);
  assert.deepEqual(told(false), ["Out of time", "Out of time"]);
});

test("the head-to-head score is told from the reader's side", () => {
  const told = (you, wins) => {
    const duel = { wins: new Map(Object.entries(wins)) };
    return plain(headToHead({ ...scene("racing", { you }), duel }));
  };
  assert.equal(told(0, { Ada: 3, Bo: 1 }), "Head to head: you lead 3–1");
  assert.equal(told(1, { Ada: 3, Bo: 1 }), "Head to head: you trail 1–3");
  assert.equal(told(null, { Ada: 1, Bo: 3 }), "Head to head: Bo leads 3–1");
  assert.equal(told(0, { Ada: 2, Bo: 2 }), "Head to head: level at 2–2");
  assert.equal(told(0, {}), "");
});

test("a best says by how much, and a first time is no more than that", () => {
  const { room } = scene("over");
  assert.equal(
    say.bestText({ ...won, best: { previous_ms: 6204 } }, room),
    "Personal best, by 1.204",
  );
  const first = (player) => say.bestText({ ...won, player, best: { previous_ms: null } }, room);
  assert.deepEqual([first(ADA), first(BO)], ["Your first 3×3 time", ""]);
  assert.equal(say.bestText(won, room), "");
});

test("only a time well after the page's own is explained", () => {
  assert.equal(say.latenessText(won, { solved: true, moves: "UL", timeMs: 4600 }), "");
  assert.match(
    say.latenessText(won, { solved: true, moves: "UL", timeMs: 2000 }),
    /stopped at 2\.000/,
  );
  assert.equal(say.latenessText(won, { solved: true, moves: "", timeMs: 0 }), "");
  assert.equal(say.latenessText(lost, { solved: true, moves: "UL", timeMs: 2000 }), "");
});

test("a held solve names its own rule and no other", () => {
  assert.match(heldText({ held_for: "too_fast" }), /^It was faster[^.]+\. It keeps/);
  assert.match(
    heldText({ held_for: "same_moves" }),
    /^It had exactly the same moves[^.]+\. It keeps/,
  );
  assert.doesNotMatch(heldText({}), /faster|same moves/);
});

test("a solve that still waits for its place wears no crown", () => {
  const rival = seat(1, BO, { board: DEAL, progress: 300 });
  assert.equal(leaderOf([seat(0, ADA, { board: DEAL, progress: 1000 }), rival]), null);
  assert.equal(leaderOf([seat(0, ADA, { ...won, progress: 1000 }), rival]).player, ADA);
});

test("a built-in bot's id tells its level", () => {
  const ends = ["22", "23", "2J", "2K", "4P"];
  const levels = ends.map((end) => builtInLevel({ id: `BT2222222222${end}` }));
  assert.deepEqual(levels, [GHOST, 1, 1, 2, 5]);
  assert.equal(builtInLevel({ id: "7GQ2MXK4D7GQ2M" }), null);
});
