import { applyMove, parseBoard, parseSize } from "../rules/board.js";
import { advance, distance } from "../rules/progress.js";

/** @import { Board } from "../rules/board.js" */
/** @import { Phase, Result, ServerMessage, WireRoom, WireSeat } from "../net/protocol.js" */
/** @typedef {Omit<WireSeat, "board"> & { board: Board | null }} Seat */

/** @param {Phase} phase */
export const isUnderWay = (phase) => phase !== "waiting" && phase !== "over";

/**
 * A room as the server last described it, kept current by the messages that follow. It has no
 * clock: durations from the wire become instants on the caller's, passed as `now`.
 */
export class RoomState {
  /** @type {Phase} */
  #phase;
  #snapshot;

  /**
   * @param {WireRoom} room
   * @param {number} now
   * @param {RoomState | null} [previous]
   */
  constructor(room, now, previous) {
    this.#snapshot = room;
    this.code = room.code;
    this.kind = room.kind;
    this.tournament = room.tournament ?? null;
    this.challenge = room.challenge ?? null;
    this.sizeName = room.size;
    this.size = parseSize(room.size);
    this.capacity = room.capacity;
    this.settings = room.settings;
    this.host = room.host ?? room.organiser?.seat ?? null;
    this.locked = room.locked;
    this.rated = room.rated;
    this.spectators = room.spectators;
    this.you = room.you;
    this.round = room.round;
    this.result = room.result;
    this.seriesWinner = room.series_winner;
    this.deal = room.deal ? parseBoard(room.deal) : null;
    this.podium = room.podium ?? null;
    this.absentHost = room.absent_host ?? null;
    this.onceListed = !!room.once_listed;
    /** @type {Seat[]} */
    this.seats = room.seats.map((seat) => ({
      ...seat,
      board: seat.board ? parseBoard(seat.board) : null,
    }));
    /** @type {Seat | undefined} A host who runs the room without racing. */
    this.organiser = room.organiser ? { ...room.organiser, board: null } : undefined;
    this.#phase = room.phase;
    this.endsAt = room.ends_in_ms === null ? null : now + room.ends_in_ms;

    // Go is fixed once a round, or the clock would jump by each snapshot's own delay.
    const knownGo = previous?.code === room.code && previous.round === room.round && previous.goAt;
    const reportedGo = room.elapsed_ms === null ? null : now - room.elapsed_ms;
    /** @type {number | null} */
    this.goAt = knownGo || (room.phase === "inspection" ? this.endsAt : reportedGo);
  }

  /** The same state, which later messages change apart from this one. */
  copy() {
    const copy = new RoomState({ ...this.#snapshot, phase: this.#phase }, 0);
    return Object.assign(copy, this, { seats: this.seats.map((seat) => ({ ...seat })) });
  }

  get mine() {
    return this.seats.find((seat) => seat.seat === this.you);
  }

  /** Everyone who holds a place, a host who does not race included. */
  get people() {
    return this.organiser ? [this.organiser, ...this.seats] : this.seats;
  }

  get isQuickMatch() {
    return this.kind === "quick";
  }

  get isHost() {
    return this.you !== null && this.you === this.host;
  }

  /** Whether a spectator could sit down now. */
  get hasOpenSeat() {
    const isOpen = !isUnderWay(this.#phase) && this.kind === "hosted" && !this.locked;
    return isOpen && this.seats.length < this.capacity;
  }

  /** Whether all of this player's rivals have quit, so that stopping is a walkover and no loss. */
  get isLastIn() {
    const rivals = this.seats.filter((seat) => seat.board && seat !== this.mine);
    const quit = rivals.filter(({ outcome }) => outcome === "resigned" || outcome === "abandoned");
    return quit.length > 0 && quit.length === rivals.length && !this.tournament?.heat;
  }

  /** Whether someone has won already, so that `endsAt` is the end of the finish window. */
  get isClosing() {
    if (this.#phase === "over" || this.tournament?.heat) return false;
    const racers = this.seats.filter((seat) => seat.board);
    const unfinished = racers.filter((seat) => !seat.outcome);
    const solved = racers.some((seat) => seat.outcome === "solved");
    return solved || (racers.length > 1 && unfinished.length === 1);
  }

  /**
   * The server sends nothing at go, so inspection ends by the clock.
   * @param {number} now
   * @returns {Phase}
   */
  phase(now) {
    return this.#phase === "inspection" && now >= (this.goAt ?? 0) ? "racing" : this.#phase;
  }

  /**
   * @param {ServerMessage} message
   * @param {number} now
   * @returns {boolean} False if the message does not fit, which calls for a fresh snapshot.
   */
  apply(message, now) {
    if (message.type === "audience") this.spectators = message.spectators;
    if (message.type === "countdown") this.#countDown(message.round, now + message.ms);
    if (!("round" in message) || message.round !== this.round) return true;

    switch (message.type) {
      case "deal":
        this.#dealOut(parseBoard(message.board), now, message.go_in_ms);
        break;
      case "moved":
        return this.#move(message.seat, message.seq, message.moves);
      case "finished": {
        const { place, time_ms, move_count } = message;
        this.#amend(message.seat, { outcome: "solved", place, time_ms, move_count });
        break;
      }
      case "result":
        this.#conclude(message);
        break;
    }
    return true;
  }

  /**
   * @param {number} round
   * @param {number} endsAt
   */
  #countDown(round, endsAt) {
    this.#phase = "countdown";
    this.round = round;
    this.endsAt = endsAt;
    this.deal = null;
    this.goAt = null;
    for (const seat of this.seats) {
      Object.assign(seat, { board: null, move_count: 0, progress: 0, solution: undefined });
      Object.assign(seat, { outcome: null, place: null, time_ms: null });
    }
  }

  /**
   * @param {Board} deal
   * @param {number} now
   * @param {number} goInMs
   */
  #dealOut(deal, now, goInMs) {
    this.#phase = goInMs > 0 ? "inspection" : "racing";
    this.deal = deal;
    this.goAt = now + goInMs;
    this.endsAt = null;
    for (const seat of this.seats) {
      seat.board = seat.connected ? deal : null;
      seat.ready = false;
    }
  }

  /**
   * @param {number} number
   * @param {number} seq
   * @param {string} moves
   */
  #move(number, seq, moves) {
    const seat = this.seats.find((seat) => seat.seat === number);
    if (!seat?.board || !this.deal || seq !== seat.move_count) return false;
    const dealDistance = distance(this.deal);
    for (const move of moves) {
      const next = applyMove(seat.board, move);
      if (!next) return false;
      seat.board = next;
      seat.move_count += 1;
      seat.progress = advance(seat.progress, dealDistance, next);
    }
    return true;
  }

  /** @param {Result} result */
  #conclude(result) {
    this.#phase = "over";
    this.result = result;
    this.endsAt = null;
    for (const { seat, outcome, place, time_ms, move_count } of result.standings) {
      this.#amend(seat, { outcome, place, time_ms, move_count });
    }
  }

  /**
   * @param {number} number
   * @param {Partial<Seat>} changes
   */
  #amend(number, changes) {
    const seat = this.seats.find((seat) => seat.seat === number);
    if (seat) Object.assign(seat, changes);
  }
}
