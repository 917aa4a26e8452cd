/** Sorts the lines of a text by what they can be, as the server's reader does. */
import { SIZE_PREFIX } from "./board-layout.js";
import { findWords, isRule, tileOf } from "./board-rows.js";

/**
 * @typedef {"break" | "heading" | "row" | "board" | "moves" | "link"} Kind
 *   A "row" has numbers that mean nothing until its neighbours are known. A "board" shows its own
 *   shape, with slashes or a size in front.
 * @typedef {object} Line
 * @property {number} number From 1.
 * @property {string} text Without its comment.
 * @property {string[]} words
 * @property {Kind} kind
 */

/** A spreadsheet's error, such as `#N/A`, is no comment: that would drop a board in silence. */
const COMMENT = /#(?!DIV\/0!|N\/A|NAME\?|NULL!|NUM!|REF!|VALUE!)/;
const LINK = /:\/\/|[?&](r|board)=|fifteen\.html/;
/** The fence around a block of code in a chat. */
const FENCE = /^(```|~~~)\D*$/;
/** The number or bullet of an item in a list. */
const MARKER = /^(\d+[.):]?|[-*•>])\s+/;

/**
 * @param {string} text
 * @returns {Line[]}
 */
export function splitLines(text) {
  const lines = text.normalize("NFKC").split(/\r\n|\r|\n/);
  return lines.map((line, index) => {
    const text = withoutComment(line.replaceAll("\uFEFF", ""));
    const words = findWords(text);
    return { number: index + 1, text, words, kind: kindOf(text.trim(), words) };
  });
}

/**
 * A line without the quotes around it, and without its number or bullet in a list.
 * @param {string} text
 */
export function bare(text) {
  return unquoted(unquoted(text).replace(MARKER, ""));
}

/** @param {string} text */
function unquoted(text) {
  const spaced = text.replace(/["`]/g, " ");
  return text.slice(spaced.length - spaced.trimStart().length, spaced.trimEnd().length);
}

/** @param {string} line */
function withoutComment(line) {
  const start = line.trimStart();
  if (start.startsWith("//") || (FENCE.test(start) && !LINK.test(start))) return "";
  const [before] = line.split(COMMENT, 1);
  // In a link, `#` begins a comment only after a space.
  return LINK.test(before) ? line.split(/\s#/, 1)[0] : before;
}

/**
 * @param {string} text
 * @param {string[]} words
 * @returns {Kind}
 */
function kindOf(text, words) {
  if (!words.length || isRule(text)) return "break";
  if (LINK.test(text)) return "link";
  if (/^[UDLR↑↓←→][UDLR↑↓←→\d\s]*$/i.test(bare(text)) && !isHex(words.join(""))) return "moves";
  if (isHeading(words)) return "heading";
  const hasRows = text.split("/").filter((row) => row.trim()).length > 1;
  // A slash at the end says that more rows follow, and one in `#N/A` parts no rows.
  if (hasRows && !text.endsWith("/") && !text.includes("#")) return "board";
  return SIZE_PREFIX.test(text) && !text.endsWith(":") ? "board" : "row";
}

/**
 * A row or more of a 4x4 board in hexadecimal, where `D` is a tile and `face` is no word.
 * @param {string} word
 */
function isHex(word) {
  return /^[\da-f_]{4,}$/i.test(word);
}

/**
 * A title, a label or the names of columns: it begins with a word, and is not mostly numbers.
 * @param {string[]} words
 */
function isHeading(words) {
  const isWord = (/** @type {string} */ word) =>
    /^(\d+-)?\p{L}/u.test(word) && tileOf(word) === null && !isHex(word);
  const names = words.filter((word) => isWord(word) && word.length > 1).length;
  const numbers = words.filter((word) => tileOf(word) !== null).length;
  // A scramble with a slip in it must be named, not skipped.
  return isWord(words[0]) && !/^[UDLR][1-9]?$/.test(words[0]) && names >= Math.max(numbers, 1);
}
