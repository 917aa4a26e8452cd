import { Emitter } from "../lib/emitter.js";
import { api } from "../net/api.js";
import { ownToken } from "../session/identity.js";

/** @import { Field, ServerMessage, TournamentNews } from "../net/protocol.js" */
/** @import { Connection } from "../session/connection.js" */
/** @import { View } from "./types.js" */

/** The least time between two readings. It grows with the field, all of whom are reading. */
const REST_MS = 250;
const REST_PER_ENTRANT_MS = 8;
const RETRY_MS = 3000;
/** A new follower has the field within this time, if a round of heats has been dealt. */
const FIRST_FIELD_MS = 2000;
export const STANDINGS_AT_ONCE = 48;
export const MATCHES_AT_ONCE = 100;
/** While people gather, there are only names to show. */
const NAMES_AT_ONCE = 240;

/**
 * Keeps a page up to date with one tournament. The socket says when something has changed, and the
 * standings and the matches are then read over HTTP.
 * @extends {Emitter<{ change: void, field: void }>}
 */
export class Feed extends Emitter {
  /** @type {TournamentNews | null} The latest, which may be ahead of the view. */
  news = null;
  /** @type {View | null} */
  view = null;
  /** @type {Field | null} The round of heats that is being raced. */
  field = null;
  /** When that came, by `performance.now()`. */
  fieldAt = 0;
  /** @type {(Error & { code?: string }) | null} Why the last reading failed. */
  problem = null;
  /** The round that was seen to be called off, until it is under way again; or 0. */
  repeatedRound = 0;
  /** Where the view's standings begin, and how many of the latest matches it passes over. */
  offsets = { standings: 0, matches: 0 };

  #signal;
  #connection;
  #followRef = 0;
  /** When the socket first gave news, by `performance.now()`. */
  #heardAt = Infinity;
  /** How far the server's clock is ahead of `performance.now()`. */
  #skewMs = 0;
  #isStale = true;
  #isReading = false;
  #isHeld = false;
  #restUntil = 0;
  #timer = 0;

  /**
   * @param {Connection} connection
   * @param {string} code
   * @param {AbortSignal} signal
   */
  constructor(connection, code, signal) {
    super();
    this.code = code.toUpperCase();
    this.path = `api/tournaments/${this.code}`;
    this.#connection = connection;
    this.#signal = signal;
    connection.on("online", () => this.#follow(), signal);
    connection.on("message", (message) => this.#hear(message), signal);
    document.addEventListener("visibilitychange", () => this.#read(), { signal });
    signal.addEventListener("abort", () => connection.send({ type: "follow" }));
    this.#follow();
  }

  /** The date by the server's clock, since the device's may be wrong. */
  now() {
    return performance.now() + this.#skewMs;
  }

  /** Whether it is too soon to tell a round that has not been dealt from one that is being raced. */
  get isFieldPending() {
    return !this.field && performance.now() < this.#heardAt + FIRST_FIELD_MS;
  }

  /** Reads the view again at once. */
  refresh() {
    [this.#isStale, this.#restUntil] = [true, 0];
    this.#read();
  }

  /** @param {boolean} isHeld While it is, only the news comes. A racer needs no more. */
  hold(isHeld) {
    if (isHeld === this.#isHeld) return;
    this.#isHeld = isHeld;
    this.#read();
  }

  /**
   * Sends an organiser's request. Rejects with a sentence.
   * @param {string} route What follows the tournament's path.
   * @param {object} [body]
   * @returns {Promise<View>}
   */
  async send(route, body, method = "POST") {
    const answer = await api(this.path + route, { method, body, token: ownToken() });
    this.refresh();
    return answer;
  }

  #follow() {
    if (this.#signal.aborted) return;
    this.#followRef = this.#connection.request({ type: "follow", tournament: this.code });
    // A new socket may be another player's.
    this.refresh();
  }

  /** @param {ServerMessage} message */
  #hear(message) {
    if (
      message.type === "error" &&
      message.ref === this.#followRef &&
      message.code !== "not_found"
    ) {
      setTimeout(() => this.#follow(), RETRY_MS);
    } else if (message.type === "field" && message.tournament === this.code) {
      [this.field, this.fieldAt] = [this.news?.in_round ? message : null, performance.now()];
      this.emit("field");
    } else if (message.type === "tournament" && message.code === this.code) {
      const before = this.news;
      this.#heardAt = Math.min(this.#heardAt, performance.now());
      this.#take(message);
      this.#isStale ||= message.revision > (this.view?.revision ?? -1);
      // Everyone is waiting for the standings of a round that has just ended.
      if (before?.phase !== message.phase || before.in_round !== message.in_round)
        this.#restUntil = 0;
      this.#read();
      this.emit("change");
    }
  }

  /** @param {TournamentNews} news */
  #take(news) {
    if (news.revision < (this.news?.revision ?? 0)) return;
    if (this.news && news.round < this.news.round) this.repeatedRound = this.news.round;
    if (news.round >= this.repeatedRound || news.phase !== "running") this.repeatedRound = 0;
    this.news = news;
    this.#skewMs = news.now - performance.now();
    if (!news.in_round || news.round !== this.field?.round) this.field = null;
  }

  #query() {
    const { standings, matches } = this.offsets;
    const limit = this.news?.phase === "open" ? NAMES_AT_ONCE : STANDINGS_AT_ONCE;
    const paged = `&matches_offset=${matches}&matches_limit=${MATCHES_AT_ONCE}`;
    // A bracket needs all of its matches.
    return `?offset=${standings}&limit=${limit}${this.news?.format === "knockout" ? "" : paged}`;
  }

  async #read() {
    clearTimeout(this.#timer);
    const isUnseen = this.#isHeld || (document.hidden && !!this.view);
    if (!this.#isStale || this.#isReading || isUnseen || this.#signal.aborted) return;
    if (performance.now() < this.#restUntil) {
      this.#timer = setTimeout(() => this.#read(), this.#restUntil - performance.now());
      return;
    }
    const [query, token] = [this.#query(), ownToken()];
    [this.#isStale, this.#isReading] = [false, true];
    this.#restUntil =
      performance.now() + REST_MS + REST_PER_ENTRANT_MS * (this.news?.entrants ?? 0);
    try {
      const view = await api(this.path + query, { token, signal: this.#signal });
      [this.view, this.problem] = [view, null];
      // The socket's news of the same revision is sure to be this tab's player's.
      if (view.revision > (this.news?.revision ?? -1)) this.#take(view);
      if (query !== this.#query()) [this.#isStale, this.#restUntil] = [true, 0];
    } catch (error) {
      this.problem = /** @type {Error & { code?: string }} */ (error);
      this.#isStale = this.problem.code !== "not_found";
      this.#restUntil = performance.now() + RETRY_MS;
    }
    this.#isReading = false;
    if (this.#signal.aborted) return;
    this.emit("change");
    this.#read();
  }
}
