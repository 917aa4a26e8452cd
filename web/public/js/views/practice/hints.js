import { ApiError, api } from "../../net/api.js";
import { Guide } from "../../practice/guide.js";
import { prefs } from "../../prefs.js";
import { applyMove, formatBoard } from "../../rules/board.js";
import { ownToken } from "../../session/identity.js";
import { announce, button, isPageKey } from "../../ui/dom.js";

/** @type {Record<string, string>} */
const WAYS = { U: "up", D: "down", L: "left", R: "right" };

const OFFLINE = "Hints need the server, which is out of reach.";
/** Short, to fit under the clock. */
const PROBLEMS = new Map([
  ["in_race", "Hints wait until your race is over."],
  ["busy", "The solver is busy. Try again in a moment."],
  ["offline", OFFLINE],
  ["unauthorized", "Not connected yet. Try again in a moment."],
]);

/**
 * The hint button and key, which point out the tile to move next.
 * @param {import("./session.js").Session} session
 * @param {import("../../board/board-view.js").BoardView} view
 * @param {() => void} changed Called when `note` changes.
 * @param {AbortSignal} signal
 */
export function hints(session, view, changed, signal) {
  /** @type {Guide | null} */
  let guide = null;
  /** @type {Element | null} */
  let pointed = null;
  let asking = false;
  let note = "";
  const element = button("Hint", give);
  element.title = "Points out the next tile (H). The solve then counts for no best.";

  /** @param {string} text */
  function say(text) {
    note = text;
    announce(text);
    changed();
  }

  /** Returns whether the kept solution had a move for the board as it is now. */
  function point() {
    const { run } = session;
    const move = run && guide?.nextMove(run.attempt);
    if (!move) return false;
    const { board } = run.attempt;
    const tile = applyMove(board, move)?.tiles[board.gap] ?? 0;
    run.excluded = true;
    pointed = view.element.querySelectorAll(".tile")[tile - 1];
    pointed.setAttribute("data-hint", WAYS[move]);
    say(`Move ${tile} ${WAYS[move]}. A hinted solve sets no best.`);
    return true;
  }

  async function give() {
    const attempt = session.board() && session.run?.attempt;
    if (!attempt || asking || point()) return;
    const [from, body] = [attempt.moves.length, { board: formatBoard(attempt.board) }];
    asking = true;
    say("Looking for a hint…");
    try {
      const best = await api("api/hint", { method: "POST", body, token: ownToken(), signal });
      guide = new Guide(attempt, from, best.solution);
      if (!point()) say("");
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const stillWanted = !signal.aborted && session.board() && session.run?.attempt === attempt;
      if (stillWanted) say(PROBLEMS.get(error.code) ?? error.message);
    } finally {
      asking = false;
    }
  }

  function clear() {
    pointed?.removeAttribute("data-hint");
    pointed = null;
    note = "";
    if (element.disabled !== !session.board()) element.disabled = !session.board();
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.code !== "KeyH" || event.ctrlKey || event.repeat) return;
    const movesTiles = Object.values(prefs.get("keys")).flat().includes(event.code);
    if (!movesTiles && isPageKey(event)) give();
  }

  clear();
  session.on("move", clear);
  session.on("table", clear);
  window.addEventListener("keydown", onKey, { signal });
  return { element, note: () => note };
}
