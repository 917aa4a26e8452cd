import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { FEWEST } from "../../practice/plan.js";
import { replayPath } from "../../practice/replay-link.js";
import { shelf } from "../../practice/shelf.js";
import { counts, moveCount } from "../../practice/solve.js";
import { h, setText } from "../../ui/dom.js";
import { formatDateTime, formatMoves, formatTime, formatTps } from "../../ui/format.js";
import { confirmButton } from "../../ui/presses.js";
import { slidySimButton } from "../../ui/slidysim-button.js";
import { copyLinkButton, raceGhostLink } from "../../ui/solve-actions.js";
import { scoreFewest } from "./optimum.js";
import { sheet } from "./parts.js";
import { undoBar } from "./sessions.js";
import { splitList } from "./splits.js";
import { planName, solveText } from "./wording.js";

/** @import { SolveEntry } from "../../practice/solve.js" */

/**
 * One solve, with all that can be done with it.
 * @param {import("./times.js").Times} times
 * @param {AbortSignal} signal
 */
export function solveDialog(times, signal) {
  const body = h("div", { class: "solve-details", tabindex: "-1" });
  const undo = undoBar(times);
  const dialog = sheet(t("replay.solve"), body);
  let shownId = "";

  /** @param {string} id */
  async function show(id) {
    shownId = id;
    const [{ solve, ...entry } = { id, changed_at: 0 }] = await shelf.library.whole([id]);
    if (id !== shownId || signal.aborted) return;
    body.replaceChildren(...(solve ? details({ ...entry, solve }) : [undo.element]));
    if (!solve && !times.deletions.length) return dialog.close();
    undo.draw();
    if (dialog.open) body.focus();
    else dialog.showModal();
  }

  /** @param {SolveEntry} whole */
  function details(whole) {
    const { id, solve } = whole;
    const score = h("p", { role: "status" });
    scoreFewest(whole, ({ text }) => setText(score, text), signal);
    const remove = confirmButton(t("history.delete"), t("common.sure"), async () => {
      await times.deleteSolve(id, solveText(solve));
      if (dialog.open) show(id);
    });
    return [
      h("p", { class: "solve-time" }, headline(solve)),
      ...facts(solve).map((text) => h("p", {}, text)),
      score,
      solve.comment ? h("blockquote", { translate: "no" }, solve.comment) : "",
      splitList(whole.boards ?? []),
      ...actions(whole),
      remove,
    ];
  }

  times.on("change", () => {
    const isDeleted = times.deletions.at(-1)?.wholes[0].id === shownId;
    if (dialog.open && body.contains(undo.element) && !isDeleted) dialog.close();
  });
  return { element: dialog, show };
}

/** @param {import("../../practice/solve.js").Solve} solve */
function headline(solve) {
  const { mode, move_count, dnf } = solve;
  return mode === FEWEST && move_count && !dnf ? formatMoves(move_count) : solveText(solve);
}

/** @param {import("../../practice/solve.js").Solve} solve */
function facts(solve) {
  const { ended_at, time_ms, move_count, memo_ms, dnf } = solve;
  return [
    `${planName(solve)} · ${formatDateTime(ended_at)}`,
    move_count !== null &&
      t("replay.pace", { moves: formatMoves(move_count), tps: formatTps(move_count, time_ms) }),
    dnf && t("history.givenUpAfter", { time: formatTime(time_ms) }),
    memo_ms !== undefined && t("history.memo", { time: formatTime(memo_ms) }),
    !counts(solve) && t("history.uncounted"),
  ].filter((text) => typeof text === "string");
}

/** @param {SolveEntry} whole */
function actions({ boards = [] }) {
  /**
   * @param {string} path
   * @param {string} label
   */
  const go = (path, label) => h("a", { class: "button primary", href: appUrl(path) }, label);
  const row = (/** @type {(HTMLElement | "")[]} */ ...all) =>
    h("div", { class: "actions" }, ...all);
  if (!moveCount(boards)) {
    const query = new URLSearchParams({ board: boards[0]?.board });
    const practise = boards.length ? row(go(`practice?${query}`, t("replay.practise"))) : "";
    return [h("p", {}, t("history.noMoves")), practise];
  }
  return [
    row(go(replayPath(boards), t("share.analyse")), raceGhostLink(boards)),
    // A link of SlidySim's holds one board, so a relay's replay has one for each.
    row(copyLinkButton(boards), boards.length === 1 ? slidySimButton(boards[0]) : ""),
  ];
}
