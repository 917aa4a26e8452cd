/**
 * The page's words. Each language is one JSON file in this folder, with the keys of `en.json`.
 * The catalogue arrives after the modules, so none of this may be called while a module loads.
 */
import { site } from "../lib/site.js";

/**
 * @typedef {keyof typeof import("./en.json")} Key
 * @typedef {string | Record<string, string>} Message A sentence, or one for each plural form.
 * @typedef {Record<string, string | number>} Values
 */

/** A BCP 47 tag, for `Intl`. `early.js` chooses it, and it lasts until the page is reloaded. */
export const language = globalThis.document?.documentElement.lang ?? "en";
/** @type {Record<string, Message | undefined>} */
let catalogue = {};
/** @type {Map<string, any>} `Intl` objects are slow to make, and a clock is drawn every frame. */
const formatters = new Map();

/** @param {Record<string, Message>} messages */
export function useCatalogue(messages) {
  catalogue = messages;
}

/**
 * The sentence for a key, with each `{name}` filled in. The value `count` chooses among a
 * sentence's plural forms, and `place` among its ordinal forms. `{site}` is always the site's name.
 * @param {Key} key
 * @param {Values} [values] A number is written as the language writes it, and a string as it is.
 */
export function t(key, values) {
  return rich(key, values).join("");
}

/**
 * As `t`, for a sentence with elements in it: `h("p", {}, ...rich(key, { link }))`.
 * @template {Node} [Part=never]
 * @param {Key} key
 * @param {Record<string, string | number | Part>} [values]
 * @returns {(string | Part)[]}
 */
export function rich(key, values = {}) {
  const message = catalogue[key];
  if (message === undefined) throw new Error(`The ${language} catalogue has no "${key}"`);
  const sentence = typeof message === "string" ? message : chooseForm(message, values);
  return sentence.split(/\{(\w+)\}/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const value = piece === "site" ? (site.name ?? "Tilerace") : (values[piece] ?? "");
    return typeof value === "number" ? formatNumber(value) : value;
  });
}

/**
 * A form named by the exact number comes first: Portuguese counts 0 as singular, but says "0 jogadas".
 * @param {Record<string, string>} forms
 * @param {Record<string, unknown>} values
 */
function chooseForm(forms, { count, place }) {
  const type = count === undefined ? "ordinal" : "cardinal";
  const number = Number(count ?? place);
  const rules = formatter(type, () => new Intl.PluralRules(language, { type }));
  return forms[number] ?? forms[rules.select(number)] ?? forms.other;
}

/**
 * The server's refusal in the page's language. One that the catalogue lacks stays in English.
 * @param {{ code: string, message: string, key?: string | null, params?: object | null }} refusal
 */
export function refusalText({ code, message, key, params }) {
  const entry = /** @type {Key} */ (key ? `refusal.${code}.${key}` : `refusal.${code}`);
  return entry in catalogue ? t(entry, { ...params }) : message;
}

/**
 * "1,234" or "1.234"
 * @param {number} value
 * @param {number} [decimals] Exactly this many. Without it, as many as are needed, up to three.
 */
export function formatNumber(value, decimals) {
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  return formatter(`number${decimals}`, () => new Intl.NumberFormat(language, digits)).format(
    value,
  );
}

/**
 * "A, B, C" in the narrow style, and "A, B, and C" in the long one.
 * @param {string[]} items
 * @param {"narrow" | "long"} [style]
 */
export function formatList(items, style = "narrow") {
  return formatter(`list-${style}`, () => new Intl.ListFormat(language, { style })).format(items);
}

/**
 * @template Formatter
 * @param {string} name
 * @param {() => Formatter} make
 * @returns {Formatter}
 */
function formatter(name, make) {
  if (!formatters.has(name)) formatters.set(name, make());
  return formatters.get(name);
}
