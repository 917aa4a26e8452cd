import assert from "node:assert/strict";
import { test } from "node:test";
import { hasResultsToLose, mayInvite } from "../../web/public/js/session/safekeeping.js";

const DAY_MS = 86_400_000;

test("three rated races, at any sizes, or one best time are worth keeping", () => {
  const unsolved = { "3x3": { best: {} } };
  const two = { "3x3": { races: 2 } };
  assert.equal(hasResultsToLose({ ratings: {}, sizes: {} }), false);
  assert.equal(hasResultsToLose({ ratings: two, sizes: unsolved }), false);
  assert.equal(hasResultsToLose({ ratings: { ...two, "4x4": { races: 1 } }, sizes: {} }), true);
  const solved = { "3x3": { best: { time: { time_ms: 9000 } } } };
  assert.equal(hasResultsToLose({ ratings: {}, sizes: solved }), true);
});

test("an ignored invitation rests for 30 days, and a dismissed one for good", () => {
  const invitedAt = 1000 * DAY_MS;
  assert.equal(mayInvite({}, invitedAt), true);
  assert.equal(mayInvite({ invitedAt }, invitedAt + 29 * DAY_MS), false);
  assert.equal(mayInvite({ invitedAt }, invitedAt + 30 * DAY_MS), true);
  assert.equal(mayInvite({ invitedAt, declined: true }, invitedAt + 900 * DAY_MS), false);
});

test("an invitation stands for an hour, unless it is dismissed", () => {
  const invitedAt = 1000 * DAY_MS;
  assert.equal(mayInvite({ invitedAt }, invitedAt + 59 * 60_000), true);
  assert.equal(mayInvite({ invitedAt }, invitedAt + 60 * 60_000), false);
  assert.equal(mayInvite({ invitedAt, declined: true }, invitedAt + 1), false);
});
