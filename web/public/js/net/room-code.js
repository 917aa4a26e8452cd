/** Room codes as people read and type them. */

export const CODE_LENGTH = 9;

/**
 * "7GQ 2MX K4D"
 * @param {string} code
 */
export function groupCode(code) {
  return code.replace(/.{3}(?=.)/g, "$& ");
}

/**
 * Reads a code in either case, with any spaces and dashes, or out of a room's link. The
 * brackets, quotes and stops of the sentence that it was copied from are ignored.
 * @param {string} text
 * @returns {{ code: string, watch: boolean } | null} `watch` is set by a link that takes no seat.
 */
export function readCode(text) {
  const plain = text.normalize("NFKC");
  const link = /.*\/r\/([a-z\d]+)(\/watch|\/overlay)?/i.exec(plain);
  const code = (link?.[1] ?? plain).replace(/[\s\p{P}\p{Cf}<>`]/gu, "").toUpperCase();
  const valid = code.length === CODE_LENGTH && /^[0-9A-Z]+$/.test(code);
  return valid ? { code, watch: !!link?.[2] } : null;
}
