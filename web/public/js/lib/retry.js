const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 15_000;
const MOST_RETRIES = 40;

/**
 * Tries again after a download has failed, less and less often, for some minutes.
 * @param {number} failures How many came before this one.
 * @param {() => void} retry
 */
export function retryLater(failures, retry) {
  const waitMs = Math.min(FIRST_WAIT_MS * 2 ** failures, LONGEST_WAIT_MS);
  if (failures < MOST_RETRIES) setTimeout(retry, waitMs);
}
