import { Emitter } from "../lib/emitter.js";
import { deviceStore } from "../lib/storage.js";
import { api } from "../net/api.js";
import { ownStore, ownToken } from "../session/identity.js";
import { Database, withoutBoards } from "./database.js";
import { readFirstHistory } from "./first-history.js";
import { newSession } from "./importing.js";
import { Library, PAGE } from "./library.js";
import { Listing } from "./listing.js";
import { MAIN_SESSION } from "./solve.js";
import { Sync } from "./sync.js";

/** @import { Entry } from "./solve.js" */

/** Holds the id of the session that new solves go into. */
export const SESSION_KEY = "practice.session";
const GUEST = "";
/** After a sync has failed on a socket that stayed open. */
const RETRY_MS = 30_000;
/** So many lists stay in memory, since a long one takes seconds to read. */
const MAX_LISTINGS = 8;

/**
 * The libraries in this browser: one that all guests share, and one for each account, so that a
 * player who signs out leaves their solves to nobody.
 * @extends {Emitter<{ change: Entry[], listed: void, owner: void, status: void }>}
 *   `change` is for the tab's own library, whichever tab has made it. `listed` is for a listing.
 */
class Shelf extends Emitter {
  /** @type {Sync | null} Null for a guest, and until the server has answered. */
  sync = null;
  /** The id of the tab's account. It is stored, for a page that opens with no network. */
  #owner = ownStore().text("practice.owner") ?? GUEST;
  /** @type {Map<string, Library>} */
  #libraries = new Map();
  /** @type {Map<string, Listing>} Of the tab's library. The least recently used comes first. */
  #listings = new Map();
  #tabs = otherTabs();
  #requests = new AbortController();
  #readers = 0;
  #retry = 0;
  /** @type {Promise<void> | null} */
  #opening = null;

  constructor() {
    super();
    this.on("change", (changed) => {
      for (const listing of this.#listings.values()) listing.update(changed);
    });
    this.#tabs?.addEventListener("message", ({ data }) => {
      if (data.owner === this.#owner) this.emit("change", data.changed);
    });
  }

  get hasAccount() {
    return this.#owner !== GUEST;
  }

  get library() {
    return this.#libraryOf(this.#owner);
  }

