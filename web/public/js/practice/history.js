/** Solves kept on the device. Their format is described in docs/practice.md, and must stay open. */
import { SIDES } from "../rules/board.js";
import { PASTED } from "./plan.js";

/**
 * @import { Plan } from "./plan.js"
 *
 * @typedef {object} Solve
 * @property {number} at When it ended, in milliseconds since 1970.
 * @property {number} ms
 * @property {number} moves
 * @property {string} mode
 * @property {string} shuffle
 * @property {boolean} [excluded] Kept out of bests and averages.
 *
 * @typedef {{ get(key: string): unknown, set(key: string, value: unknown): void }} Store
 */

const VERSION = 1;
const LATEST_DATE_MS = 8.64e15;
export const MAX_SOLVES_PER_SIZE = 2000;

/** Reads the store on every call, so that two tabs add to one history. */
export class SolveHistory {
  #store;

  /** @param {Store} store */
  constructor(store) {
    this.#store = store;
  }

  /**
   * Oldest first. A damaged entry is skipped, and costs no other.
   * @param {string} size
   * @returns {Solve[]}
   */
  ofSize(size) {
    const { version, solves } = this.#read(size);
    const readable = version === VERSION && Array.isArray(solves);
    return readable ? solves.filter(isSolve).slice(-MAX_SOLVES_PER_SIZE) : [];
  }

  /**
   * Every plan that has a solve, by size.
   * @returns {Plan[]}
   */
  plans() {
    const sizes = SIDES.flatMap((width) => SIDES.map((height) => `${width}x${height}`));
    return sizes.flatMap((size) => {
      const kinds = new Map(this.ofSize(size).map((solve) => [kindOf(solve), solve]));
      return [...kinds.values()].map(({ mode, shuffle }) => ({ size, mode, shuffle }));
    });
  }

  /** @param {Plan} plan */
  ofPlan(plan) {
    return this.ofSize(plan.size).filter((solve) => kindOf(solve) === kindOf(plan));
  }

  /**
   * The times that bests and averages are made of.
   * @param {Plan} plan
   */
  times(plan) {
    return this.ofPlan(plan)
      .filter(counts)
      .map(({ ms }) => ms);
  }

  /**
   * @param {string} size
   * @param {Solve} solve
   */
  add(size, solve) {
    const solves = [...this.ofSize(size), solve];
    if (solves.length > MAX_SOLVES_PER_SIZE) solves.splice(oldestOrdinary(solves), 1);
    this.#write(size, solves);
  }

  /**
   * @param {string} size
   * @param {Solve} solve
   */
  remove(size, { at, ms }) {
    const others = this.ofSize(size).filter((solve) => solve.at !== at || solve.ms !== ms);
    this.#write(size, others);
  }

  /**
   * Whether a later release wrote this size's history, which is then left as it is.
   * @param {string} size
   */
  isNewer(size) {
    const { version } = this.#read(size);
    return typeof version === "number" && version > VERSION;
  }

  /**
   * @param {string} size
   * @returns {{ version?: unknown, solves?: unknown }}
   */
  #read(size) {
    return Object(this.#store.get(`practice.history.${size}`));
  }

  /**
   * @param {string} size
   * @param {Solve[]} solves
   */
  #write(size, solves) {
    if (!this.isNewer(size))
      this.#store.set(`practice.history.${size}`, { version: VERSION, solves });
  }
}

/**
 * A pasted board may be as easy as its author likes, so its time says nothing.
 * @param {Solve} solve
 */
export function counts({ excluded, shuffle }) {
  return !excluded && shuffle !== PASTED;
}

/** @param {{ mode: string, shuffle: string }} planOrSolve */
export function kindOf({ mode, shuffle }) {
  return `${mode} ${shuffle}`;
}

/**
 * @param {unknown} value
 * @returns {value is Solve}
 */
function isSolve(value) {
  const { at, ms, moves, mode, shuffle } = Object(value);
  return (
    [at, ms, moves].every((number) => Number.isSafeInteger(number) && number >= 0) &&
    at <= LATEST_DATE_MS &&
    [mode, shuffle].every((name) => typeof name === "string" && /^\w+(:\w+)?$/.test(name))
  );
}

/**
 * The solve that a full history can best spare: a personal best is kept however old it is.
 * @param {Solve[]} solves
 */
function oldestOrdinary(solves) {
  /** @type {Map<string, Solve>} */
  const bests = new Map();
  for (const solve of solves.filter(counts)) {
    if (solve.ms < (bests.get(kindOf(solve))?.ms ?? Infinity)) bests.set(kindOf(solve), solve);
  }
  const index = solves.findIndex((solve) => bests.get(kindOf(solve)) !== solve);
  return Math.max(0, index);
}
