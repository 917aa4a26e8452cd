import { t } from "../i18n/index.js";
import { busyWhile } from "../lib/busy.js";
import { Emitter } from "../lib/emitter.js";
import { tabStore } from "../lib/storage.js";
import { hasEnded } from "../tournament/phase.js";
import { callAttention } from "../ui/attention.js";

/** @import { ServerMessage, TournamentNews } from "../net/protocol.js" */
/** @import { Connection } from "./connection.js" */

const RETRY_MS = 1500;

/** @type {WeakMap<Connection, Entry>} */
const entries = new WeakMap();

/** @param {Connection} connection */
export function entryOf(connection) {
  const entry = entries.get(connection) ?? new Entry(connection);
  entries.set(connection, entry);
  return entry;
}

/**
 * Whether the tournament may still call this player to a race. One who is knocked out may yet be
 * awarded their match.
 * @param {TournamentNews} news
 */
export function mayBeCalled(news) {
  const status = news.you?.status;
  return !hasEnded(news) && (status === "active" || status === "knocked_out");
}

/**
 * The tournament that this tab is present in. It says `enter` again on each new socket, also after
 * a reload, so the player is called to each race on whichever page they are.
 * @extends {Emitter<{ change: void }>}
 */
class Entry extends Emitter {
  /** @type {TournamentNews | null} */
  news = null;
  /** The server's sentence for the last `enter` that it refused, or "". */
  refusal = "";

  #connection;
  /** @type {{ code: string, player: string } | null} */
  #own;
  /** @type {{ code: string, ref: number } | null} An `enter` that has no answer yet. */
  #asking = null;
  /** @type {{ code: string, name?: string } | null} One that waits for a socket. */
  #unsent = null;

  /** @param {Connection} connection */
  constructor(connection) {
    super();
    this.#connection = connection;
    const { code, player } = Object(tabStore.get("tournament"));
    this.#own = typeof code === "string" ? { code, player } : null;
    connection.on("message", (message) => this.#hear(message));
    connection.on("online", () => this.#comeBack());
    connection.on("status", () => this.#settle(null));
    // Of a player's tabs, the last to enter gets the races.
    document.addEventListener("visibilitychange", () => document.hidden || this.#comeBack());
    const isRunning = () => this.news?.phase === "running" && this.news.you?.status === "active";
    busyWhile(isRunning, new AbortController().signal);
  }

  /** The tournament that it has entered, or is entering. */
  get code() {
    return this.#asking?.code ?? this.#own?.code ?? null;
  }

  /** Whether the tournament has a room open for the player. */
  get isCalled() {
    return this.news?.you?.status === "active" && !!this.news.you.room;
  }

  get isAsking() {
    return !!this.#asking;
  }

  /**
   * @param {string} code
   * @param {string} [name] For a new entrant.
   */
  enter(code, name) {
    const isOnline = this.#connection.status === "online";
    [this.refusal, this.#unsent] = isOnline
      ? ["", null]
      : [t("tournament.entersWhenOnline"), { code, name }];
    // The session itself takes back a seat that this tab held.
    const message = /** @type {const} */ ({
      type: "enter",
      tournament: code,
      name,
      takeover: false,
    });
    this.#settle(isOnline ? { code, ref: this.#connection.request(message) } : null);
  }

  #comeBack() {
    if (this.#connection.status !== "online") return;
    if (this.#unsent) return this.enter(this.#unsent.code, this.#unsent.name);
    // Entering would sign up whoever the browser has become since.
    if (this.#own?.player !== this.#connection.player?.id) this.#keep(null);
    if (this.#own) this.enter(this.#own.code);
  }

  /** @param {ServerMessage} message */
  #hear(message) {
    if (message.type === "error" && this.#asking && message.ref === this.#asking.ref) {
      const isOwn = this.#asking.code === this.#own?.code;
      if (isOwn && message.code === "busy") setTimeout(() => this.#comeBack(), RETRY_MS);
      else if (isOwn) this.#keep(null);
      this.refusal = message.message;
      this.#settle(null);
    }
    if (message.type !== "tournament" || message.code !== this.code) return;
    // News from before the `enter` may still come.
    if (this.#asking && (!message.you || message.you.status === "paused")) {
      if (message.phase === "open" || message.phase === "running") return;
    }
    const { announcement } = message;
    const isNew = announcement && this.news && announcement !== this.news.announcement;
    if (isNew) callAttention(announcement, "count");
    this.#keep(mayBeCalled(message) ? message : null);
    this.#settle(null);
  }

  /** @param {TournamentNews | null} news */
  #keep(news) {
    this.news = news;
    this.#own = news?.you ? { code: news.code, player: news.you.player.id } : null;
    tabStore.set("tournament", this.#own);
  }

  /** @param {{ code: string, ref: number } | null} asking */
  #settle(asking) {
    this.#asking = asking;
    this.emit("change");
  }
}
