import { Emitter } from "../lib/emitter.js";
import { moveCount } from "./solve.js";

/** @import { Library } from "./library.js" */
/** @import { Entry, Sending } from "./solve.js" */

/**
 * @typedef {{ bytes: number, max_bytes: number, entries: number }} Usage
 * @typedef {(path: string, request?: { method: string, body: object }) => Promise<any>} Ask
 */

const PRACTICE_ROUTE = "api/account/practice";
/** The most that the server takes in one request. */
const MAX_ENTRIES = 200;
/** The server's limit for one solve. So many moves and their times also fit one request. */
export const MAX_MOVES = 100_000;
/** Leaves that request room for the rest of its entries. */
const MAX_REQUEST_CHARACTERS = 1_500_000;

/**
 * Keeps a library and an account the same. Entries have ids, and the later of two copies wins on
 * both sides, so a request that is repeated, or made by two devices, changes nothing.
 * @extends {Emitter<{ change: void }>}
 */
export class Sync extends Emitter {
  /** @type {"working" | "done" | "failed"} */
  state = "working";
  /** @type {Usage | null} */
  usage = null;
  /** How many entries the account has no room for, and how many it has refused for good. */
  leftOut = { full: 0, refused: 0 };
  #library;
  #ask;
  #queue = Promise.resolve();
  /** @type {{ pulls: boolean } | null} A pass that has not begun. */
  #next = null;
  #hasCompared = false;
  /** The room that the account had when it last turned something away. */
  #roomWhenFull = -1;

  /**
   * @param {Library} library
   * @param {Ask} ask
   */
  constructor(library, ask) {
    super();
    this.#library = library;
    this.#ask = ask;
  }

  /**
   * Sends what the account lacks. It never rejects, and `state` tells how it went.
   * @param {boolean} pulls Whether to fetch what other devices have sent, too.
   */
  run(pulls) {
    if (this.#next) {
      this.#next.pulls ||= pulls;
      return this.#queue;
    }
    const pass = { pulls };
    this.#next = pass;
    this.#queue = this.#queue.then(async () => {
      [this.#next, this.state] = [null, "working"];
      this.emit("change");
      this.state = await this.#pass(pass.pulls).then(
        () => /** @type {const} */ ("done"),
        () => /** @type {const} */ ("failed"),
      );
      this.emit("change");
    });
    return this.#queue;
  }

  /** @param {boolean} pulls */
  async #pass(pulls) {
    const { database } = this.#library;
    while (await this.#send("waiting"));
    if (pulls) {
      const sent = this.#hasCompared ? 0 : await database.count().catch(() => 0);
      const { entries } = await this.#pull();
      this.#hasCompared = true;
      // The account never forgets an entry, unless the server is restored from an older backup.
      if (sent > entries) {
        await database.markAllWaiting();
        while (await this.#send("waiting"));
      }
    }
    while (this.#room() > this.#roomWhenFull && (await this.#send("full")));
    const count = (/** @type {Sending} */ sending) => database.count(sending).catch(() => 0);
    this.leftOut = { full: await count("full"), refused: await count("refused") };
  }

  #room() {
    return this.usage ? this.usage.max_bytes - this.usage.bytes : -1;
  }

  /**
   * Sends one request's worth, and returns whether there was any.
   * @param {Sending} sending
   */
  async #send(sending) {
    const unsent = await this.#library.unsent(sending, MAX_ENTRIES);
    if (!unsent.length) return false;
    const tooLong = unsent.filter(({ boards = [] }) => moveCount(boards) > MAX_MOVES);
    if (tooLong.length) {
      await this.#library.mark(tooLong.map((entry) => ({ ...entry, sending: "refused" })));
      return true;
    }

    const entries = fitting(unsent);
    const answer = await this.#ask(PRACTICE_ROUTE, { method: "POST", body: { entries } });
    this.usage = answer.usage;
    /** @type {Map<string, Sending>} */
    const leftOut = new Map();
    for (const { id, error } of answer.refused) {
      leftOut.set(id, error.key === "practice_full" ? "full" : "refused");
    }
    if ([...leftOut.values()].includes("full")) this.#roomWhenFull = this.#room();
    await this.#library.mark(entries.map((one) => ({ ...one, sending: leftOut.get(one.id) })));
    // If nobody else has written since the last pull, there is no need to fetch these back.
    await this.#library.database.moveCursor(answer.previous_cursor, answer.cursor).catch(() => {});
    return true;
  }

  /** @returns {Promise<Usage>} */
  async #pull() {
    const { database } = this.#library;
    for (;;) {
      const after = await database.cursor().catch(() => 0);
      const { entries, cursor, more, usage } = await this.#ask(`${PRACTICE_ROUTE}?after=${after}`);
      this.usage = usage;
      if (entries.length) {
        if (!(await this.#library.merge(entries))) throw new Error("The browser stores no more.");
        await database.moveCursor(after, cursor);
      }
      if (!more) return usage;
    }
  }
}

/**
 * As many as fit one request, and at least one, as the server wants them.
 * @param {Entry[]} unsent
 */
function fitting(unsent) {
  /** @type {Entry[]} */
  const entries = [];
  let characters = 0;
  for (const { id, changed_at, session, solve, boards } of unsent) {
    const entry = { id, changed_at, session, solve, boards };
    characters += JSON.stringify(entry).length;
    if (entries.length && characters > MAX_REQUEST_CHARACTERS) break;
    entries.push(entry);
  }
  return entries;
}
