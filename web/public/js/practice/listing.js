import { Figures } from "./averages.js";
import { withoutBoards } from "./database.js";
import { isListedIn } from "./library.js";

/** @import { Entry, SolveEntry } from "./solve.js" */

/** Working out the figures of this many takes a few milliseconds. */
const SLICE = 2000;

/**
 * The solves of one session and plan, with their figures. They are read once, a page at a time, and
 * then follow each change in memory. So a long list never holds up a deal.
 */
export class Listing {
  /** @type {SolveEntry[]} Oldest first, without their boards. */
  entries = [];
  figures = new Figures();
  /** False until the list has been read. */
  isReady = false;
  /** @type {Set<string>} */
  #ids = new Set();
  /** @type {Entry[] | null} While the list is being read or rebuilt, the changes that wait. */
  #waiting = [];
  #prefix;
  #onChange;

  /**
   * @param {Pick<import("./library.js").Library, "solves">} library
   * @param {string[]} prefix A session and a plan, as in `listKey`.
   * @param {() => void} onChange
   */
  constructor(library, prefix, onChange) {
    this.#prefix = prefix;
    this.#onChange = onChange;
    this.#read(library);
  }

  /** @param {Entry[]} changed */
  update(changed) {
    if (this.#waiting) return void this.#waiting.push(...changed.map(withoutBoards));
    const added = changed.filter((entry) => isListedIn(entry, this.#prefix));
    const isAppend = added.every(
      ({ solve }, index) =>
        solve.ended_at > ((added[index - 1] ?? this.entries.at(-1))?.solve.ended_at ?? -1),
    );
    if (!isAppend || changed.some(({ id }) => this.#ids.has(id))) {
      return void this.#rebuild(this.entries, changed);
    }
    for (const entry of added) {
      this.entries.push(withoutBoards(entry));
      this.#ids.add(entry.id);
      this.figures.add(entry.solve);
    }
    if (added.length) this.#onChange();
  }

  /** @param {Pick<import("./library.js").Library, "solves">} library */
  async #read(library) {
    const pages = [];
    for await (const page of library.solves(this.#prefix)) pages.push(page);
    await this.#rebuild(pages.flat(), this.#waiting ?? []);
  }

  /**
   * @param {SolveEntry[]} earlier
   * @param {Entry[]} changed In the order in which they were made.
   */
  async #rebuild(earlier, changed) {
    /** @type {Entry[]} */
    const waiting = [];
    this.#waiting = waiting;
    const latest = new Map(changed.map((entry) => [entry.id, withoutBoards(entry)]));
    const entries = earlier
      .filter(({ id }) => !latest.has(id))
      .concat([...latest.values()].filter((entry) => isListedIn(entry, this.#prefix)))
      .sort((a, b) => a.solve.ended_at - b.solve.ended_at || (a.id < b.id ? -1 : 1));
    const [figures, ids] = [new Figures(), new Set()];
    for (const [index, { id, solve }] of entries.entries()) {
      if (index % SLICE === SLICE - 1) await new Promise((resolve) => setTimeout(resolve));
      ids.add(id);
      figures.add(solve);
    }
    [this.entries, this.figures, this.#ids] = [entries, figures, ids];
    [this.#waiting, this.isReady] = [null, true];
    this.#onChange();
    // One of them may undo another, which only a rebuild sorts out.
    if (new Set(waiting.map(({ id }) => id)).size < waiting.length) this.#rebuild(entries, waiting);
    else this.update(waiting);
  }
}
