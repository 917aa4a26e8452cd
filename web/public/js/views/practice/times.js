import { t } from "../../i18n/index.js";
import { Emitter } from "../../lib/emitter.js";
import { deviceStore } from "../../lib/storage.js";
import { newSession, planImport } from "../../practice/importing.js";
import { PAGE } from "../../practice/library.js";
import { FEWEST } from "../../practice/plan.js";
import { SESSION_KEY, shelf } from "../../practice/shelf.js";
import { MAIN_SESSION } from "../../practice/solve.js";

/** @import { Metric } from "../../practice/averages.js" */
/** @import { Found } from "../../practice/importing.js" */
/** @import { Library, Session } from "../../practice/library.js" */
/** @import { Run } from "../../practice/run.js" */
/** @import { Entry, SolveEntry } from "../../practice/solve.js" */

const MAX_UNDOS = 50;

/**
 * @typedef {{ text: string, wholes: Entry[], session: string, library: Library }} Deletion
 *
 * These outlast a visit to another page, such as a replay.
 * @type {{ last: { run: Run, entry: SolveEntry } | null, deletions: Deletion[] }}
 */
const remembered = { last: null, deletions: [] };

/** @param {SolveEntry} entry The one whose result this page now shows. */
export function markResult({ id }) {
  history.replaceState({ result: id }, "");
}

/** The run that had just ended when this page was left, if Back has led here. */
export function resultToShowAgain() {
  const { last } = remembered;
  return last && history.state?.result === last.entry.id ? last.run : null;
}

/**
 * The player's sessions, and the times of the plan that is on the table.
 * @extends {Emitter<{ change: void }>}
 */
export class Times extends Emitter {
  /** @type {Session[]} */
  sessions = [];
  sessionId = deviceStore.text(SESSION_KEY) ?? MAIN_SESSION;
  #table;
  /** @type {Metric | null} */
  #metric = null;
  /** Counts the reads of the sessions, of which only the last is shown. */
  #turn = 0;

