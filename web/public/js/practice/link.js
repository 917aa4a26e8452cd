/** What a link to practice asks for. */
import { NUMBERS, PICTURES } from "../pictures/catalogue.js";
import { isValidSize, MAX_SIDE, MIN_SIDE, parseSize, sizeText } from "../rules/board.js";
import { MAX_WALK, UNIFORM, walkLength } from "../rules/shuffle.js";
import { MAX_MARATHON, MIN_MARATHON, marathonLength, RELAY, SINGLE } from "./plan.js";

const QUOTED_LENGTH = 24;
const PICTURE_IDS = [NUMBERS, ...PICTURES.map(({ id }) => id)];

/** @type {Record<string, { isUsable: (value: string) => unknown, why: (value: string) => string }>} */
const PARAMETERS = {
  size: {
    isUsable: (size) => isValidSize(parseSize(size)) && sizeText(parseSize(size)) === size,
    why: (size) =>
      `The size “${size}” cannot be played. A board has ${MIN_SIDE} to ${MAX_SIDE} columns and rows, written as in 4x4.`,
  },
  mode: {
    isUsable: (mode) => mode === SINGLE || mode === RELAY || marathonLength(mode),
    why: (mode) =>
      `The mode “${mode}” cannot be played. It must be single, relay, or a marathon of ${MIN_MARATHON} to ${MAX_MARATHON} boards, written as in marathon:5.`,
  },
  shuffle: {
    isUsable: (shuffle) => shuffle === UNIFORM || walkLength(shuffle),
    why: (shuffle) =>
      `The shuffle “${shuffle}” cannot be dealt. It must be uniform, or a walk of 1 to ${MAX_WALK} moves, written as in walk:20.`,
  },
  picture: {
    isUsable: (id) => PICTURE_IDS.includes(id),
    why: (id) => `There is no picture “${id}”. The choices are ${PICTURE_IDS.join(", ")}.`,
  },
  numbers: {
    isUsable: (value) => value === "on" || value === "off",
    why: (value) => `Numbers cannot be “${value}”. They must be on or off.`,
  },
};

/**
 * The values of a link that can be used, and a sentence about each that cannot.
 * @param {URLSearchParams} query
 */
export function readLink(query) {
  /** @type {Record<string, string | undefined>} */
  const values = {};
  /** @type {Record<string, string>} */
  const problems = {};
  for (const [name, { isUsable, why }] of Object.entries(PARAMETERS)) {
    const typed = query.get(name);
    if (typed === null) continue;
    const value = typed.trim().toLowerCase().replace("×", "x");
    if (isUsable(value)) values[name] = value;
    else problems[name] = why(shorten(typed));
  }
  return { values, problems };
}

/** @param {string} text */
function shorten(text) {
  const letters = [...text];
  return letters.length > QUOTED_LENGTH ? `${letters.slice(0, QUOTED_LENGTH).join("")}…` : text;
}
