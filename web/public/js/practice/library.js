import { Emitter } from "../lib/emitter.js";
import { listKey, withoutBoards } from "./database.js";
import { MAIN_SESSION } from "./solve.js";

/** @import { Database } from "./database.js" */
/** @import { Plan } from "./plan.js" */
/** @import { Entry, Sending, SolveEntry } from "./solve.js" */

/**
 * @typedef {object} Session
 * @property {string} id
 * @property {number} changed_at
 * @property {string} name Empty if it has none.
 * @property {Plan[]} plans Those that have a solve in it.
 */

/** Reading or writing this many takes a few milliseconds, so a key press never waits for long. */
export const PAGE = 250;

/**
 * One player's sessions and solves. A change shows at once. If the browser will not store it, it
 * stays in memory for the life of the page, and `problem` says why.
 * @extends {Emitter<{ change: Entry[], problem: void }>}
 */
export class Library extends Emitter {
  /** @type {"full" | "blocked" | "newer" | null} */
  problem = null;
  /** @type {Map<string, Entry>} */
  #unsaved = new Map();

  /** @param {Database} database */
  constructor(database) {
    super();
    this.database = database;
  }

  /**
   * Solves without their boards, a page at a time. Within a plan the oldest comes first.
   * @param {string[]} prefix The start of their `listKey`: nothing, a session, or that and a plan.
   */
  async *solves(prefix) {
    const unsaved = new Map(this.#unsaved);
    /** @type {SolveEntry[]} */
    let page = [];
    do {
      page = await this.#read(this.database.solves(prefix, page.at(-1), PAGE));
      yield page.filter(({ id }) => !unsaved.has(id));
    } while (page.length === PAGE);
    yield solvesAmong(unsaved, prefix).map(withoutBoards);
  }

  /** @returns {Promise<Session[]>} The main one first, and then by name. */
  async sessions() {
    const unsaved = new Map(this.#unsaved);
    const reads = [this.database.sessions(), this.database.firstOfEachList()];
    const [named, firsts] = await Promise.all(reads.map((read) => this.#read(read)));
    /** @type {Map<string, Session>} */
    const sessions = new Map();
    const get = (/** @type {string} */ id) => {
      const session = sessions.get(id) ?? { id, changed_at: 0, name: "", plans: [] };
      sessions.set(id, session);
      return session;
    };
    get(MAIN_SESSION);
    const stored = [...named.filter(({ id }) => !unsaved.has(id)), ...firsts];
    const lists = new Set();
    for (const { id, changed_at, session, solve } of [...stored, ...unsaved.values()]) {
      if (session) Object.assign(get(id), { changed_at, name: session.name });
      if (!solve) continue;
      // Another device may have added solves to a session that this one has deleted.
      const { size, mode, shuffle } = solve;
      const list = `${[solve.session, size, mode, shuffle]}`;
      if (!lists.has(list)) get(solve.session).plans.push({ size, mode, shuffle });
      lists.add(list);
    }
    const [main, ...others] = sessions.values();
    const { compare } = new Intl.Collator(undefined, { numeric: true });
    return [main, ...others.sort((a, b) => compare(a.name, b.name))];
  }

  /**
   * @param {string[]} ids
   * @returns {Promise<Entry[]>} Those that exist, with their boards.
   */
  async whole(ids) {
    const unsaved = ids.map((id) => this.#unsaved.get(id));
    const stored = await this.#read(this.database.whole(ids));
    return ids.flatMap((_, index) => unsaved[index] ?? stored[index] ?? []);
  }

  /**
   * Keeps changes that were made on this device.
   * @param {Entry[]} wholes Each with the `changed_at` of the copy that it replaces.
   * @returns {Promise<boolean>} Whether the browser has stored them.
   */
  save(wholes) {
    const now = Date.now();
    // The earlier copy may come from a device whose clock is ahead.
    const stamp = (/** @type {Entry} */ entry) => Math.max(now, entry.changed_at + 1);
    return this.#keep(
      wholes.map((one) => ({ ...one, changed_at: stamp(one), sending: "waiting" })),
    );
  }

  /**
   * Deletes entries, and returns what `save` needs to bring them back.
   * @param {string[]} ids
   */
  async remove(ids) {
    const wholes = await this.whole(ids);
    await this.save(wholes.map(({ id, changed_at }) => ({ id, changed_at })));
    const now = Date.now();
    return wholes.map((whole) => ({ ...whole, changed_at: Math.max(now, whole.changed_at + 1) }));
  }

  /**
   * Takes those of another place's copies that are newer than the ones here.
   * @param {Entry[]} wholes
   * @returns {Promise<boolean>} Whether the browser has stored them.
   */
  async merge(wholes) {
    const news = wholes.filter(
      ({ id, changed_at }) => changed_at > (this.#unsaved.get(id)?.changed_at ?? -1),
    );
    const newer = await this.database.putNewer(news).catch(() => null);
    if (!newer) return this.#keep(news);
    for (const { id } of newer) this.#unsaved.delete(id);
    if (newer.length) this.emit("change", newer);
    return true;
  }

  /**
   * @param {Sending} sending
   * @param {number} count
   * @returns {Promise<Entry[]>} With their boards.
   */
  async unsent(sending, count) {
    const unsaved = [...this.#unsaved.values()].filter((entry) => entry.sending === sending);
    const stored = await this.#read(this.database.unsent(sending, count));
    const ids = [...unsaved.map(({ id }) => id), ...stored.filter((id) => !this.#unsaved.has(id))];
    // One may have been stored while the others were read.
    return this.whole([...new Set(ids)].slice(0, count));
  }

  /**
   * Notes how each has been sent. Rejects if the browser will not store that.
   * @param {Entry[]} sent
   */
  async mark(sent) {
    for (const { id, changed_at, sending } of sent) {
      const unsaved = this.#unsaved.get(id);
      if (unsaved?.changed_at === changed_at) unsaved.sending = sending;
    }
    const stored = sent.filter(({ id }) => !this.#unsaved.has(id));
    if (stored.length) await this.database.mark(stored);
  }

  /**
   * Lets go of entries that another library has taken over.
   * @param {Entry[]} moved
   */
  async drop(moved) {
    for (const { id } of moved) this.#unsaved.delete(id);
    await this.database.drop(moved);
  }

  /** @param {Entry[]} wholes */
  async #keep(wholes) {
    for (const whole of wholes) this.#unsaved.set(whole.id, whole);
    const writing = this.database.put(wholes);
    this.emit("change", wholes);
    try {
      await writing;
    } catch (error) {
      this.#report(error);
      return false;
    }
    for (const whole of wholes) {
      if (this.#unsaved.get(whole.id) === whole) this.#unsaved.delete(whole.id);
    }
    if (this.problem) await this.#storeUnsaved();
    return true;
  }

  /** A write has just worked, so those that failed earlier may too. */
  async #storeUnsaved() {
    const wholes = [...this.#unsaved.values()];
    if (!(await this.database.putNewer(wholes).catch(() => null))) return;
    for (const whole of wholes) {
      if (this.#unsaved.get(whole.id) === whole) this.#unsaved.delete(whole.id);
    }
    this.problem = null;
    this.emit("problem");
  }

  /**
   * @template Item
   * @param {Promise<Item[]>} reading
   */
  #read(reading) {
    return reading.catch((error) => {
      this.#report(error);
      return [];
    });
  }

  /** @param {unknown} error */
  #report(error) {
    const { name } = Object(error);
    const isFull = name === "QuotaExceededError";
    const problem = isFull ? "full" : name === "VersionError" ? "newer" : "blocked";
    if (problem === this.problem) return;
    this.problem = problem;
    this.emit("problem");
  }
}

/**
 * Whether an entry is a solve whose `listKey` starts so.
 * @param {Entry} entry
 * @param {string[]} prefix
 * @returns {entry is SolveEntry}
 */
export function isListedIn(entry, prefix) {
  const key = entry.solve && listKey({ ...entry, solve: entry.solve });
  return !!key && prefix.every((part, index) => part === key[index]);
}

/**
 * @param {Map<string, Entry>} entries
 * @param {string[]} prefix
 */
function solvesAmong(entries, prefix) {
  const solves = [...entries.values()].filter((entry) => isListedIn(entry, prefix));
  return solves.sort((a, b) => a.solve.ended_at - b.solve.ended_at);
}
