import { formatNumber, t } from "../../i18n/index.js";
import { h, setText } from "../../ui/dom.js";
import { formatTime, formatTps } from "../../ui/format.js";
import { figures } from "./parts.js";
import { planName, runStatus } from "./wording.js";

/**
 * The clock and the figures of the run, which become its result at the solve.
 * @param {import("./session.js").Session} session
 * @param {HTMLElement} goal
 * @param {() => string} note What a hint has to say, in place of the run's status.
 */
export function hud(session, goal, note) {
  const label = h("h1");
  const clock = h("p", { class: "practice-clock", role: "timer" });
  const pace = figures(t("practice.moves"), t("practice.tps"));
  const status = h("p", { class: "practice-status" });
  return {
    element: h("section", { class: "practice-hud" }, label, clock, pace.element, status, goal),
    /** Returns whether the clock is running. */
    draw() {
      const { run } = session;
      const [ms, moves] = [run?.timeMs(performance.now()) ?? 0, run?.moveCount ?? 0];
      const running = run?.phase === "running";
      setText(label, planName(session.plan));
      setText(clock, formatTime(ms));
      clock.classList.toggle("running-clock", running);
      pace.set(formatNumber(moves), run?.phase === "solved" && ms ? formatTps(moves, ms) : "–");
      setText(status, note() || runStatus(session));
      return running;
    },
  };
}
