/**
 * Keeps the screen on while a view wants it, until the signal aborts. Where the browser has no wake
 * lock, as on plain HTTP, or refuses one, as on a low battery, the screen dims as usual.
 * @param {AbortSignal} signal
 * @returns {(isWanted: boolean) => void} Cheap enough to call every frame.
 */
export function wakeLock(signal) {
  let isWanted = false;
  let isAsking = false;
  /** @type {WakeLockSentinel | null} */
  let lock = null;

  async function take() {
    const isHeld = lock && !lock.released;
    if (!isWanted || isHeld || isAsking || document.hidden || !navigator.wakeLock) return;
    isAsking = true;
    lock = await navigator.wakeLock.request("screen").catch(() => null);
    isAsking = false;
    if (!isWanted) release();
  }

  function release() {
    lock?.release();
    lock = null;
  }

  /** @param {boolean} wanted */
  function want(wanted) {
    if (wanted === isWanted || (wanted && signal.aborted)) return;
    isWanted = wanted;
    if (wanted) take();
    else release();
  }

  // A hidden tab loses its lock, and a browser that has refused may agree after a tap.
  for (const type of ["visibilitychange", "click"]) {
    document.addEventListener(type, take, { signal });
  }
  signal.addEventListener("abort", () => want(false));
  return want;
}
