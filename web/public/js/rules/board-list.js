/** Finds every board in a text. The Rust crate's `puzzle/text` takes the same steps. */
import { readScramble } from "../formats/scramble.js";
import { t } from "../i18n/index.js";
import { asOne, readRows } from "./board-blocks.js";
import { isLayout, notATile, readLayout, SIZE_PREFIX } from "./board-layout.js";
import { bare, splitLines } from "./board-lines.js";

/**
 * @import { Entry } from "./board-blocks.js"
 * @import { Reading } from "./board-layout.js"
 * @import { Line } from "./board-lines.js"
 */

/**
 * @param {string} text
 * @param {boolean} [inLink] A link within a link is not followed.
 * @returns {Entry[]} In the order of the text.
 */
export function findEntries(text, inLink = false) {
  const lines = splitLines(text).filter(({ kind }) => kind !== "break");
  if (!lines.length) return [];
  const whole = asOne(lines);
  if (isLayout(whole.reading)) return [whole];

  /** @type {Entry[][]} */
  const found = [];
  /** @type {Line[]} */
  let rows = [];
  for (const [index, line] of lines.entries()) {
    if (line.kind === "row" || isSpoiltRow(lines, index)) rows.push(line);
    else if (line.kind !== "heading") {
      const own = readAlone(line, inLink);
      found.push(
        readRows(rows),
        own.map((reading) => ({ line: line.number, isGrid: false, reading })),
      );
      rows = [];
    }
  }
  const entries = [...found.flat(), ...readRows(rows)];
  return [...entries, ...strayText(lines, entries)].sort((a, b) => a.line - b.line);
}

/**
 * A cell such as `n/a`, or one that a spreadsheet made a date, puts a slash in a row of a grid.
 * @param {Line[]} lines
 * @param {number} index
 */
function isSpoiltRow(lines, index) {
  const line = lines[index];
  const isLike = (/** @type {Line | undefined} */ other) =>
    other?.kind === "row" &&
    Math.abs(other.number - line.number) === 1 &&
    Math.abs(other.words.length - line.words.length) <= 2;
  const isAmongRows = isLike(lines[index - 1]) || isLike(lines[index + 1]);
  return line.kind === "board" && isAmongRows && !readAlone(line, false).some(isLayout);
}

/**
 * Words are a heading at the top, above a grid or with a colon. Elsewhere they stand where a board
 * should, and are a fault.
 * @param {Line[]} lines
 * @param {Entry[]} entries
 * @returns {Entry[]}
 */
function strayText(lines, entries) {
  let next = 0;
  return lines.flatMap(({ kind, number, text, words }) => {
    while (entries[next]?.line < number) next += 1;
    const below = entries[next];
    const isHeading = below && (next === 0 || below.isGrid || text.trimEnd().endsWith(":"));
    if (kind !== "heading" || isHeading) return [];
    return [{ line: number, isGrid: false, reading: notATile(words[0]) }];
  });
}

/**
 * @param {Line} line
 * @param {boolean} inLink
 * @returns {Reading[]}
 */
function readAlone({ kind, text }, inLink) {
  if (kind === "link") return inLink ? [t("paste.noBoardInLink")] : readLink(text);
  if (kind === "moves") {
    // Spaces or arrows are all that tells a scramble from a solution.
    const isScramble = /[\s↑↓←→]/.test(bare(text));
    return [(isScramble && readScramble(bare(text))) || t("paste.moves")];
  }
  const whole = readLayout([text]);
  if (isLayout(whole) || SIZE_PREFIX.test(text)) return [whole];
  // The board may be an item of a list, or one column of a table.
  const fields = [bare(text), ...text.split(/[\t,;|]/)].filter((field) => field.includes("/"));
  const boards = [...new Set(fields)].map((field) => readLayout([field])).filter(isLayout);
  return [boards.length === 1 ? boards[0] : whole];
}

/**
 * @param {string} text
 * @returns {Reading[]}
 */
function readLink(text) {
  const value = /[?&]board=([^&#]*)/.exec(text)?.[1];
  if (value !== undefined) {
    const read = (/** @type {string} */ part) =>
      findEntries(decoded(part), true).map(({ reading }) => reading);
    // A space ends a link in a sentence, but one that was typed may have spaces in it.
    const short = read(value.split(/\s/, 1)[0]);
    const boards = short.length && short.every(isLayout) ? short : read(value);
    return boards.length ? boards : [t("paste.noBoardInLink")];
  }
  if (/[?&]r=/.test(text)) return [t("paste.linkAmongBoards")];
  // Simon Tatham's Fifteen has the board after the `#`, or else a seed for its own shuffle.
  const game = decoded(/#(\S*)/.exec(text)?.[1] ?? "");
  return [SIZE_PREFIX.test(game) ? readLayout([game]) : t("paste.noBoardInLink")];
}

/**
 * A part of a link as text, without the punctuation of the sentence that the link ended.
 * @param {string} part
 */
function decoded(part) {
  let end = part.length;
  while (end > 0 && ">!?;:。」".includes(part[end - 1])) end -= 1;
  const value = new URLSearchParams(`v=${part.slice(0, end)}`).get("v") ?? "";
  return value.replace(/[>)]\.$/, "");
}
