import { Attempt } from "../rules/attempt.js";
import { MoveSender } from "./move-sender.js";
import { loadAttempt, raceKey, saveAttempt } from "./saved-attempt.js";

/** @import { Connection } from "../session/connection.js" */
/** @import { Presence } from "../session/presence.js" */
/** @import { Move, ServerMessage } from "../net/protocol.js" */
/** @import { Board } from "../rules/board.js" */
/** @import { RoomState, Seat } from "./room-state.js" */

/** How often the moves are saved, and a solve that the server has not confirmed is sent again. */
const TICK_MS = 1000;

/**
 * This tab's own side of a race. It runs ahead of the server: a move counts here at once, online
 * or not, and each snapshot says which moves the server still lacks.
 */
export class Racer {
  /** @type {Attempt | null} */
  attempt = null;

  #connection;
  #presence;
  /** @type {MoveSender | null} */
  #sender = null;
  #race = "";
  #serverCount = 0;
  #unsaved = false;
  /** Set when the server's moves may differ from ours, until it has sent its own list. */
  #diverged = false;
  /** Set by `illegal_move`: our further moves would be refused again, so they are given up. */
  #refused = false;
  /** Set by `too_fast` until the next tick: resending at once would only be refused again. */
  #throttled = false;

  /**
   * @param {Connection} connection
   * @param {Presence} presence
   * @param {AbortSignal} signal
   */
  constructor(connection, presence, signal) {
    this.#connection = connection;
    this.#presence = presence;
    presence.on("snapshot", () => this.#sync(), signal);
    connection.on("message", (message) => this.#receive(message), signal);
    window.addEventListener("pagehide", () => this.#save(), { signal });
    // A phone may end a hidden tab with no `pagehide`.
    document.addEventListener("visibilitychange", () => this.#save(), { signal });
    const timer = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      this.#save();
    });
    this.#sync();
    // An earlier racer has put its own count in the seat, which may be ahead of the server's.
    if (this.attempt?.moves && this.isRacing) presence.refresh();
  }

  /** The board that input acts on, or null while none may be touched. */
  get board() {
    const phase = this.#presence.room?.phase(performance.now());
    return phase === "racing" || phase === "over" ? (this.attempt?.board ?? null) : null;
  }

  /** Whether moves still count. After an outcome an unsolved board is played for its own sake. */
  get isRacing() {
    const room = this.#presence.room;
    const isOut = !!room?.mine?.outcome || this.#presence.isResigning;
    return !!this.attempt && room?.phase(performance.now()) === "racing" && !isOut;
  }

  /** @param {string} moves */
  play(moves) {
    const elapsedMs = performance.now() - (this.#presence.room?.goAt ?? 0);
    if (!this.board || !this.attempt?.play(moves, elapsedMs)) return;
    this.#unsaved = true;
    this.#sender?.moved();
    this.#publish();
    if (this.attempt.solved) this.#save();
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (message.type === "countdown" || message.type === "deal") this.#sync();
    if (message.type !== "error") return;
    if (message.code === "too_fast") this.#throttled = true;
    if (message.code === "illegal_move") this.#refused = true;
    if (message.code === "illegal_move" || message.code === "out_of_sync") this.#diverge();
  }

  #diverge() {
    if (this.#diverged) return;
    this.#diverged = true;
    this.#presence.refresh();
  }

  #sync() {
    const room = this.#presence.room;
    const seat = room?.mine;
    if (!room?.deal || !seat?.board) {
      this.attempt = null;
      this.#sender = null;
      this.#diverged = false;
      this.#refused = false;
      return;
    }
    const attempt = this.#reconcile(room, room.deal, seat);
    if (attempt !== this.attempt) {
      this.attempt = attempt;
      this.#sender = new MoveSender(room.round, attempt, (move) => this.#send(move));
    }
    if (!seat.outcome && attempt.moves.length < seat.move_count) this.#diverge();
    this.#serverCount = seat.move_count;
    this.#sender?.resendFrom(seat.move_count);
    this.#publish();
  }

  /**
   * Our own attempt if it carries on from the server's, and otherwise the server's.
   * @param {RoomState} room
   * @param {Board} deal
   * @param {Seat} seat
   */
  #reconcile(room, deal, { player, solution, at = [], outcome, board }) {
    const race = raceKey(room, player.id);
    const ours = (race === this.#race && this.attempt) || loadAttempt(race, deal, solution);
    this.#race = race;
    if (solution === undefined) return ours ?? new Attempt((outcome && board) || deal);

    const agrees = !this.#refused && ours?.moves.startsWith(solution);
    this.#diverged = false;
    this.#refused = false;
    return (agrees ? ours : Attempt.replay(deal, solution, at)) ?? new Attempt(deal);
  }

  /** @param {Move} move */
  #send(move) {
    const open = this.isRacing && this.#presence.arrived && !this.#diverged && !this.#throttled;
    if (open) this.#connection.send(move);
    return open;
  }

  /** The server never echoes our moves, so our seat is kept current from here. */
  #publish() {
    const seat = this.#presence.room?.mine;
    if (!seat || !this.attempt || !this.isRacing) return;
    seat.board = this.attempt.board;
    seat.move_count = this.attempt.moves.length;
    seat.progress = this.attempt.progress;
  }

  #tick() {
    this.#save();
    const overdue = this.#throttled || this.attempt?.solved;
    this.#throttled = false;
    if (!overdue || !this.isRacing || !this.#presence.arrived) return;
    this.#sender?.resendFrom(this.#serverCount);
    this.#connection.probe();
  }

  #save() {
    if (this.#unsaved && this.attempt) saveAttempt(this.#race, this.attempt);
    this.#unsaved = false;
  }
}
