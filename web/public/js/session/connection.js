import { refusalText } from "../i18n/index.js";
import { Emitter } from "../lib/emitter.js";
import { socketUrl } from "../lib/urls.js";
import { access } from "../net/access.js";
import * as identity from "./identity.js";

/** @import { ClientMessage, Player, Refusal, ServerMessage, Welcome } from "../net/protocol.js" */
/** @typedef {"connecting" | "online" | "reconnecting" | "restarting" | "refused"} Status */

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 5000;
const WELCOME_TIMEOUT_MS = 10_000;
const PROBE_TIMEOUT_MS = 4000;
/** A frozen server closes nothing. After this much quiet it is asked, and has as long to answer. */
const QUIET_MS = 10_000;
/** In a race each second counts, so a quiet socket is asked this soon. */
const URGENT_QUIET_MS = 1000;
/** A probe that is unanswered for this long is worth telling the player, but not yet a new socket. */
const DOUBT_MS = 2000;
const CLOSE_RESTARTING = 1012;
/** Errors that no retry can cure. */
const FINAL_ERRORS = ["unsupported_protocol", "banned"];

/**
 * The page's one socket: it says hello, and comes back by itself when it is lost.
 * `online` fires once for each socket, when the server has welcomed it. `player` fires for every
 * welcome, which also comes unasked when the name or the account changes. An error's `message`
 * is passed on in the page's language.
 *
 * @extends {Emitter<{ status: Status, online: Welcome, player: Player, signedOut: void,
 *   silence: void, message: ServerMessage }>}
 */
export class Connection extends Emitter {
  /** @type {Status} */
  status = "connecting";
  /** @type {Player | null} */
  player = null;
  /** Whether the player has a password. */
  registered = false;
  /** Whether the player may use `/admin`. The server checks that again at each request. */
  isAdmin = false;
  /** Whether an admin has set the player's name. */
  isNameLocked = false;
  /** Whether an admin has stopped new races. It changes with a `notice`, and with a new socket. */
  isPaused = false;
  /** Why the server last turned the tab away, until it is welcomed; or "". */
  refusal = "";
  /** Whether a status of "refused" is for a ban. */
  isBanned = false;
  /** Whether the socket is open and has stopped answering. `silence` fires when this changes. */
  isSilent = false;

  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {string | undefined} Of the last welcome. */
  #token;
  /** @type {identity.Identity} Of the last hello. */
  #claimed = {};
  /** Set while the tab follows another out of an account, perhaps before the server has told it. */
  #leavesAccount = false;
  /** `access.grants`, as it was when the socket was opened. */
  #grants = 0;
  #failures = 0;
  #lastRef = 0;
  #retryTimer = 0;
  #silenceTimer = 0;
  #quietTimer = 0;
  #doubtTimer = 0;
  #isUrgent = false;

  /** Whether a socket has been lost, and the next has yet to be welcomed. */
  get isCutOff() {
    return this.status === "reconnecting" || this.status === "restarting";
  }

