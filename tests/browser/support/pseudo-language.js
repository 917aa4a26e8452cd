import { expect } from "@playwright/test";
import { readCatalogue } from "../../web/support/catalogues.js";

/** The made-up language passes for Greek, so that even the dates from `Intl` have no plain letters. */
export const PSEUDO_TAG = "el";

const PLAIN = "abcdefghijklmnopqrstuvwxyz";
const MARKED = "áƀçďéƒĝĥíĵķĺɱñóƥɋŕšťúṽŵẋýž";

function mark(letter) {
  const marked = MARKED[PLAIN.indexOf(letter.toLowerCase())];
  return letter === letter.toLowerCase() ? marked : marked.toUpperCase();
}

/** "Race" becomes "Ŕááçéé": a third longer on average, as many languages are beside English. */
function disguise(message, isStretched) {
  if (typeof message !== "string") return mapValues(message, (form) => disguise(form, isStretched));
  return message.replace(/\{\w+\}|[a-z]/gi, (match) => {
    if (match.length > 1) return match;
    return mark(match).repeat(isStretched && "aeiou".includes(match) ? 2 : 1);
  });
}

function mapValues(object, change) {
  return Object.fromEntries(Object.entries(object).map(([key, one]) => [key, change(one, key)]));
}

/** A guest's name is not stretched, since a name has a longest length. */
export const pseudoCatalogue = () =>
  mapValues(readCatalogue("en"), (message, key) => disguise(message, !key.startsWith("guest.")));

/** Runs in the page: all that can be read or heard there, hidden or not. */
function readAllText(ignore) {
  const ATTRIBUTES = /^(aria-(label|valuetext|\w*description)|title|placeholder|alt)$/;
  const texts = [document.title];
  for (const element of document.querySelectorAll("body *")) {
    for (const { name, value } of element.attributes) if (ATTRIBUTES.test(name)) texts.push(value);
    if (element.closest(ignore)) continue;
    for (const node of element.childNodes) if (node instanceof Text) texts.push(node.data);
    for (const part of ["::before", "::after"]) {
      texts.push(...(getComputedStyle(element, part).content.match(/"[^"]*"/g) ?? []));
    }
  }
  return texts;
}

/** Codes, keys and moves are the same in every language. A name may be a bot's, which is not. */
const NOT_WORDS = 'noscript, [translate="no"]:not(bdi, .bot-name)';
const NAMES = /Tilerace|\bao\d+|localhost/g;

/** Fails if a page in the pseudo-language has a word that did not come from its catalogue. */
export async function expectNoPlainWords(page) {
  const texts = await page.evaluate(readAllText, NOT_WORDS);
  const plain = texts.filter((text) => /[a-z]{2}/i.test(text.replace(NAMES, "")));
  expect.soft([...new Set(plain)], page.url()).toEqual([]);
}
