/** The replay of a solve that the address itself holds: practice's own, or one from SlidySim. */
import { readSlidySimLink } from "../../formats/slidysim.js";
import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { replayPath, unpackSolve } from "../../practice/replay-link.js";
import { boardAlone, onOneClock, outcomeOf } from "../../practice/solve.js";
import { parseBoard, sizeText } from "../../rules/board.js";
import { BoardError } from "../../rules/board-text.js";
import { compactMoves } from "../../rules/move-text.js";
import { copyButton } from "../../ui/copy-button.js";
import { h } from "../../ui/dom.js";
import { formatMoves, formatTime, formatTps } from "../../ui/format.js";
import { notice } from "../../ui/notice.js";
import { slidySimButton } from "../../ui/slidysim-button.js";
import { copyLinkButton, raceGhostLink } from "../../ui/solve-actions.js";
import { panel, replayScreen } from "./screen.js";
import { dealActions } from "./summary.js";

/** @import { PlayedBoard } from "../../practice/solve.js" */

/** @param {import("../../router.js").ViewContext} context */
export async function mount(context) {
  const { root, router, signal } = context;
  const query = new URLSearchParams(location.search);
  document.title = t("replay.pageTitle");
  try {
    if (query.has("r")) {
      root.replaceChildren();
      const boards = onOneClock(await readSlidySimLink(location.href));
      if (!signal.aborted) router.go(replayPath(boards), { replace: true });
      return;
    }
    const boards = unpackSolve(location.hash);
    const index = Math.max(0, [...boards.keys()].indexOf(Number(query.get("board")) - 1));
    const played = boardAlone(boards, index);
    const race = asRace(played);
    const about = [dealActions(race), aboutSolve(boards, index, race.standings[0].outcome)];
    const screen = replayScreen(race, context, { about, subject: played });
    screen.classList.add("lone-solve");
    root.replaceChildren(h("div", { class: "page" }, screen));
  } catch (error) {
    if (!(error instanceof BoardError)) throw error;
    const practice = h(
      "a",
      { class: "button primary", href: appUrl("practice") },
      t("nav.practice"),
    );
    if (!signal.aborted)
      root.replaceChildren(notice(t("replay.notLoaded"), error.message, practice));
  }
}

/**
 * A race of one, with what the replay's parts read of it.
 * @param {PlayedBoard} played
 */
function asRace(played) {
  const { board, solution, at } = played;
  const isSolved = outcomeOf([played]) === "solved";
  const standing = {
    seat: 0,
    player: { id: "solver", name: t("replay.solver"), kind: "person" },
    outcome: isSolved ? "solved" : null,
    place: 1,
    time_ms: isSolved ? (at.at(-1) ?? 0) : null,
    move_count: solution.length,
    solution,
    at,
  };
  const race = {
    size: sizeText(parseBoard(board)),
    board,
    picture: "numbers",
    standings: [standing],
  };
  return /** @type {import("../../replay/stored-race.js").StoredRace} */ (race);
}

/**
 * @param {PlayedBoard[]} boards
 * @param {number} index The one on show.
 * @param {string} outcome Its outcome.
 */
function aboutSolve(boards, index, outcome) {
  const played = boardAlone(boards, index);
  const [count, ms] = [played.solution.length, played.at.at(-1) ?? 0];
  const pace = t("replay.pace", { moves: formatMoves(count), tps: formatTps(count, ms) });
  const time = h("b", {}, outcome === "solved" ? formatTime(ms, 3) : t("history.dnf"));
  const isUntimed = new URLSearchParams(location.search).has("untimed");
  const copyMoves = copyButton(t("replay.copyMoves"), () => compactMoves(played.solution), "quiet");
  return panel(
    t("replay.solve"),
    ...(boards.length > 1 ? [boardSteps(index, boards.length)] : []),
    isUntimed ? h("p", {}, formatMoves(count)) : h("p", {}, time, ` · ${pace}`),
    h("p", { class: "replay-facts" }, t(isUntimed ? "replay.untimedMoves" : "replay.unchecked")),
    h("div", { class: "actions" }, raceGhostLink(boards), copyLinkButton(boards)),
    h("div", { class: "actions" }, ...(count ? [copyMoves, slidySimButton(played)] : [])),
  );
}

/**
 * @param {number} index
 * @param {number} total
 */
function boardSteps(index, total) {
  /**
   * @param {number} board From 1.
   * @param {string} label
   */
  const step = (board, label) => {
    const url = new URL(location.href);
    url.searchParams.set("board", `${board}`);
    return board >= 1 && board <= total
      ? h("a", { class: "button quiet", href: url.href }, label)
      : "";
  };
  return h(
    "div",
    { class: "actions replay-boards" },
    h("b", {}, t("practice.status.board", { board: index + 1, total })),
    step(index, t("replay.previousBoard")),
    step(index + 2, t("replay.nextBoard")),
  );
}
