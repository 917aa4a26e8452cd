import { Emitter } from "../lib/emitter.js";
import { Figures } from "./averages.js";
import { withoutBoards } from "./database.js";
import { isListedIn } from "./library.js";

/** @import { Library } from "./library.js" */
/** @import { Plan } from "./plan.js" */
/** @import { Entry, SolveEntry } from "./solve.js" */

/**
 * The solves of one session and plan, with their figures. They are read a page at a time, so a
 * long list never holds up a deal, and a new solve is then only added to it.
 * @extends {Emitter<{ change: void }>}
 */
export class Listing extends Emitter {
  /** @type {SolveEntry[]} Oldest first, without their boards. */
  entries = [];
  figures = new Figures();
  /** False until the list that was last asked for has been read once. */
  isReady = false;
  /** @type {Library | null} */
  #library = null;
  /** @type {string[]} */
  #prefix = [];
  /** @type {Set<string>} */
  #ids = new Set();
  /** @type {{ isStale: boolean } | null} */
  #reading = null;

  /**
   * @param {Library} library
   * @param {string} session
   * @param {Plan} plan
   */
  show(library, session, { size, mode, shuffle }) {
    const prefix = [session, size, mode, shuffle];
    if (library === this.#library && `${prefix}` === `${this.#prefix}`) return;
    [this.#library, this.#prefix] = [library, prefix];
    [this.entries, this.figures, this.isReady] = [[], new Figures(), false];
    this.emit("change");
    this.#read(library);
  }

  /** @param {Entry[]} changed */
  update(changed) {
    const added = changed.filter((entry) => isListedIn(entry, this.#prefix));
    if (this.#reading) {
      // A deleted entry no longer says which list it was in.
      this.#reading.isStale ||= added.length > 0 || changed.some(({ solve }) => !solve);
      return;
    }
    const isAppend = added.every(
      ({ solve }, index) =>
        solve.ended_at > ((added[index - 1] ?? this.entries.at(-1))?.solve.ended_at ?? -1),
    );
    if (!isAppend || changed.some(({ id }) => this.#ids.has(id))) return this.#readAgain(changed);
    for (const entry of added) {
      this.entries.push(withoutBoards(entry));
      this.#ids.add(entry.id);
      this.figures.add(entry.solve);
    }
    if (added.length) this.emit("change");
  }

  /** Stops reading. */
  close() {
    [this.#library, this.#reading] = [null, null];
  }

  /** @param {Entry[]} changed The deleted ones go at once, and the figures follow. */
  #readAgain(changed) {
    const gone = new Set(changed.filter(({ solve }) => !solve).map(({ id }) => id));
    if (gone.size) {
      this.entries = this.entries.filter(({ id }) => !gone.has(id));
      this.emit("change");
    }
    if (this.#library) this.#read(this.#library);
  }

  /** @param {Library} library */
  async #read(library) {
    const reading = { isStale: false };
    this.#reading = reading;
    /** @type {SolveEntry[]} */
    const entries = [];
    const [figures, ids] = [new Figures(), new Set()];
    for await (const page of library.solves(this.#prefix)) {
      if (this.#reading !== reading) return;
      for (const entry of page) {
        entries.push(entry);
        ids.add(entry.id);
        figures.add(entry.solve);
      }
    }
    if (this.#reading !== reading) return;
    [this.entries, this.figures, this.#ids] = [entries, figures, ids];
    [this.#reading, this.isReady] = [null, true];
    if (reading.isStale) this.#read(library);
    this.emit("change");
  }
}
