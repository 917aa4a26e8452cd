/**
 * SlidySim's replay links. The parameter `r` holds a JSON array, deflated and in base64.
 *
 * The short form is `[solution, TPS × 1000, board, move times or -1]`. The long form has ten items,
 * of which these are read: 0, the score; 1, the solves, packed again; 3, TPS × 1000; 4 and 5, the
 * width and height. It has no board, so each solution is played backwards from the goal.
 */
import { t } from "../i18n/index.js";
import { formatBoard, isValidSize, solvedBoard } from "../rules/board.js";
import { badSize } from "../rules/board-layout.js";
import { splitLines } from "../rules/board-lines.js";
import { BoardError, readBoard } from "../rules/board-text.js";
import { afterMoves } from "../rules/board-walk.js";
import { compactMoves, expandMoves, undoingMoves } from "../rules/move-text.js";

/**
 * @import { Size } from "../rules/board.js"
 * @typedef {object} Solve
 * @property {string} board In the standard form.
 * @property {string} solution One letter a move.
 * @property {number[]} at When each move was made, in whole milliseconds from the start.
 */

const REPLAY_URL = "https://slidysim.github.io/replay?r=";
const PARAMETER = /[?&]r=/;
const LONG_FORM_ITEMS = 10;
/** For a text of links, and for what one unpacks to. A real 20x20 solve takes under 200 KB. */
const MAX_BYTES = 2 * 1024 * 1024;
const MAX_SOLVES = 1000;
const MAX_MOVES = 250_000;
const MAX_TIME_MS = 7 * 24 * 60 * 60 * 1000;
/** The pace of a link that has neither times nor a TPS. */
const FALLBACK_TPS = 5;
/** Inflating gives at most about a thousand bytes for one, so this bounds each step's output. */
const INFLATE_STEP_BYTES = 1024;

/** @param {string} text */
export function isSlidySimLink(text) {
  return PARAMETER.test(text) && splitLines(text.slice(0, MAX_BYTES)).some(isLinkLine);
}

/**
 * @param {string} text A link, or one a line.
 * @returns {Promise<Solve[]>} Several for an average, a marathon or a relay.
 * @throws {BoardError}
 */
export async function readSlidySimLink(text) {
  if (text.length > MAX_BYTES) throw tooLarge();
  const lines = splitLines(text).filter(({ kind }) => kind !== "break" && kind !== "heading");
  if (!lines.some(isLinkLine)) throw new BoardError(t("paste.noBoardInLink"));
  if (!lines.every(isLinkLine)) throw new BoardError(t("paste.linkAmongBoards"));
  /** @type {Solve[]} */
  const solves = [];
  for (const line of lines) {
    const items = await unpackLink(line.text);
    solves.push(...(items.length < LONG_FORM_ITEMS ? [readShort(items)] : await readLong(items)));
    const moves = solves.reduce((sum, { solution }) => sum + solution.length, 0);
    if (solves.length > MAX_SOLVES || moves > MAX_MOVES) throw tooLarge();
  }
  return solves;
}

/**
 * The short form. SlidySim's clock starts at the first move, so the times are counted from there.
 * @param {Solve} solve
 */
