import "./support/english.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { ghostSeats } from "../../web/public/js/challenge/ghosts.js";
import { untilNextRead } from "../../web/public/js/challenge/refresh.js";
import { comparisons, shareText } from "../../web/public/js/challenge/wording.js";
import { Recording } from "../../web/public/js/replay/recording.js";
import { formatBoard, parseBoard } from "../../web/public/js/rules/board.js";

const DEAL = parseBoard("1 2 3/0 5 6/4 7 8");

function ghost(time_ms, at) {
  const moves = at && { run: new Recording(DEAL, "ULL"), at };
  return { player: { name: "Ada" }, time_ms, move_count: 3, moves };
}

test("a ghost moves at its own pace, and finishes at its recorded time", () => {
  const ghosts = [ghost(900, [100, 200, 300]), ghost(400, [0, 0, 450]), ghost(50)];
  const at = (ms) => ghostSeats(ghosts, DEAL, ms).map((seat) => seat.outcome ?? seat.move_count);
  assert.deepEqual(at(150), [1, 2, 0]);
  assert.deepEqual(at(400), [2, "solved", 0]);
  assert.deepEqual(at(900), ["solved", "solved", 0]);
  assert.equal(formatBoard(ghostSeats(ghosts, DEAL, 100)[0].board), "1 2 3/4 5 6/0 7 8");
  assert.equal(ghostSeats(ghosts, null, 900)[0].board, null);
});

test("the text to share has the day, the result and the streak, and nothing of the board", () => {
  const daily = { day: "2040-06-01", today: "2040-06-01", streak: { days: 4 } };
  const challenge = { size: "4x4", attempts: 12, board: "1 2/3 0", daily };
  const own = { outcome: "solved", time_ms: 25_319, place: 3, move_count: 99 };
  assert.equal(
    shareText(challenge, own),
    "Tilerace, Jun 1, 2040, 4×4: 25.31 · 3rd of 12 · 4-day streak",
  );
  const later = { ...challenge, daily: { ...daily, today: "2040-06-03" } };
  assert.equal(
    shareText(later, { outcome: "resigned", time_ms: null, place: 12 }),
    "Tilerace, Jun 1, 2040, 4×4: Resigned",
  );
});

test("an owner is compared with the best of the others, and they with the owner", () => {
  const entry = (name, time_ms) => ({ player: { name }, time_ms, race: name });
  const [bo, ada, cy, di] = [
    entry("Bo", 5690),
    entry("Ada", 8120),
    entry("Cy", 9000),
    entry("Di", null),
  ];
  const entries = [bo, ada, cy, di, entry("Ed", null)];
  const challenge = { owner: ada.player, owner_ms: ada.time_ms, entries };
  const said = (own) =>
    comparisons(challenge, own, own === ada).map((text) => text.replace(/[\u2068\u2069]/g, ""));
  assert.deepEqual(said(ada).slice(0, 2), ["Bo was faster by 2.43.", "You beat Cy by 0.88."]);
  assert.match(said(ada).slice(2).join("|"), /^Di tried your challenge[^|]*$/);
  assert.deepEqual(said(bo), ["You beat Ada by 2.43."]);
  assert.deepEqual(said(di), []);
});

test("a page reads its challenge again as that closes", () => {
  assert.equal(untilNextRead({ now: 1000, closes_at: 3000 }), 2001);
  assert.equal(untilNextRead({ now: 3000, closes_at: 3000 }), 30_000);
});
