/**
 * The speedsolver's average of the last `count` times: without the best and the worst.
 * @param {number[]} times Oldest first.
 * @param {number} count
 * @returns {number | null} Null while there are too few.
 */
function averageOf(times, count) {
  if (times.length < count) return null;
  const kept = times
    .slice(-count)
    .sort((a, b) => a - b)
    .slice(1, -1);
  return Math.round(kept.reduce((sum, time) => sum + time, 0) / kept.length);
}

/**
 * The average as it stood after each time.
 * @param {number[]} times
 * @param {number} count
 */
export function rollingAverages(times, count) {
  return times.map((_, last) =>
    averageOf(times.slice(Math.max(0, last + 1 - count), last + 1), count),
  );
}

/** @param {number[]} times */
export function summarise(times) {
  return {
    best: times.length ? Math.min(...times) : null,
    ao5: averageOf(times, 5),
    ao12: averageOf(times, 12),
  };
}
