import assert from "node:assert/strict";
import { test } from "node:test";
import { recordText } from "../../web/public/js/views/room/result/record.js";

function rated(rating) {
  return { saved: true, rated: true, unrated: null, standings: [{ player: { id: "A" }, rating }] };
}

test("a rating's change is signed, and a provisional one is explained", () => {
  const fall = rated({ before: 1500.6, after: 1490.4, provisional: false });
  assert.equal(recordText(fall, "A"), "Rating 1490 (−11)");
  assert.equal(recordText(fall, undefined), "This race was rated.");
  const rise = rated({ before: 1500, after: 1662, provisional: true });
  assert.equal(recordText(rise, "A"), "Provisional rating 1662 (+162)");
});

test("each reason for no rating has a sentence of its own", () => {
  const reasons =
    "private_room not_people password_required pair_limit interrupted no_winner voided forfeit_limit";
  const all = [...reasons.split(" "), "a_future_reason"];
  const texts = all.map((unrated) => recordText({ ...rated(null), rated: false, unrated }, "A"));
  assert.equal(new Set(texts).size, all.length);
  for (const text of texts) assert.match(text, /^[A-Z][^_]+\.$/);
});

test("only the winner is told of their limit on wins over guests who quit", () => {
  const standings = ["A", "B"].map((id, index) => ({ player: { id }, place: index + 1 }));
  const result = { saved: true, rated: false, unrated: "forfeit_limit", standings };
  assert.equal(recordText(result, "A"), "Unrated: many new guests quit on you today.");
  assert.equal(recordText(result, "B"), "Unrated: a new guest quit.");
});
