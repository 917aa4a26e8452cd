const QUOTED_LENGTH = 24;

/**
 * A stranger's text, short enough to quote in a message.
 * @param {string} text
 */
export function shorten(text) {
  const start = cut(text, QUOTED_LENGTH);
  return start === text ? text : `${start}…`;
}

/**
 * At most so many characters, never ending in half of one.
 * @param {string} text
 * @param {number} length
 */
export function cut(text, length) {
  return [...text.slice(0, 2 * length)].slice(0, length).join("");
}

/**
 * A short stand-in for a text: its 32-bit FNV-1a hash. A page on plain HTTP has no `crypto.subtle`.
 * @param {string} text
 */
export function fingerprint(text) {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  return (hash >>> 0).toString(36);
}
