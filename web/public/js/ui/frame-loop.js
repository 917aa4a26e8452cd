/**
 * Draws at most once a frame, however many changes come. The page is idle unless `draw` returns
 * true, which asks for the next frame too.
 * @param {() => boolean} draw
 * @param {AbortSignal} signal
 * @returns {() => void} Asks for a frame.
 */
export function frameLoop(draw, signal) {
  let requested = false;
  return function request() {
    if (requested) return;
    requested = true;
    requestAnimationFrame(() => {
      requested = false;
      if (!signal.aborted && draw()) request();
    });
  };
}
