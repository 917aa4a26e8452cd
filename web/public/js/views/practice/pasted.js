/** Works out what a pasted text is: boards, or a way to some other page. */
import { isSlidySimLink, readSlidySimLink } from "../../formats/slidysim.js";
import { appPath } from "../../lib/urls.js";
import {
  ghostPath,
  isPackedSolve,
  packSolve,
  replayPath,
  unpackSolve,
} from "../../practice/replay-link.js";
import { onOneClock, outcomeOf } from "../../practice/solve.js";
import { readBoards } from "../../rules/board-text.js";
import { expandMoves } from "../../rules/move-text.js";

/** @import { Run } from "../../practice/run.js" */
/** @import { Board } from "../../rules/board.js" */

/** A pasted solution has no times, and plays slowly enough to follow. */
const MOVE_MS = 250;

/**
 * It waits only for a link of SlidySim's, so that a board is laid out at once.
 * @param {string} text
 * @param {Run | null} run What is on the table.
 * @returns {Board[] | string | Promise<string>} Boards, or a path from the app's root.
 * @throws {import("../../rules/board-text.js").BoardError}
 */
export function readPasted(text, run) {
  if (isSlidySimLink(text)) {
    return readSlidySimLink(text).then((boards) => replayPath(onOneClock(boards)));
  }
  return linkedPage(text) ?? replayOf(text, run) ?? readBoards(text);
}

/**
 * A solve's link holds the solve, so it opens here whichever server it names.
 * @param {string} text
 */
function linkedPage(text) {
  const [link] = /https?:\/\/\S+/.exec(text) ?? [];
  const url = link && parseUrl(link);
  if (!url) return null;
  if (isPackedSolve(url.hash)) {
    return (url.pathname.endsWith("/practice") ? ghostPath : replayPath)(unpackSolve(url.hash));
  }
  const path = appPath(url.href);
  return path && !url.searchParams.has("board") ? path + url.search + url.hash : null;
}

/** @param {string} link */
function parseUrl(link) {
  try {
    return new URL(link);
  } catch {
    return null;
  }
}

/**
 * Moves name no board, so they mean something only as moves on the boards that are on the table.
 * @param {string} text
 * @param {Run | null} run
 */
function replayOf(text, run) {
  const solutions = text
    .trim()
    .split(/\s*\n\s*/)
    .map((line) => (/\s/.test(line) ? null : expandMoves(line)));
  const own = run?.boards ?? [];
  if (!run || solutions.length > own.length || !solutions.every(Boolean)) return null;
  if (own.every(({ solution }, index) => solution === (solutions[index] ?? ""))) {
    return replayPath(own);
  }
  const boards = own.map(({ board }, index) => {
    const solution = solutions[index] ?? "";
    return { board, solution, at: Array.from(solution, (_, move) => (move + 1) * MOVE_MS) };
  });
  const solve = onOneClock(boards);
  return outcomeOf(solve) === "solved" ? `replay?untimed#${packSolve(solve)}` : null;
}