export async function slidySimLink({ board, solution, at }) {
  const times = at.map((ms) => Math.round(ms - at[0]));
  const seconds = (times[times.length - 1] ?? 0) / 1000;
  const tps = seconds > 0 ? solution.length / seconds : FALLBACK_TPS;
  const timed = times.length > 0 && times.length === solution.length;
  const items = [compactMoves(solution), Math.round(tps * 1000), board, timed ? times : -1];
  const packing = new Blob([JSON.stringify(items)]).stream();
  const packed = new Response(packing.pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return REPLAY_URL + encodeURIComponent(btoa(binary));
}

/** @param {{ text: string }} line */
function isLinkLine({ text }) {
  return PARAMETER.test(text) && !/[?&]board=/.test(text);
}

function damaged() {
  return new BoardError(t("paste.linkDamaged"));
}

function tooLarge() {
  return new BoardError(t("paste.linkTooLarge"));
}

/**
 * A space after `r=` is a `+` that was decoded once too often, or else the end of the link.
 * @param {string} link
 * @returns {Promise<unknown[]>}
 */
async function unpackLink(link) {
  const query = link.slice(link.search(PARAMETER) + 1);
  const value = /^[A-Za-z\d+/ ]*/.exec(new URLSearchParams(query).get("r") ?? "")?.[0] ?? "";
  const joined = value.trimEnd().replaceAll(" ", "+");
  const firstWord = new URLSearchParams(query.split(/\s/, 1)[0]).get("r") ?? "";
  const short = joined.slice(0, /^[A-Za-z\d+/ ]*/.exec(firstWord)?.[0].length);
  for (const base64 of new Set([joined, short, `${joined}+`])) {
    const json = await inflate(base64);
    if (json === null) continue;
    try {
      const items = JSON.parse(json);
      if (Array.isArray(items)) return items;
    } catch {
      break;
    }
  }
  throw damaged();
}

/**
 * @param {string} base64
 * @returns {Promise<string | null>} Null if it is not deflated text in base64.
 */
async function inflate(base64) {
  const decoder = new TextDecoder();
  let [text, size] = ["", 0];
  try {
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    let sent = 0;
    const steps = new ReadableStream({
      pull(controller) {
        if (sent >= bytes.length) return controller.close();
        controller.enqueue(bytes.subarray(sent, sent + INFLATE_STEP_BYTES));
        sent += INFLATE_STEP_BYTES;
      },
    });
    const reader = steps.pipeThrough(new DecompressionStream("deflate")).getReader();
    while (size <= MAX_BYTES) {
      const { done, value } = await reader.read();
      if (done) return text + decoder.decode();
      size += value.length;
      text += decoder.decode(value, { stream: true });
    }
    reader.cancel().catch(() => {});
  } catch {
    return null;
  }
  throw tooLarge();
}

/**
 * @param {unknown[]} items
 * @returns {Solve}
 */
function readShort([moves, milliTps, start, times]) {
  if (typeof moves !== "string" || typeof start !== "string") throw damaged();
  const board = readBoard(start);
  const solution = readMoves(moves, MAX_MOVES);
  if (!afterMoves(board, solution)) throw new BoardError(t("paste.linkIllegal"));
  const listed = Array.isArray(times) && times.length > 0;
  const at = listed ? checkedTimes(times, solution) : evenTimes(solution, Number(milliTps) / 1000);
  return { board: formatBoard(board), solution, at };
}

/**
 * The solves are packed as `SOLUTIONS;TIMES;MOVES;TPS;MEMO;[MOVETIMES]`, each a list with commas.
 * Within the brackets, `;` parts the solves.
 * @param {any[]} items
 * @returns {Promise<Solve[]>}
 */
async function readLong([score, packed, , milliTps, width, height]) {
  if (!Number.isInteger(width) || !Number.isInteger(height)) throw damaged();
  if (!isValidSize({ width, height })) throw new BoardError(badSize({ width, height }));
  if (typeof packed !== "string" || !packed) throw new BoardError(t("paste.linkNoReplay"));
  const data = await inflate(packed);
  if (data === null) throw damaged();
  const [head, bracketed = ""] = data.split(/[[\]]/, 2);
  const [solutions, , , tps = []] = head.split(";", 4).map((list) => list.split(","));
  if (!solutions.join("")) throw new BoardError(t("paste.linkNoReplay"));
  if (solutions.length > MAX_SOLVES) throw tooLarge();
  const lists = bracketed.split(";", MAX_SOLVES).map((list) => list.split(","));
  const sizes = solutions.length > 1 ? relaySizes(score, { width, height }) : null;

  let [movesLeft, lastEnd] = [MAX_MOVES, 0];
  return solutions.map((moves, index) => {
    const size = sizes ? sizes[index] : { width, height };
    if (!size) throw damaged();
    const solution = readMoves(moves, movesLeft);
    movesLeft -= solution.length;
    const start = afterMoves(solvedBoard(size), undoingMoves(solution));
    if (!start) throw new BoardError(t("paste.linkIllegal"));
    const board = formatBoard(start);
    if (lists[0].length < 2 || !lists[index]?.[0]) {
      const pace = Number(tps[index]) || Number(milliTps) / 1000;
      return { board, solution, at: evenTimes(solution, pace) };
    }
    const times = checkedTimes(lists[index].map(Number), solution);
    // If one clock ran through all the solves, each starts where the one before it ended.
    const begun = times[0] >= lastEnd ? lastEnd : 0;
    lastEnd = times[times.length - 1];
    return { board, solution, at: times.map((ms) => ms - begun) };
  });
}

/**
 * @param {any} score
 * @param {Size} largest
 * @returns {Size[] | null} Null if all the solves have one size.
 */
function relaySizes(score, { width, height }) {
  const down = (/** @type {number} */ side) =>
    Array.from({ length: side - 1 }, (_, step) => side - step);
  switch (score?.avglen === 1 && score.gameMode) {
    case "2-N relay":
      return down(Math.min(width, height)).map((side) => ({ width: side, height: side }));
    case "Width relay":
      return down(width).map((width) => ({ width, height }));
    case "Height relay":
      return down(height).map((height) => ({ width, height }));
    case "Everything-up-to relay":
      return down(height).flatMap((height) => down(width).map((width) => ({ width, height })));
    default:
      return null;
  }
}

/**
 * @param {string} text
 * @param {number} most
 */
function readMoves(text, most) {
  const moves = expandMoves(text);
  if (moves === null) throw damaged();
  if (moves.length > most) throw tooLarge();
  return moves;
}

/**
 * @param {any[]} times
 * @param {string} solution
 * @returns {number[]}
 */
function checkedTimes(times, solution) {
  const inOrder = times.every(
    (ms, move) => typeof ms === "number" && ms >= (times[move - 1] ?? 0) && ms <= MAX_TIME_MS,
  );
  if (!inOrder || times.length !== solution.length) throw new BoardError(t("paste.linkTimes"));
  return times.map(Math.round);
}

/**
 * @param {string} solution
 * @param {number} tps
 */
function evenTimes(solution, tps) {
  const isUsable = tps > 0 && (solution.length * 1000) / tps <= MAX_TIME_MS;
  const stepMs = 1000 / (isUsable ? tps : FALLBACK_TPS);
  return Array.from(solution, (_, move) => Math.round((move + 1) * stepMs));
}
