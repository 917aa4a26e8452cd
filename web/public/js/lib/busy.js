/** Views say here when a reload would interrupt someone, as in a race or a solve. */

/** @type {Set<{ test: () => boolean }>} */
const conditions = new Set();

/**
 * The page counts as busy whenever `test` says so, until the signal aborts.
 * @param {() => boolean} test
 * @param {AbortSignal} signal
 */
export function busyWhile(test, signal) {
  if (signal.aborted) return;
  const condition = { test };
  conditions.add(condition);
  signal.addEventListener("abort", () => conditions.delete(condition));
}

export function isBusy() {
  return [...conditions].some(({ test }) => test());
}
