/** The codes of rooms and tournaments, as people read and type them. */

export const CODE_LENGTHS = { room: 9, tournament: 10 };

/**
 * "7GQ 2MX K4D", or a tournament's "7GQ2M XK4DP"
 * @param {string} code
 */
export function groupCode(code) {
  return code.replace(isTournamentCode(code) ? /.{5}(?=.)/ : /.{3}(?=.)/g, "$& ");
}

/**
 * Reads a code in either case, with any spaces and dashes, or out of its link. The
 * brackets, quotes and stops of the sentence that it was copied from are ignored.
 * @param {string} text
 * @returns {{ code: string, watch: boolean } | null} `watch` is set by a link that takes no seat.
 */
export function readCode(text) {
  const plain = text.normalize("NFKC");
  const link = /.*\/[rt]\/([a-z\d]+)(\/watch|\/overlay)?/i.exec(plain);
  const code = (link?.[1] ?? plain).replace(/[\s\p{P}\p{Cf}<>`]/gu, "").toUpperCase();
  const fits = Object.values(CODE_LENGTHS).includes(code.length);
  return fits && /^[0-9A-Z]+$/.test(code) ? { code, watch: !!link?.[2] } : null;
}

/**
 * The page that a code leads to.
 * @param {{ code: string, watch: boolean }} target
 */
export function pathOfCode({ code, watch }) {
  if (isTournamentCode(code)) return `t/${code}`;
  return `r/${code}${watch ? "/watch" : ""}`;
}

/** @param {string} code One that `readCode` accepts. */
export const isTournamentCode = (code) => code.length === CODE_LENGTHS.tournament;
