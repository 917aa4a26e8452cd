import { parseBoard } from "../rules/board.js";
import { Recording } from "./recording.js";

/** @import { StoredRace } from "./stored-race.js" */

/**
 * @typedef {{ ms: number, step: number }} Moment
 *   `step` counts the moves made by all racers together. Time alone would not do, because the
 *   moves of a slide share a millisecond.
 */

/** Every move of a stored race, in one order. It has no clock and no DOM. */
export class Timeline {
  /** The time of each step's move. */
  #times;

  /** @param {StoredRace} race */
  constructor(race) {
    const deal = parseBoard(race.board);
    /** In the order of their seats, which gives no result away. */
    this.racers = [...race.standings]
      .sort((a, b) => a.seat - b.seat)
      .map((standing) => ({
        standing,
        run: new Recording(deal, standing.solution),
        /** How many steps come before each of this racer's moves. */
        steps: new Uint32Array(standing.at.length),
      }));

    // One number holds a move's time and its racer, so that a native sort merges the lists.
    const { length } = this.racers;
    const keys = Float64Array.from(
      this.racers.flatMap(({ standing }, index) => standing.at.map((ms) => ms * length + index)),
    ).sort();
    const placed = this.racers.map(() => 0);
    keys.forEach((key, step) => {
      this.racers[key % length].steps[placed[key % length]++] = step;
    });
    this.#times = keys.map((key) => Math.floor(key / length));

    const solves = race.standings.map(({ time_ms }) => time_ms ?? 0);
    /** @type {Moment} */
    this.start = { ms: 0, step: 0 };
    /** @type {Moment} */
    this.end = { ms: Math.max(this.#times.at(-1) ?? 0, ...solves), step: keys.length };
  }

  /**
   * @param {number} ms
   * @returns {Moment}
   */
  at(ms) {
    if (ms <= 0) return this.start;
    return ms >= this.end.ms ? this.end : { ms, step: countUpTo(this.#times, ms) };
  }

  /**
   * One move later or earlier, or else the end or the start.
   * @param {Moment} moment
   * @param {1 | -1} direction
   * @param {number | null} [racer] Whose moves to go by, as an index of `racers`; or everyone's.
   * @returns {Moment}
   */
  step(moment, direction, racer = null) {
    if (racer === null) return this.#afterStep(moment.step + direction);
    return this.afterMove(racer, this.count(moment, racer) + direction);
  }

  /**
   * The first moment at which a racer has made so many moves.
   * @param {number} racer
   * @param {number} count
   */
  afterMove(racer, count) {
    return this.#afterStep(count <= 0 ? 0 : (this.racers[racer].steps[count - 1] ?? Infinity) + 1);
  }

  /**
   * @param {number} step
   * @returns {Moment}
   */
  #afterStep(step) {
    if (step <= 0) return this.start;
    return step >= this.end.step ? this.end : { ms: this.#times[step - 1], step };
  }

  /**
   * How many moves a racer has made.
   * @param {Moment} moment
   * @param {number} racer
   */
  count({ step }, racer) {
    return countUpTo(this.racers[racer].steps, step - 1);
  }

  /**
   * A racer's progress against time, as a staircase. Progress only rises, so it has at most two
   * corners for each of its values however many moves there are.
   * @param {number} racer
   */
  progressCurve(racer) {
    const { run, standing } = this.racers[racer];
    const points = [{ x: 0, y: 0 }];
    standing.at.forEach((x, count) => {
      const [before, after] = [run.progressAfter(count), run.progressAfter(count + 1)];
      if (after > before) points.push({ x, y: before }, { x, y: after });
    });
    const last = run.progressAfter(standing.at.length);
    return [...points, { x: standing.time_ms ?? this.end.ms, y: last }];
  }
}

/**
 * How many of the values are at most the limit.
 * @param {ArrayLike<number>} sorted
 * @param {number} limit
 */
export function countUpTo(sorted, limit) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
