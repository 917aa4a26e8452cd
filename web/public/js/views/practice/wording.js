import { marathonLength, PASTED, RELAY } from "../../practice/plan.js";
import { formatSize, formatTime } from "../../ui/format.js";
import { shuffleName } from "../../ui/shuffle-picker.js";

/** @import { Plan } from "../../practice/plan.js" */

/** @param {{ mode: string, shuffle: string }} planOrSolve */
function kindName({ mode, shuffle }) {
  if (shuffle === PASTED) return "Pasted board";
  const boards = marathonLength(mode);
  const modeName = boards ? `Marathon of ${boards}` : mode === RELAY && "Relay";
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
  if (!run) return "Press Start to shuffle.";
  if (run.phase === "ready") return "Move to start the clock.";
  if (run.phase === "solved" && run.excluded) return "Solved! Hinted, so not counted.";
  if (run.phase === "solved") return isBest ? "Solved! A new best." : "Solved!";
  const board = run.deals.length > 1 && `Board ${run.index + 1} of ${run.deals.length}`;
  const hinted = run.excluded && "Hinted: no best, no average";
  return [board, hinted || (isResumed && "Resumed. The clock ran on.")].filter(Boolean).join(" · ");
}
