import assert from "node:assert/strict";
import { test } from "node:test";
import { MoveSender } from "../../web/public/js/race/move-sender.js";
import { Attempt } from "../../web/public/js/rules/attempt.js";
import { parseBoard } from "../../web/public/js/rules/board.js";

function setUp() {
  const frames = [];
  globalThis.requestAnimationFrame = (callback) => frames.push(callback);
  const attempt = new Attempt(parseBoard("1 2 3/4 5 6/0 7 8"));
  const line = { open: true, sent: [] };
  const sender = new MoveSender(1, attempt, (move) => line.open && line.sent.push(move) > 0);
  const play = (moves, at) => {
    attempt.play(moves, at);
    sender.moved();
  };
  const nextFrame = () => {
    for (const callback of frames.splice(0)) callback();
  };
  return { sender, line, play, nextFrame };
}

test("a frame's moves share one message", () => {
  const { line, play, nextFrame } = setUp();
  play("L", 3);
  play("R", 9);
  assert.deepEqual(line.sent, []);
  nextFrame();
  assert.deepEqual(line.sent, [{ type: "move", round: 1, seq: 0, moves: "LR", at: [3, 9] }]);
});

test("the solving move does not wait for a frame", () => {
  const { line, play } = setUp();
  play("LL", 7);
  assert.deepEqual(line.sent, [{ type: "move", round: 1, seq: 0, moves: "LL", at: [7, 7] }]);
});

test("a backlog is resent from the server's count, 1,000 moves at a time", () => {
  const { sender, line, play, nextFrame } = setUp();
  line.open = false;
  play("LR".repeat(1100), 1);
  nextFrame();
  line.open = true;
  sender.resendFrom(100);
  const parts = line.sent.map(({ seq, moves, at }) => `${seq}+${moves.length}/${at.length}`);
  assert.deepEqual(parts, ["100+1000/1000", "1100+1000/1000", "2100+100/100"]);
});
