import { isValidSize, MIN_SIDE, parseSize, sizeText } from "../rules/board.js";
import { deal, UNIFORM, walkLength } from "../rules/shuffle.js";

/** @import { Board, Size } from "../rules/board.js" */

/**
 * What a player sets out to solve. Only times made under the same plan are compared.
 * @typedef {object} Plan
 * @property {string} size "WxH".
 * @property {string} mode "single", "relay", "marathon:N", "blindfold" or "fewest".
 * @property {string} shuffle As on the wire, or `PASTED`.
 */

export const SINGLE = "single";
export const RELAY = "relay";
export const BLINDFOLD = "blindfold";
export const FEWEST = "fewest";
export const PASTED = "pasted";
export const MIN_MARATHON = 2;
export const MAX_MARATHON = 100;

/** @type {Plan} */
export const DEFAULT_PLAN = { size: "4x4", mode: SINGLE, shuffle: UNIFORM };

/**
 * Takes each sound field of something stored or typed in an address, and the rest from `fallback`.
 * @param {unknown} source
 * @param {Plan} fallback
 * @returns {Plan}
 */
export function readPlan(source, fallback = DEFAULT_PLAN) {
  const fields = Object(source);
  const [size, mode, shuffle] = [fields.size, fields.mode, fields.shuffle].map((field) =>
    typeof field === "string" ? field : "",
  );
  return {
    size: isValidSize(parseSize(size)) ? sizeText(parseSize(size)) : fallback.size,
    mode: isMode(mode) ? mode : fallback.mode,
    shuffle: shuffle === UNIFORM || walkLength(shuffle) ? shuffle : fallback.shuffle,
  };
}

/** @param {string} mode */
export function isMode(mode) {
  return [SINGLE, RELAY, BLINDFOLD, FEWEST].includes(mode) || marathonLength(mode) !== null;
}

/**
 * @param {Plan} a
 * @param {Plan} b
 */
export function isSamePlan(a, b) {
  return a.size === b.size && a.mode === b.mode && a.shuffle === b.shuffle;
}

/**
 * The plan of boards that were given, and not dealt.
 * @param {Board[]} boards At most `MAX_MARATHON`.
 * @param {string} [wanted] A lone board keeps this mode if it is blindfold or fewest moves.
 * @returns {Plan}
 */
export function pastedPlan(boards, wanted = SINGLE) {
  const isRelay = `${boards.map(sizeText)}` === `${relaySizes(boards[0]).map(sizeText)}`;
  const ofOne = wanted === BLINDFOLD || wanted === FEWEST ? wanted : SINGLE;
  const ofSeveral = isRelay ? RELAY : `marathon:${boards.length}`;
  const mode = boards.length === 1 ? ofOne : ofSeveral;
  return { size: sizeText(boards[0]), mode, shuffle: PASTED };
}

/**
 * @param {string} mode
 * @returns {number | null} Null for anything but a marathon within bounds.
 */
export function marathonLength(mode) {
  const length = Number(/^marathon:([1-9]\d*)$/.exec(mode)?.[1]);
  return length >= MIN_MARATHON && length <= MAX_MARATHON ? length : null;
}

/**
 * Every board of a plan, in the order of play.
 * @param {Plan} plan
 */
export function dealPlan({ size, mode, shuffle }) {
  const first = parseSize(size);
  const sizes = mode === RELAY ? relaySizes(first) : Array(marathonLength(mode) ?? 1).fill(first);
  return sizes.map((each) => deal(each, shuffle));
}

/**
 * Each board has a column and a row fewer, down to 2x2.
 * @param {Size} first
 */
function relaySizes({ width, height }) {
  return Array.from({ length: Math.max(width, height) - MIN_SIDE + 1 }, (_, step) => ({
    width: Math.max(MIN_SIDE, width - step),
    height: Math.max(MIN_SIDE, height - step),
  }));
}
