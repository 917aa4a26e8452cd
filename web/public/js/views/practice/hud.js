import { formatNumber, t } from "../../i18n/index.js";
import { BLINDFOLD, FEWEST } from "../../practice/plan.js";
import { h, setText } from "../../ui/dom.js";
import { formatSize, formatTime, formatTps } from "../../ui/format.js";
import { figures } from "./parts.js";
import { planName } from "./wording.js";

/**
 * The clock and the figures of the run, which become its result at the solve.
 * @param {import("./table.js").Table} table
 * @param {() => { status: string, best: import("./optimum.js").Score["best"] }} news
 * @param {HTMLElement[]} beside The finished picture, and the ghost.
 */
export function hud(table, news, ...beside) {
  const label = h("h1");
  const clock = h("p", { class: "practice-clock", role: "timer" });
  const pace = figures(t("practice.moves"), t("practice.tps"));
  const status = h("p", { class: "practice-status" });
  return {
    element: h("section", { class: "practice-hud" }, label, clock, pace.element, status, ...beside),
    /** Returns whether a clock is running. */
    draw() {
      const { run, plan } = table;
      const [now, { status: text, best }] = [performance.now(), news()];
      const [ms, moves] = [run?.timeMs(now) ?? 0, run?.moveCount ?? 0];
      const running = run?.phase === "running";
      const size = formatSize(plan.size);
      setText(label, run?.ghost ? t("practice.ghostRace", { size }) : planName(plan));
      setText(clock, formatTime(ms));
      clock.classList.toggle("running-clock", running);
      setText(status, text);

      let second = [t("practice.tps"), run?.phase === "solved" && ms ? formatTps(moves, ms) : "–"];
      if (plan.mode === BLINDFOLD)
        second = [t("practice.memo"), formatTime(run?.memoMs(now) ?? 0, 1)];
      if (plan.mode === FEWEST) {
        const bound = best && `${best.optimal ? "" : "≥ "}${formatNumber(best.at_least)}`;
        second = [t("analysis.optimal"), bound ?? "–"];
      }
      pace.rename(1, second[0]);
      pace.set(formatNumber(moves), second[1]);
      return running || (run?.phase === "ready" && plan.mode === BLINDFOLD);
    },
  };
}
