import { formatNumber, t } from "../../i18n/index.js";
import { DNF, scoreOf } from "../../practice/averages.js";
import { BLINDFOLD, FEWEST, marathonLength, PASTED, RELAY, SINGLE } from "../../practice/plan.js";
import { counts } from "../../practice/solve.js";
import { formatSize, formatTime } from "../../ui/format.js";
import { sentences } from "../../ui/sentences.js";
import { shuffleName } from "../../ui/shuffle-picker.js";

/** @import { Metric } from "../../practice/averages.js" */
/** @import { Plan } from "../../practice/plan.js" */
/** @import { Run } from "../../practice/run.js" */
/** @import { Solve } from "../../practice/solve.js" */

/** @type {Map<string, import("../../i18n/index.js").Key>} */
export const MODE_NAMES = new Map([
  [SINGLE, "practice.single"],
  [RELAY, "practice.relay"],
  [BLINDFOLD, "practice.blindfold"],
  [FEWEST, "practice.fewest"],
]);

/** @param {Plan} plan */
export function planName({ size, mode, shuffle }) {
  const [boards, key] = [marathonLength(mode), mode !== SINGLE && MODE_NAMES.get(mode)];
  const modeName = boards ? t("practice.marathonOf", { boards }) : key && t(key);
  const source = shuffle === PASTED ? t("practice.pasted") : shuffleName(shuffle);
  return [formatSize(size), modeName, source].filter(Boolean).join(" · ");
}

/** @param {Metric} metric */
export function metricName(metric) {
  return t(metric === "tps" ? "practice.tps" : `history.${metric}`);
}

/** @param {number} length One of `LENGTHS`. */
export function lengthName(length) {
  return length === 1 ? t("history.single") : `ao${length}`;
}

/**
 * @param {number | null} score
 * @param {Metric} metric
 * @param {number} [length] Of the average that it is.
 */
export function scoreText(score, metric, length = 1) {
  if (score === null) return "–";
  if (score === DNF) return t("history.dnf");
  if (metric === "time") return formatTime(Math.round(score));
  return formatNumber(Math.abs(score), metric === "moves" && length === 1 ? 0 : 2);
}

/**
 * A solve in a list, in brackets if it counts for nothing.
 * @param {Solve} solve
 * @param {Metric} [metric] Without it, the time to the millisecond.
 */
export function solveText(solve, metric) {
  const exact = solve.dnf ? t("history.dnf") : formatTime(solve.time_ms, 3);
  const score = metric ? scoreText(scoreOf(solve, metric), metric) : exact;
  const text = solve.penalty_ms && (metric ?? "time") === "time" ? `${score}+` : score;
  return counts(solve) ? text : `(${text})`;
}

/**
 * @param {number} moves
 * @param {{ optimal: boolean, at_least: number }} best
 */
export function fewestText(moves, { optimal, at_least }) {
  if (!optimal) return t("fewest.bound", { count: moves - at_least });
  return t("fewest.over", { count: moves - at_least });
}

/**
 * @param {import("./table.js").Table} table
 * @param {{ metric: Metric, length: number }[]} beaten The main metric's come first.
 * @param {Metric} main
 */
export function runStatus({ run, isResumed, followsDnf }, beaten, main) {
  const before = followsDnf ? t("practice.status.afterDnf") : "";
  if (!run) return sentences(before, t("practice.status.idle"));
  if (run.phase === "dnf") return t("practice.status.dnf");
  if (run.phase === "solved") return solvedStatus(run, beaten, main);
  if (run.phase === "ready") return sentences(before, readyStatus(run));
  const board =
    run.deals.length > 1 &&
    t("practice.status.board", { board: run.index + 1, total: run.deals.length });
  const hinted = run.isHinted && t("practice.status.hinted");
  return [board, hinted || (isResumed && t("practice.status.resumed"))].filter(Boolean).join(" · ");
}

/** @param {Run} run */
function readyStatus(run) {
  if (run.ghost) return t("practice.status.ghostReady");
  if (run.plan.mode === BLINDFOLD) return t("practice.status.memorise");
  return t(isUncountedRetry(run) ? "practice.status.retryReady" : "practice.status.ready");
}

/** @param {Run} run Pasted boards never count, so theirs needs no telling. */
function isUncountedRetry({ isRetry, plan }) {
  return isRetry && plan.shuffle !== PASTED;
}

/**
 * @param {Run} run
 * @param {{ metric: Metric, length: number }[]} beaten
 * @param {Metric} main
 */
function solvedStatus(run, beaten, main) {
  if (run.isHinted) return t("practice.status.solvedWithHint");
  if (run.ghost) {
    const leadMs = (run.ghost.at(-1)?.at.at(-1) ?? 0) - run.attempt.timeMs;
    const key = leadMs > 0 ? "practice.status.beatGhost" : "practice.status.lostToGhost";
    return t(key, { time: formatTime(Math.abs(leadMs), 3) });
  }
  if (isUncountedRetry(run)) return t("practice.status.solvedAgain");
  // There is room for one best. The table of figures marks them all.
  const own = beaten.filter(({ metric }) => metric === main);
  const best = own.find(({ length }) => length === 1) ?? own.at(-1) ?? beaten[0];
  if (!best) return t("practice.status.solved");
  if (best.metric === main && best.length === 1) return t("practice.status.best");
  const names = [
    best.metric !== main && metricName(best.metric),
    best.length > 1 && lengthName(best.length),
  ];
  return t("practice.status.bestOf", { figure: names.filter(Boolean).join(" ") });
}