  /**
   * @param {string} session
   * @param {import("./plan.js").Plan} plan
   */
  listing(session, { size, mode, shuffle }) {
    const prefix = [session, size, mode, shuffle];
    const key = `${prefix}`;
    const listing =
      this.#listings.get(key) ?? new Listing(this.library, prefix, () => this.emit("listed"));
    this.#listings.delete(key);
    this.#listings.set(key, listing);
    if (this.#listings.size > MAX_LISTINGS) this.#listings.delete([...this.#listings.keys()][0]);
    return listing;
  }

  /** The tab's library, once it has taken in what the first release stored. */
  async open() {
    this.#opening ??= this.#takeFirstHistory();
    await this.#opening;
    return this.library;
  }

  /**
   * Switches to the library of whoever the socket is welcomed as, and sends it to their account.
   * @param {import("../session/connection.js").Connection} connection
   */
  follow(connection) {
    const welcome = () => {
      if (connection.player) this.#become(connection.registered ? connection.player.id : GUEST);
    };
    connection.on("player", welcome);
    document.addEventListener("visibilitychange", () => document.hidden || this.#synchronise());
    welcome();
  }

  /**
   * Other devices' solves are fetched only while a page shows solves.
   * @param {AbortSignal} signal
   */
  readWhile(signal) {
    this.#readers += 1;
    signal.addEventListener("abort", () => {
      this.#readers -= 1;
    });
    this.open().then(() => this.#synchronise());
  }

  /**
   * Removes the browser's copy of an account that it has left.
   * @param {string} owner
   * @param {boolean} isDeleted Otherwise a copy with unsent solves stays, for the next sign-in.
   */
  async forget(owner, isDeleted) {
    if (owner === this.#owner) this.#become(GUEST);
    await this.#libraryOf(owner)
      .database.erase(isDeleted)
      .catch(() => {});
  }

  /** @param {string} owner */
  async #become(owner) {
    const isOther = owner !== this.#owner;
    this.#owner = owner;
    ownStore().set("practice.owner", owner || null);
    this.#requests.abort();
    this.#requests = new AbortController();
    // The tab's token changes before its next welcome, so each request carries this one's.
    const [token, { signal }] = [ownToken(), this.#requests];
    /** @type {import("./sync.js").Ask} */
    const ask = (path, request) => api(path, { ...request, token, signal });
    this.sync = owner === GUEST ? null : new Sync(this.library, ask);
    this.sync?.on("change", () => this.emit("status"));
    if (isOther) {
      this.#listings.clear();
      this.emit("owner");
    }
    this.emit("status");
    if (owner === GUEST) return;
    await this.open();
    await this.#adopt(this.#libraryOf(owner), signal).catch(() => {});
    this.#synchronise();
  }

  /** @param {boolean} [pulls] */
  async #synchronise(pulls = this.#readers > 0) {
    const { sync } = this;
    await sync?.run(pulls);
    clearTimeout(this.#retry);
    if (sync?.state === "failed") this.#retry = setTimeout(() => this.#synchronise(), RETRY_MS);
  }

  /**
   * Moves the guests' entries to an account's library.
   * @param {Library} library
   * @param {AbortSignal} signal
   */
  async #adopt(library, signal) {
    const guests = this.#libraryOf(GUEST);
    // The account has a main session too, so one that a guest has named becomes a session of its own.
    const [main] = await guests.whole([MAIN_SESSION]);
    const named = main?.session && { ...main, id: newSession(main.session.name, []).id };
    if (named && !(await library.merge([named]))) return;
    if (named && (deviceStore.text(SESSION_KEY) ?? MAIN_SESSION) === MAIN_SESSION) {
      deviceStore.set(SESSION_KEY, named.id);
    }
    /** @param {Entry} entry */
    const moved = ({ solve, ...entry }) =>
      named && solve?.session === MAIN_SESSION
        ? { ...entry, solve: { ...solve, session: named.id } }
        : { ...entry, solve };

    while (!signal.aborted) {
      const page = await guests.unsent("waiting", PAGE);
      if (!page.length) return;
      // What a guest has deleted must not take an account's entry of the same id with it.
      const live = page.filter(
        ({ id, session, solve }) => (session || solve) && id !== MAIN_SESSION,
      );
      if (!(await library.merge(live.map(moved)))) return;
      await guests.drop(page);
    }
  }

  /** A key goes only once its solves are stored. Taking them twice is taking them once. */
  async #takeFirstHistory() {
    const { library } = this;
    for (const { key, entries } of readFirstHistory(deviceStore)) {
      // They count as changed long ago, so that one which has been deleted since stays deleted.
      const waiting = entries.map((one) => ({ ...one, sending: /** @type {const} */ ("waiting") }));
      if (await library.merge(waiting)) deviceStore.set(key, null);
    }
  }

  /** @param {string} owner */
  #libraryOf(owner) {
    const known = this.#libraries.get(owner);
    if (known) return known;
    const library = new Library(new Database(`tilerace.practice${owner && `.${owner}`}`));
    this.#libraries.set(owner, library);
    library.on("problem", () => this.emit("status"));
    library.on("change", (changed) => {
      // Another tab's read comes after this write, which has begun by the next task.
      setTimeout(() => this.#tabs?.postMessage({ owner, changed: changed.map(withoutBoards) }));
      if (owner !== this.#owner) return;
      this.emit("change", changed);
      if (changed.some(({ sending }) => sending)) this.#synchronise();
    });
    return library;
  }
}

/** Null where a browser that blocks storage refuses this too. */
function otherTabs() {
  try {
    return new BroadcastChannel("tilerace.practice");
  } catch {
    return null;
  }
}

export const shelf = new Shelf();
