/** Decides which of a file's solves are new, and where they go. */
import { fingerprint } from "../lib/text.js";
import { solveEntry } from "./solve.js";

/** @import { Session } from "./library.js" */
/** @import { Entry, PlayedBoard, Solve, SolveEntry } from "./solve.js" */

/**
 * @typedef {object} Found A solve in a file.
 * @property {string} sessionName Empty if the file names none.
 * @property {Omit<Solve, "session">} solve
 * @property {PlayedBoard[]} boards
 */

const MINUTE_MS = 60_000;
/** csTimer's CSV cuts a time to hundredths. */
const SAME_TIME_MS = 10;
/** A spreadsheet saves a time of over a minute in tenths. */
const SAME_TIME_ON_A_BOARD_MS = 100;

/**
 * An id that comes from the name, so that two devices which make the same session share it.
 * @param {string} name
 * @param {{ id: string }[]} sessions
 * @returns {Entry}
 */
export function newSession(name, sessions) {
  for (let copy = 0; ; copy++) {
    const id = `s-${fingerprint(name)}-${copy}`;
    if (!sessions.some((one) => one.id === id)) return { id, changed_at: 0, session: { name } };
  }
}

/**
 * @param {Found[]} found
 * @param {SolveEntry[]} kept Every solve that there is already.
 * @param {Pick<Session, "id" | "name">[]} sessions
 * @param {string} current The session for solves that name none.
 * @returns {{ sessions: Entry[], solves: SolveEntry[] }} The entries to add.
 */
export function planImport(found, kept, sessions, current) {
  const twins = new Twins(kept);
  const ids = new Set(kept.map(({ id }) => id));
  const known = [...sessions];
  /** @type {Entry[]} */
  const made = [];

  /** @param {string} name */
  function sessionFor(name) {
    const same = name ? known.find((session) => session.name === name)?.id : current;
    if (same) return same;
    const entry = newSession(name, known);
    made.push(entry);
    known.push({ id: entry.id, name });
    return entry.id;
  }

  const solves = found.flatMap((one) => {
    if (twins.take(one)) return [];
    const solve = { ...one.solve, session: sessionFor(one.sessionName) };
    for (let copy = 0; ; copy++) {
      const entry = solveEntry(solve, one.boards, copy);
      if (ids.has(entry.id)) continue;
      ids.add(entry.id);
      return [entry];
    }
  });
  return { sessions: made, solves };
}

/**
 * Finds the kept solve that a file's solve is a copy of. A copy is seldom exact: csTimer dates to
 * the second, in no zone, and a spreadsheet to the minute. So two solves are one if their times
 * agree and they have the same board or, where one has no board, end within a minute or so.
 */
class Twins {
  /** @type {Map<string, SolveEntry[]>} */
  #groups = new Map();
  /** @type {Set<SolveEntry>} */
  #taken = new Set();

  /** @param {SolveEntry[]} kept */
  constructor(kept) {
    for (const entry of kept) {
      const { size, ended_at, time_ms } = entry.solve;
      const byBoard = entry.deal && `${entry.deal} ${Math.floor(time_ms / 1000)}`;
      for (const key of [`${size} ${Math.floor(ended_at / MINUTE_MS)}`, byBoard || []].flat()) {
        if (!this.#groups.get(key)?.push(entry)) this.#groups.set(key, [entry]);
      }
    }
  }

  /**
   * Each kept solve stands for one of the file's, so two that only look alike both come in.
   * @param {Found} found
   * @returns {boolean} Whether it has a twin.
   */
  take({ solve: { size, ended_at, time_ms, dnf }, boards }) {
    const deal = boards.length ? fingerprint(boards[0].board) : undefined;
    const near = (/** @type {string | undefined} */ name, /** @type {number} */ at) =>
      [0, -1, 1].flatMap((step) => this.#groups.get(`${name} ${Math.floor(at) + step}`) ?? []);
    const offMs = (/** @type {SolveEntry} */ { solve }) => Math.abs(solve.time_ms - time_ms);
    const onTheBoard = near(deal, time_ms / 1000).filter(
      (entry) => offMs(entry) < SAME_TIME_ON_A_BOARD_MS,
    );
    const atTheTime = near(size, ended_at / MINUTE_MS).filter(
      (entry) => offMs(entry) < SAME_TIME_MS && !(deal && entry.deal),
    );
    const [twin] = [...onTheBoard, ...atTheTime]
      .filter((entry) => !this.#taken.has(entry) && !entry.solve.dnf === !dnf)
      .sort((a, b) => offMs(a) - offMs(b));
    if (twin) this.#taken.add(twin);
    return !!twin;
  }
}
