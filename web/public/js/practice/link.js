/** What a link to practice asks for. */
import { formatList, t } from "../i18n/index.js";
import { shorten } from "../lib/text.js";
import { NUMBERS, PICTURES } from "../pictures/catalogue.js";
import { isValidSize, MAX_SIDE, MIN_SIDE, parseSize, sizeText } from "../rules/board.js";
import { MAX_WALK, UNIFORM, walkLength } from "../rules/shuffle.js";
import { isMode, MAX_MARATHON, MIN_MARATHON } from "./plan.js";

const PICTURE_IDS = [NUMBERS, ...PICTURES.map(({ id }) => id)];

/** @type {Record<string, { isUsable: (value: string) => unknown, why: (value: string) => string }>} */
const PARAMETERS = {
  size: {
    isUsable: (size) => isValidSize(parseSize(size)) && sizeText(parseSize(size)) === size,
    why: (size) => t("practice.link.badSize", { size, min: MIN_SIDE, max: MAX_SIDE }),
  },
  mode: {
    isUsable: isMode,
    why: (mode) => t("practice.link.badMode", { mode, min: MIN_MARATHON, max: MAX_MARATHON }),
  },
  shuffle: {
    isUsable: (shuffle) => shuffle === UNIFORM || walkLength(shuffle),
    why: (shuffle) => t("practice.link.badShuffle", { shuffle, max: `${MAX_WALK}` }),
  },
  picture: {
    isUsable: (id) => PICTURE_IDS.includes(id),
    why: (id) => {
      const choices = formatList(PICTURE_IDS);
      return t("practice.link.badPicture", { id, choices });
    },
  },
  numbers: {
    isUsable: (value) => value === "on" || value === "off",
    why: (value) => t("practice.link.badNumbers", { value }),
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