  /** @param {AbortSignal} [signal] Closes the socket for good. */
  start(signal) {
    if (signal?.aborted) return;
    const probe = () => document.hidden || this.probe();
    const followSwitch = () => {
      if (this.status !== "online" || !identity.missedSwitch()) return;
      this.#leavesAccount = this.registered;
      this.restart();
    };
    document.addEventListener("visibilitychange", probe, { signal });
    window.addEventListener("online", () => this.probe(), { signal });
    window.addEventListener("storage", followSwitch, { signal });
    access.on("granted", () => this.status === "online" || this.restart(), signal);
    signal?.addEventListener("abort", () => this.#discard());
    this.#open();
  }

  /** @param {string} token Of the player that this tab, and the browser's others, now become. */
  signIn(token) {
    identity.rememberName(null);
    identity.switchToken(token);
    this.restart();
  }

  /**
   * Becomes a new guest. Both the socket and an HTTP answer may bring the news, in either order.
   * @param {string | undefined} token The one that the server has signed out.
   */
  signedOut(token) {
    if (token !== this.#token) return;
    identity.forgetToken(token);
    this.#token = undefined;
    this.restart();
    this.emit("signedOut");
  }

  /** Trades the socket for a new one, with a fresh hello. */
  restart() {
    this.refusal = "";
    this.#setStatus("connecting");
    this.#open();
  }

  /**
   * Nothing is queued while offline: whoever needs a message to arrive repeats it on `online`.
   * @param {ClientMessage} message
   */
  send(message) {
    if (this.status === "online") this.#socket?.send(JSON.stringify(message));
  }

  /**
   * Sends a message and returns the `ref` that an error about it will carry.
   * @param {ClientMessage} message
   */
  request(message) {
    const tagged = { ...message, ref: ++this.#lastRef };
    this.send(tagged);
    return tagged.ref;
  }

  /** A woken phone's socket can claim to be open and be dead, so ask it for a sign of life. */
  probe() {
    if (this.status === "refused" || this.#silenceTimer) return;
    if (this.status === "online") {
      this.send({ type: "ping", id: ++this.#lastRef });
      this.#expectAnswer(PROBE_TIMEOUT_MS);
      this.#doubtTimer = setTimeout(() => this.#setSilent(true), DOUBT_MS);
    } else {
      this.#open();
    }
  }

  /** @param {boolean} isUrgent Whether a dead socket must be noticed within seconds. */
  setUrgent(isUrgent) {
    if (isUrgent === this.#isUrgent) return;
    this.#isUrgent = isUrgent;
    if (this.status === "online") this.#awaitQuiet();
  }

  #open() {
    this.#discard();
    this.#grants = access.grants;
    const socket = new WebSocket(socketUrl());
    socket.onopen = () => {
      this.#claimed = identity.ownIdentity();
      socket.send(JSON.stringify(identity.hello(this.#claimed)));
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = (event) => this.#retry(event.code === CLOSE_RESTARTING);
    this.#socket = socket;
    this.#expectAnswer(WELCOME_TIMEOUT_MS);
  }

  /** Silences the old socket first, so that its late events cannot touch the next one. */
  #discard() {
    clearTimeout(this.#retryTimer);
    this.#stopExpecting();
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null });
    this.#socket.close();
    this.#socket = null;
  }

  #retry(restarting = false) {
    this.#discard();
    this.#setStatus(restarting || this.status === "restarting" ? "restarting" : "reconnecting");
    // The jitter keeps a restarted server from meeting all its players in the same instant.
    const ceilingMs = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures++);
    this.#retryTimer = setTimeout(() => this.#open(), (ceilingMs * (1 + Math.random())) / 2);
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    this.#stopExpecting();
    this.#awaitQuiet();
    if (message.type === "welcome") {
      if (this.status !== "online" && !identity.keepToken(this.#claimed, message.token)) {
        return this.#open();
      }
      this.#welcome(message);
    } else if (message.type === "notice") {
      this.isPaused = message.paused;
    } else if (message.type === "error") {
      message.message = refusalText(message);
      // No retry can help until the player has given the code. The token stays as it is.
      if (access.hear(message, this.#grants)) {
        this.#discard();
        return this.#setStatus("connecting");
      }
      if (message.code === "signed_out") return this.signedOut(this.#token);
      if (this.status !== "online" || FINAL_ERRORS.includes(message.code)) {
        this.#turnedAway(message);
        return;
      }
    }
    this.emit("message", message);
  }

  /** @param {Welcome} welcome */
  #welcome(welcome) {
    this.player = welcome.player;
    this.registered = welcome.registered;
    this.isAdmin = !!welcome.admin;
    this.isNameLocked = !!welcome.name_locked;
    this.refusal = "";
    this.#token = welcome.token;
    this.emit("player", welcome.player);
    if (this.#leavesAccount && !welcome.registered) this.emit("signedOut");
    this.#leavesAccount = false;
    if (this.status === "online") return;
    this.#failures = 0;
    this.isPaused = false;
    this.#setStatus("online");
    this.emit("online", welcome);
  }

  /** @param {Refusal} error */
  #turnedAway({ code, message }) {
    if (FINAL_ERRORS.includes(code)) {
      this.#discard();
      this.refusal = message;
      this.isBanned = code === "banned";
      this.#setStatus("refused");
      return;
    }
    // The stored name is the only part of a hello that the server can find fault with.
    if (code === "bad_value") {
      identity.rememberName(null);
      if (this.#failures++ === 0) return this.#open();
    } else {
      this.refusal = message;
    }
    this.#retry();
  }

  /** @param {number} timeoutMs */
  #expectAnswer(timeoutMs) {
    this.#silenceTimer = setTimeout(() => this.#retry(), timeoutMs);
  }

  #awaitQuiet() {
    clearTimeout(this.#quietTimer);
    this.#quietTimer = this.#isUrgent
      ? setTimeout(() => this.probe(), URGENT_QUIET_MS)
      : setTimeout(() => this.#breakQuiet(), QUIET_MS);
  }

  /** It has a timer of its own, so that a more urgent `probe` still gets its shorter wait. */
  #breakQuiet() {
    this.send({ type: "ping", id: ++this.#lastRef });
    this.#quietTimer = setTimeout(() => this.#retry(), QUIET_MS);
  }

  #stopExpecting() {
    clearTimeout(this.#quietTimer);
    clearTimeout(this.#silenceTimer);
    clearTimeout(this.#doubtTimer);
    this.#silenceTimer = 0;
    this.#setSilent(false);
  }

  /** @param {boolean} isSilent */
  #setSilent(isSilent) {
    if (isSilent === this.isSilent) return;
    this.isSilent = isSilent;
    this.emit("silence");
  }

  /** @param {Status} status */
  #setStatus(status) {
    this.status = status;
    this.emit("status", status);
  }
}