  /**
   * @param {import("./table.js").Table} table
   * @param {AbortSignal} signal
   */
  constructor(table, signal) {
    super();
    this.#table = table;
    table.on("table", () => {
      remembered.last = null;
    });
    table.on("over", (run) => {
      const entry = run.toEntry(this.sessionId, Date.now());
      remembered.last = { run, entry };
      shelf.library.save([entry]);
    });
    shelf.on("change", () => this.#readSessions(), signal);
    shelf.on("owner", () => this.#readSessions(), signal);
    shelf.on("listed", () => this.emit("change"), signal);
    shelf.on("status", () => this.emit("change"), signal);
    shelf.open().then(() => this.#readSessions());
    shelf.readWhile(signal);
  }

  get listing() {
    return shelf.listing(this.sessionId, this.#table.plan);
  }

  /** The run that ended last, until the next deal. */
  get last() {
    return remembered.last;
  }

  /** Those that can be undone, with the latest last. */
  get deletions() {
    return remembered.deletions.filter(({ library }) => library === shelf.library);
  }

  get session() {
    return this.sessions.find(({ id }) => id === this.sessionId);
  }

  /** What the figures and the lists show. */
  get metric() {
    return this.#metric ?? mainMetric(this.#table.plan);
  }

  set metric(metric) {
    this.#metric = metric;
    this.emit("change");
  }

  /** The bests that the solve on the table has set. */
  get beaten() {
    const { last, listing } = this;
    const isShown = last?.run === this.#table.run && listing.entries.at(-1)?.id === last.entry.id;
    return isShown ? listing.figures.beaten : [];
  }

  /** @param {string} id */
  pick(id) {
    this.sessionId = id;
    deviceStore.set(SESSION_KEY, id);
    this.emit("change");
  }

  /** @param {string} name Not empty, and no other session's. */
  create(name) {
    const entry = newSession(name, this.sessions);
    this.sessions = [...this.sessions, { id: entry.id, changed_at: 0, name, plans: [] }];
    this.pick(entry.id);
    return add(shelf.library, [entry]);
  }

  /** @param {string} name */
  rename(name) {
    return add(shelf.library, [{ id: this.sessionId, changed_at: 0, session: { name } }]);
  }

  /**
   * @param {string} id
   * @param {string} time As it is shown.
   */
  deleteSolve(id, time) {
    return this.#delete([id], t("history.deleted", { time }));
  }

  /** With its solves. The main session is only emptied. */
  async deleteSession() {
    const [id, name] = [this.sessionId, nameOf(this.session)];
    const solves = await solvesIn(shelf.library, [id]);
    const text = t("sessions.deleted", { name, count: solves.length });
    await this.#delete([...solves.map((entry) => entry.id), id], text);
  }

  async undo() {
    const { library } = shelf;
    const deletion = this.deletions.at(-1);
    if (!deletion) return;
    remembered.deletions = this.deletions.slice(0, -1);
    this.emit("change");
    for (const page of pagesOf(deletion.wholes.reverse())) await library.save(page);
    this.pick(deletion.session);
  }

  /**
   * Adds those that are new, and goes to the session of the last.
   * @param {Found[]} found
   */
  async import(found) {
    const { library } = shelf;
    const [kept, sessions] = [await solvesIn(library, []), await library.sessions()];
    const news = planImport(found, kept, sessions, this.sessionId);
    for (const page of pagesOf([...news.sessions, ...news.solves])) await add(library, page);
    const last = news.solves.at(-1)?.solve;
    if (last) this.pick(last.session);
    await this.#readSessions();
    return news.solves;
  }

  /**
   * Solves with their boards, oldest first.
   * @param {string[]} prefix
   */
  async wholes(prefix) {
    const { library } = shelf;
    const solves = await solvesIn(library, prefix);
    solves.sort((a, b) => a.solve.ended_at - b.solve.ended_at);
    const pages = [];
    for (const page of pagesOf(solves)) pages.push(await library.whole(page.map(({ id }) => id)));
    return /** @type {SolveEntry[]} */ (pages.flat().filter(({ solve }) => solve));
  }

  /**
   * @param {string[]} ids
   * @param {string} text
   */
  async #delete(ids, text) {
    const [{ library }, session] = [shelf, this.sessionId];
    const pages = [];
    for (const page of pagesOf(ids)) pages.push(await library.remove(page));
    const wholes = pages.flat().filter((entry) => entry.session || entry.solve);
    if (!wholes.length || library !== shelf.library) return;
    const deletion = { text, wholes, session, library };
    remembered.deletions = [...this.deletions, deletion].slice(-MAX_UNDOS);
    this.emit("change");
  }

  async #readSessions() {
    const [turn, asked] = [++this.#turn, this.sessionId];
    const sessions = await shelf.library.sessions();
    if (turn !== this.#turn) return;
    // One that was picked meanwhile may be too new to be among them.
    if (asked !== this.sessionId) return void this.#readSessions();
    this.sessions = sessions;
    if (this.session) this.emit("change");
    else this.pick(MAIN_SESSION);
  }
}

/**
 * What a plan is played for.
 * @param {import("../../practice/plan.js").Plan} plan
 * @returns {Metric}
 */
export function mainMetric({ mode }) {
  return mode === FEWEST ? "moves" : "time";
}

/** @param {Session | undefined} session */
export function nameOf(session) {
  const isMain = !session || session.id === MAIN_SESSION;
  return session?.name || t(isMain ? "sessions.main" : "sessions.unnamed");
}

/**
 * Saves entries that may take the place of deleted or older ones.
 * @param {Library} library
 * @param {Entry[]} entries
 */
async function add(library, entries) {
  const earlier = await library.whole(entries.map(({ id }) => id));
  const changes = new Map(earlier.map(({ id, changed_at }) => [id, changed_at]));
  await library.save(entries.map((one) => ({ ...one, changed_at: changes.get(one.id) ?? 0 })));
}

/**
 * @param {Library} library
 * @param {string[]} prefix
 */
async function solvesIn(library, prefix) {
  const pages = [];
  for await (const page of library.solves(prefix)) pages.push(page);
  return pages.flat();
}

/**
 * @template Item
 * @param {Item[]} items
 */
function pagesOf(items) {
  const starts = Array.from({ length: Math.ceil(items.length / PAGE) }, (_, page) => page * PAGE);
  return starts.map((start) => items.slice(start, start + PAGE));
}
