import { t } from "../../i18n/index.js";
import { ApiError, api } from "../../net/api.js";
import { Guide } from "../../practice/guide.js";
import { BLINDFOLD, FEWEST } from "../../practice/plan.js";
import { applyMove, formatBoard } from "../../rules/board.js";
import { ownToken } from "../../session/identity.js";
import { announce, button } from "../../ui/dom.js";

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
 * The hint button, which points out the tile to move next.
 * @param {import("./table.js").Table} table
 * @param {import("../../board/board-view.js").BoardView} view
 * @param {() => void} changed Called when `note` changes.
 * @param {AbortSignal} signal
 */
export function hints(table, view, changed, signal) {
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
    const { run } = table;
    const move = run && !run.isOver && guide?.nextMove(run.attempt);
    if (!move) return false;
    const { board } = run.attempt;
    const tile = applyMove(board, move)?.tiles[board.gap] ?? 0;
    run.isHinted = true;
    pointed = view.element.querySelectorAll(".tile")[tile - 1];
    pointed.setAttribute("data-hint", WAYS[move]);
    say(t(`hint.move.${WAYS[move]}`, { tile: `${tile}` }));
    return true;
  }

  async function give() {
    const attempt = isOffered() && table.run?.attempt;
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
      const stillWanted = !signal.aborted && table.board() && table.run?.attempt === attempt;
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
    if (element.disabled === isOffered()) element.disabled = !isOffered();
  }

  /** A hint would name a hidden tile, or give the fewest moves away. */
  function isOffered() {
    return !!table.board() && ![BLINDFOLD, FEWEST].includes(table.plan.mode);
  }

  clear();
  table.on("move", clear);
  table.on("table", clear);
  return { element, give, note: () => note };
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
