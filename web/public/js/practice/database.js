/** One player's entries in IndexedDB. Every call rejects if the browser's storage fails it. */
import { fingerprint } from "../lib/text.js";

/** @import { Entry, Sending, SolveEntry } from "./solve.js" */

const VERSION = 1;
/** Boards and moves lie apart, so that a list of solves reads none of them. */
const STORES = ["entries", "boards", "notes"];
const LIST_KEY = ["session", "size", "mode", "shuffle", "ended_at"].map((key) => `solve.${key}`);
/** An array sorts after every string and number, so this ends the range of a prefix. */
const LAST = [[]];

/**
 * Where a solve stands among all others: by session, by plan, and then oldest first.
 * @param {SolveEntry} entry
 */
export function listKey({ id, solve: { session, size, mode, shuffle, ended_at } }) {
  return [session, size, mode, shuffle, ended_at, id];
}

export class Database {
  #name;
  /** @type {Promise<IDBDatabase> | null} */
  #opening = null;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /**
   * A page of solves in the order of `listKey`, without their boards.
   * @param {string[]} prefix
   * @param {SolveEntry | undefined} after
   * @param {number} count
   * @returns {Promise<SolveEntry[]>}
   */
  solves(prefix, after, count) {
    return this.#transact("readonly", ({ entries }) => {
      const range = IDBKeyRange.bound(after ? listKey(after) : prefix, [...prefix, ...LAST], true);
      return answer(entries.index("list").getAll(range, count));
    });
  }

  /**
   * @param {string[]} prefix
   * @param {number} count
   * @returns {Promise<SolveEntry[]>} The newest first.
   */
  latest(prefix, count) {
    return this.#transact("readonly", async ({ entries }) => {
      const range = IDBKeyRange.bound(prefix, [...prefix, ...LAST]);
      const request = entries.index("list").openCursor(range, "prev");
      const found = [];
      for (let cursor = await answer(request); cursor; cursor = await answer(request)) {
        if (found.push(cursor.value) === count) break;
        cursor.continue();
      }
      return found;
    });
  }

  /** @returns {Promise<SolveEntry[]>} The first solve of each plan of each session. */
  firstOfEachList() {
    return this.#transact("readonly", async ({ entries }) => {
      const request = entries.index("list").openCursor();
      const found = [];
      for (let cursor = await answer(request); cursor; cursor = await answer(request)) {
        found.push(cursor.value);
        cursor.continue([...listKey(cursor.value).slice(0, 4), ...LAST]);
      }
      return found;
    });
  }

  /** @returns {Promise<Entry[]>} */
  sessions() {
    return this.#transact("readonly", ({ entries }) => answer(entries.index("name").getAll()));
  }

  /**
   * @param {string[]} ids
   * @returns {Promise<(Entry | undefined)[]>} With their boards.
   */
  whole(ids) {
    return this.#transact("readonly", ({ entries, boards }) => {
      const one = async (/** @type {string} */ id) => {
        const [entry, played] = await Promise.all([entries.get(id), boards.get(id)].map(answer));
        return played ? { ...entry, boards: played } : entry;
      };
      return Promise.all(ids.map(one));
    });
  }

  /**
   * @param {Sending} sending
   * @param {number} count
   * @returns {Promise<string[]>} Their ids.
   */
  unsent(sending, count) {
    return this.#transact("readonly", async ({ entries }) => {
      return (await answer(entries.index("sending").getAllKeys(sending, count))).map(String);
    });
  }

  /**
   * @param {Sending} [sending]
   * @returns {Promise<number>} With no argument, how many the account has.
   */
  count(sending) {
    return this.#transact("readonly", async ({ entries }) => {
      const unsent = await answer(entries.index("sending").count(sending));
      return sending ? unsent : (await answer(entries.count())) - unsent;
    });
  }

  /**
   * It reads nothing and commits at once, so that a page which is closing still gets it done.
   * @param {Entry[]} wholes
   */
  put(wholes) {
    return this.#transact("readwrite", (stores) => {
      for (const whole of wholes) write(stores, whole);
      stores.entries.transaction.commit();
    });
  }

  /**
   * Puts those that are newer than the copy here, and returns them.
   * @param {Entry[]} wholes
   */
  putNewer(wholes) {
    return this.#transact("readwrite", async (stores) => {
      const here = await Promise.all(wholes.map(({ id }) => answer(stores.entries.get(id))));
      const newer = wholes.filter((one, index) => one.changed_at > (here[index]?.changed_at ?? -1));
      for (const whole of newer) write(stores, whole);
      return newer;
    });
  }

  /**
   * Notes how each has been sent, unless it has changed since.
   * @param {Entry[]} sent
   */
  mark(sent) {
    return this.#transact("readwrite", async ({ entries }) => {
      const here = await Promise.all(sent.map(({ id }) => answer(entries.get(id))));
      for (const [index, { changed_at, sending }] of sent.entries()) {
        if (here[index]?.changed_at === changed_at) entries.put({ ...here[index], sending });
      }
    });
  }

  markAllWaiting() {
    return this.#transact("readwrite", async ({ entries }) => {
      const request = entries.openCursor();
      for (let cursor = await answer(request); cursor; cursor = await answer(request)) {
        cursor.update({ ...cursor.value, sending: "waiting" });
        cursor.continue();
      }
    });
  }

  /**
   * Leaves no trace of them.
   * @param {Entry[]} gone
   */
  drop(gone) {
    return this.#transact("readwrite", ({ entries, boards }) => {
      for (const { id } of gone) for (const store of [entries, boards]) store.delete(id);
    });
  }

  /** @param {boolean} evenIfUnsent */
  async erase(evenIfUnsent) {
    const unsent = await this.#transact("readonly", ({ entries }) =>
      answer(entries.index("sending").count()),
    );
    if (evenIfUnsent || !unsent) await answer(indexedDB.deleteDatabase(this.#name));
  }

  /** @returns {Promise<number>} The account's last change that is here. */
  cursor() {
    return this.#transact(
      "readonly",
      async ({ notes }) => (await answer(notes.get("cursor"))) ?? 0,
    );
  }

  /**
   * Does nothing if another tab has moved the cursor meanwhile.
   * @param {number} from
   * @param {number} to
   */
  moveCursor(from, to) {
    return this.#transact("readwrite", async ({ notes }) => {
      if (((await answer(notes.get("cursor"))) ?? 0) === from) notes.put(to, "cursor");
    });
  }

  /**
   * @template Result
   * @param {IDBTransactionMode} mode
   * @param {(stores: Record<string, IDBObjectStore>) => Result | Promise<Result>} work
   *   It may await only this transaction's requests, or the transaction ends under it.
   * @returns {Promise<Result>} Once the transaction has been committed.
   */
  async #transact(mode, work) {
    this.#opening ??= this.#open();
    const transaction = (await this.#opening).transaction(STORES, mode);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const stores = Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)]));
    const [result] = await Promise.all([(async () => work(stores))(), committed]);
    return result;
  }

  async #open() {
    const request = indexedDB.open(this.#name, VERSION);
    request.onupgradeneeded = () => {
      const entries = request.result.createObjectStore("entries", { keyPath: "id" });
      entries.createIndex("list", [...LIST_KEY, "id"]);
      entries.createIndex("name", "session.name");
      entries.createIndex("sending", "sending");
      request.result.createObjectStore("boards");
      request.result.createObjectStore("notes");
    };
    const database = await answer(request);
    // It is being erased, or a later release in another tab is upgrading it.
    const letGo = () => {
      database.close();
      this.#opening = null;
    };
    return Object.assign(database, { onversionchange: letGo, onclose: letGo });
  }
}

/**
 * An entry as a list has it.
 * @template {Entry} Kind
 * @param {Kind} whole
 * @returns {Kind}
 */
export function withoutBoards(whole) {
  const { boards, ...entry } = whole;
  return /** @type {Kind} */ (
    boards?.length ? { ...entry, deal: fingerprint(boards[0].board) } : entry
  );
}

/**
 * @param {Record<string, IDBObjectStore>} stores
 * @param {Entry} whole
 */
function write({ entries, boards }, whole) {
  entries.put(withoutBoards(whole));
  if (whole.boards?.length) boards.put(whole.boards, whole.id);
  else boards.delete(whole.id);
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function answer(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
