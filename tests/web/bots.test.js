import assert from "node:assert/strict";
import { test } from "node:test";
import { suggestLevel } from "../../web/public/js/race/bot-level.js";
import { nameText } from "../../web/public/js/ui/player-name.js";

const FOUR = { width: 4, height: 4 };
const solves = (...seconds) => seconds.map((each, at) => ({ at, ms: each * 1000 }));

test("the suggested level rises as times fall, from 1 for a newcomer", () => {
  assert.equal(suggestLevel(FOUR, []), 1);
  const levels = [300, 35, 15, 9, 3].map((time) => suggestLevel(FOUR, solves(time)));
  assert.deepEqual(levels, [1, 2, 3, 4, 5]);
});

test("old solves and one lucky one do not sway the suggestion", () => {
  assert.equal(suggestLevel(FOUR, solves(90, 90, 90, 90, 90, 15, 16, 14, 15, 3)), 3);
});

test("a bot is named as one by its kind", () => {
  assert.equal(nameText({ name: "Ada", kind: "bot" }), "Ada (bot)");
  assert.equal(nameText({ name: "Ada", kind: "person" }), "Ada");
});
