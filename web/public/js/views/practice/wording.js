import { t } from "../../i18n/index.js";
import { marathonLength, PASTED, RELAY } from "../../practice/plan.js";
import { formatSize, formatTime } from "../../ui/format.js";
import { shuffleName } from "../../ui/shuffle-picker.js";

/** @import { Plan } from "../../practice/plan.js" */

/** @param {{ mode: string, shuffle: string }} planOrSolve */
function kindName({ mode, shuffle }) {
  if (shuffle === PASTED) return t("practice.pasted");
  const boards = marathonLength(mode);
  const modeName = boards
    ? t("practice.marathonOf", { boards })
    : mode === RELAY && t("practice.relay");
  return [modeName, shuffleName(shuffle)].filter(Boolean).join(" · ");
}

/** @param {Plan} plan */
export function planName(plan) {
  return `${formatSize(plan.size)} · ${kindName(plan)}`;
}

/** @param {number | null} ms */
export function timeOrDash(ms) {
  return ms === null ? "–" : formatTime(ms);
}

/** @param {import("./session.js").Session} session */
export function runStatus({ run, isBest, isResumed }) {
  if (!run) return t("practice.status.idle");
  if (run.phase === "ready") return t("practice.status.ready");
  if (run.phase === "solved" && run.excluded) return t("practice.status.solvedWithHint");
  if (run.phase === "solved")
    return isBest ? t("practice.status.best") : t("practice.status.solved");
  const board =
    run.deals.length > 1 &&
    t("practice.status.board", { board: run.index + 1, total: run.deals.length });
  const hinted = run.excluded && t("practice.status.hinted");
  return [board, hinted || (isResumed && t("practice.status.resumed"))].filter(Boolean).join(" · ");
}
