/** Bests and averages, as SlidySim works them out. */
import { counts } from "./solve.js";

/** @import { Solve } from "./solve.js" */
/** @typedef {"time" | "moves" | "tps"} Metric */

/** @type {Metric[]} */
export const METRICS = ["time", "moves", "tps"];
/** How many solves each figure takes. A single is the figure of one. */
export const LENGTHS = [1, 5, 12, 50, 100];
/** The value of a solve that was given up, and of an average that has two such. */
export const DNF = Infinity;

/**
 * A solve by one metric. Lower is better in each, so TPS is negative.
 * @param {Solve} solve
 * @param {Metric} metric
 * @returns {number | null} Null where it is not known.
 */
export function scoreOf({ time_ms, move_count, dnf }, metric) {
  if (metric === "time") return dnf ? DNF : time_ms;
  if (move_count === null) return null;
  if (dnf) return DNF;
  if (metric === "moves") return move_count;
  return time_ms ? (-1000 * move_count) / time_ms : null;
}

/** One metric's figures. Adding a solve costs the same however many came before it. */
export class Series {
  /** @type {number[]} Oldest first. */
  scores = [];
  /** @type {(number | null)[]} One for each of `LENGTHS`, and null while there are too few. */
  current = LENGTHS.map(() => null);
  /** @type {(number | null)[]} */
  best = LENGTHS.map(() => null);

  /**
   * An average leaves out one best and one worst score.
   * @param {number} score
   * @returns {number[]} The lengths at which it beats an earlier best.
   */
  add(score) {
    const { scores, current, best } = this;
    const beaten = [];
    let [taken, dnfs, sum, least, most] = [0, 0, 0, Infinity, -Infinity];
    scores.push(score);
    for (let index = 0; LENGTHS[index] <= scores.length; index++) {
      for (; taken < LENGTHS[index]; taken++) {
        const one = scores[scores.length - 1 - taken];
        least = Math.min(least, one);
        most = Math.max(most, one);
        if (one === DNF) dnfs += 1;
        else sum += one;
      }
      const average = dnfs > 1 ? DNF : (sum - least - (dnfs ? 0 : most)) / (taken - 2);
      const [figure, before] = [taken === 1 ? score : average, best[index] ?? DNF];
      current[index] = figure;
      if (figure >= before) continue;
      if (before !== DNF) beaten.push(taken);
      best[index] = figure;
    }
    return beaten;
  }
}

/** The figures of a list of solves, by every metric. */
export class Figures {
  time = new Series();
  moves = new Series();
  tps = new Series();
  /** @type {{ metric: Metric, length: number }[]} The bests that the last solve set. */
  beaten = [];

  /** @param {Solve} solve */
  add(solve) {
    this.beaten = [];
    for (const metric of counts(solve) ? METRICS : []) {
      const score = scoreOf(solve, metric);
      if (score === null) continue;
      for (const length of this[metric].add(score)) this.beaten.push({ metric, length });
    }
  }
}

/**
 * An average as it stood after each score.
 * @param {number[]} scores
 * @param {number} length One of `LENGTHS`.
 */
export function rollingAverages(scores, length) {
  const series = new Series();
  return scores.map((score) => {
    series.add(score);
    return series.current[LENGTHS.indexOf(length)];
  });
}
