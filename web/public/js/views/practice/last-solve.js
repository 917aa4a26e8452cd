import { t } from "../../i18n/index.js";
import { appUrl } from "../../lib/urls.js";
import { replayPath } from "../../practice/replay-link.js";
import { button, h } from "../../ui/dom.js";
import { scoreFewest } from "./optimum.js";
import { splitList } from "./splits.js";
import { markResult } from "./times.js";

/** @import { Score } from "./optimum.js" */
/** @import { Run } from "../../practice/run.js" */

/**
 * The splits of the run that has just ended, and what can be done with it.
 * @param {import("./table.js").Table} table
 * @param {import("./times.js").Times} times
 * @param {{ open: (id: string) => void, onScore: (score: Score) => void }} listeners
 * @param {AbortSignal} signal
 */
export function lastSolve(table, times, { open, onScore }, signal) {
  const actions = h("div", { class: "practice-links" });
  const splits = h("div");
  /** @type {Run | null} */
  let shown = null;
  /** @type {Score | null} */
  let score = null;

  /** @param {import("../../practice/solve.js").SolveEntry} entry */
  function fill(entry) {
    const [{ id, boards = [] }, run] = [entry, shown];
    markResult(entry);
    const href = appUrl(replayPath(boards));
    actions.replaceChildren(
      h("a", { class: "button quiet", href }, t("share.replay")),
      button(t("practice.retry"), () => table.retry(), "quiet"),
      button(t("share.more"), () => open(id), "quiet"),
    );
    splits.replaceChildren(splitList(boards));
    /** @param {Score} news */
    const show = (news) => {
      if (shown !== run) return;
      score = news;
      onScore(news);
    };
    scoreFewest(entry, show, signal);
  }

  return {
    actions,
    splits,
    score: () => score,
    draw() {
      const last = times.last?.run === table.run ? times.last : null;
      if ((last?.run ?? null) === shown) return;
      [shown, score] = [last?.run ?? null, null];
      if (last) fill(last.entry);
      else for (const part of [actions, splits]) part.replaceChildren();
    },
  };
}
