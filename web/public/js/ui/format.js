/**
 * "7.25", then "1:07.25" from a minute on. Cut and never rounded, like a stopwatch.
 * @param {number} ms
 * @param {number} decimals
 */
export function formatTime(ms, decimals = 2) {
  const whole = Math.max(0, Math.floor(ms));
  const [minutes, seconds] = [Math.floor(whole / 60_000), Math.floor(whole / 1000) % 60];
  const head = minutes ? `${minutes}:${`${seconds}`.padStart(2, "0")}` : `${seconds}`;
  return decimals ? `${head}.${`${whole % 1000}`.padStart(3, "0").slice(0, decimals)}` : head;
}

/**
 * @param {number} moves
 * @param {number} ms
 */
export function formatTps(moves, ms) {
  return (ms > 0 ? (moves * 1000) / ms : 0).toFixed(1);
}

/** @param {number} count */
export function formatMoves(count) {
  return count === 1 ? "1 move" : `${count} moves`;
}

/** @param {number} place From 1 to 16. */
export function formatPlace(place) {
  return `${place}${["st", "nd", "rd"][place - 1] ?? "th"}`;
}

/** @param {string} size */
export function formatSize(size) {
  return size.replace("x", "×");
}
