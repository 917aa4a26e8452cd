import { t } from "../../i18n/index.js";
import { ApiError, api } from "../../net/api.js";
import { Guide } from "../../practice/guide.js";
import { prefs } from "../../prefs.js";
import { applyMove, formatBoard } from "../../rules/board.js";
import { ownToken } from "../../session/identity.js";
import { announce, button, isPageKey } from "../../ui/dom.js";

/** @type {Record<string, "up" | "down" | "left" | "right">} */
const WAYS = { U: "up", D: "down", L: "left", R: "right" };

/** Many times what the solver takes. A network that swallows requests reports no error by itself. */
const ANSWER_WITHIN_MS = 15_000;

/** @type {Map<string, import("../../i18n/index.js").Key>} Short, to fit under the clock. */
const PROBLEMS = new Map([
  ["in_race", "hint.inRace"],
  ["busy", "hint.busy"],
  ["offline", "hint.offline"],
  ["cancelled", "hint.offline"],
  ["unreadable", "hint.offline"],
  ["unauthorized", "hint.notConnected"],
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
  const element = button(t("hint.button"), give);
  element.title = t("hint.about");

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
    say(t(`hint.move.${WAYS[move]}`, { tile: `${tile}` }));
    return true;
  }

  async function give() {
    const attempt = session.board() && session.run?.attempt;
    if (!attempt || asking || point()) return;
    const [from, body] = [attempt.moves.length, { board: formatBoard(attempt.board) }];
    asking = true;
    say(t("hint.looking"));
    try {
      const best = await askServer(body, signal);
      guide = new Guide(attempt, from, best.solution);
      if (!point()) say("");
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const stillWanted = !signal.aborted && session.board() && session.run?.attempt === attempt;
      const problem = PROBLEMS.get(error.code);
      if (stillWanted) say(problem ? t(problem) : error.message);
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

/**
 * Rejects with the code "cancelled" when the answer is late, or the page is left.
 * @param {{ board: string }} body
 * @param {AbortSignal} pageSignal
 * @returns {Promise<{ solution: string }>}
 */
function askServer(body, pageSignal) {
  const request = new AbortController();
  const { signal } = request;
  const cancel = () => request.abort();
  const timer = setTimeout(cancel, ANSWER_WITHIN_MS);
  pageSignal.addEventListener("abort", cancel);
  return api("api/hint", { method: "POST", body, token: ownToken(), signal }).finally(() => {
    clearTimeout(timer);
    pageSignal.removeEventListener("abort", cancel);
  });
}
