/** The server's own players are numbered, the ghost first, and each one's id ends in its number. */

const PREFIX = "BT2222222222";
const DIGITS = "23456789ABCDEFGHJKMNPQRSTVWXYZ";
const BOTS_PER_LEVEL = 16;

/** Stands for the ghost among the levels. */
export const GHOST = 0;

/**
 * @param {{ id: string }} player
 * @returns {number | null} From 1 to 5, or `GHOST`. Null for anyone else.
 */
export function builtInLevel({ id }) {
  if (!id.startsWith(PREFIX)) return null;
  const [high, low] = [...id.slice(PREFIX.length)].map((digit) => DIGITS.indexOf(digit));
  return Math.ceil((high * DIGITS.length + low) / BOTS_PER_LEVEL);
}
