/**
 * Runs `read` over and over while the page is visible, one run at a time.
 * @param {() => Promise<number>} read Gives the milliseconds until its next run.
 * @param {AbortSignal} signal
 * @returns {() => void} Runs it now, or right after the run that is under way.
 */
export function poll(read, signal) {
  let timer = 0;
  let isReading = false;
  /** Whether a run was asked for while one was under way. */
  let isOwed = false;

  async function run() {
    clearTimeout(timer);
    isOwed = isReading;
    if (isReading || document.hidden || signal.aborted) return;
    isReading = true;
    const waitMs = await read().finally(() => {
      isReading = false;
    });
    timer = setTimeout(run, isOwed ? 0 : waitMs);
  }
  document.addEventListener("visibilitychange", run, { signal });
  run();
  return run;
}
