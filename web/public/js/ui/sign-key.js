/** @type {Record<string, 1 | -1 | undefined>} */
const BY_NAME = { "-": -1, "+": 1 };
/** @type {Record<string, 1 | -1 | undefined>} */
const BY_PLACE = { Minus: -1, Equal: 1 };

/**
 * Whether a key is + or −: the signs wherever a layout puts them, or else the two keys to the right
 * of 0. The signs come first, since Swedish has + in the place of −.
 * @param {KeyboardEvent} event
 */
export function signOf({ key, code }) {
  return BY_NAME[key] ?? BY_PLACE[code];
}
