/** Which of the server's bots makes a close race. docs/bots.md has the figures. */

/** Each level's moves on 4x4, and its TPS. */
const LEVELS = [
  [173, 2],
  [130, 4],
  [114, 8],
  [101, 14],
  [82, 24],
];
const LOOK_MS = 1500;
const RECENT_SOLVES = 5;
/** A solution grows by about this power of the board's cells. */
const GROWTH = 1.8;

/**
 * The level whose usual time is nearest to the median of the latest solves; 1 if there are none.
 * @param {import("../rules/board.js").Size} size
 * @param {{ at: number, ms: number }[]} solves Of that size, fully shuffled, in any order.
 */
export function suggestLevel({ width, height }, solves) {
  if (!solves.length) return 1;
  const recent = [...solves].sort((a, b) => b.at - a.at).slice(0, RECENT_SOLVES);
  const times = recent.map(({ ms }) => Math.max(1, ms)).sort((a, b) => a - b);
  const usualMs = times[Math.floor(times.length / 2)];
  const scale = ((width * height) / 16) ** GROWTH;
  const gaps = LEVELS.map(([moves, tps]) =>
    Math.abs(Math.log((LOOK_MS + (1000 * scale * moves) / tps) / usualMs)),
  );
  return gaps.indexOf(Math.min(...gaps)) + 1;
}
