const REFRESH_MS = 30_000;
/** While the player's own attempt is under way in another tab. */
const SOON_MS = 1500;

/**
 * How long a page may show a challenge before it reads it again. That is never past its closing,
 * by the server's clock, so today's board turns over by itself.
 * @param {import("./types.js").Challenge} challenge
 */
export function untilNextRead({ now, closes_at, room }) {
  if (room) return SOON_MS;
  return now < closes_at ? Math.min(REFRESH_MS, closes_at - now + 1) : REFRESH_MS;
}
