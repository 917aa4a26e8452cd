import { FULL_PROGRESS } from "../rules/progress.js";

/** @import { Seat } from "./room-state.js" */

/**
 * Lower is better. It follows the rules for places, so the result brings no surprise.
 * @param {Seat} seat
 */
function handicap({ board, outcome, place, progress }) {
  if (!board) return 2;
  if (outcome === "resigned" || outcome === "abandoned") return 1;
  if (outcome === "solved") return (place ?? 1) - 3 * FULL_PROGRESS;
  return outcome === "walkover" ? -2 * FULL_PROGRESS : -progress;
}

/**
 * The seats as they stand, best first. Equals keep the order of their seats.
 * @param {Seat[]} seats
 */
export function byPosition(seats) {
  return [...seats].sort((a, b) => handicap(a) - handicap(b));
}

/**
 * Whoever is ahead of everyone else, if anyone is.
 * @param {Seat[]} seats
 */
export function leaderOf(seats) {
  const [first, second] = byPosition(seats);
  // After an outage a solve has no place until everyone is back, and may yet prove the slower.
  if (first?.progress === FULL_PROGRESS && !first.outcome) return null;
  return second && handicap(first) < Math.min(0, handicap(second)) ? first : null;
}

/**
 * The best `count` seats. Each that was on show keeps its spot, and yields only to a better one.
 * @param {Seat[]} seats
 * @param {number} count
 * @param {number[]} before The numbers of the seats last on show.
 */
export function frontRunners(seats, count, before) {
  const isNew = (/** @type {Seat} */ { seat }) => Number(!before.includes(seat));
  const ranked = [...seats].sort((a, b) => handicap(a) - handicap(b) || isNew(a) - isNew(b));
  const front = ranked.slice(0, count);
  const kept = front.map((_, spot) => front.find(({ seat }) => seat === before[spot]));
  const newcomers = front.filter((seat) => !kept.includes(seat));
  return kept.flatMap((seat) => seat ?? newcomers.splice(0, 1));
}
