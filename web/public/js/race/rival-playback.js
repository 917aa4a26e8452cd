import { applyMove, OPPOSITE } from "../rules/board.js";

/** @import { ServerMessage } from "../net/protocol.js" */
/** @import { Board } from "../rules/board.js" */
/** @import { RoomState } from "./room-state.js" */

/**
 * @typedef {object} Rival
 * @property {number} goAt Their go on our clock, plus the quickest trip that their moves have made.
 * @property {{ board: Board, until: number }[]} boards The one before each move that is not yet due.
 */

/** In a room of more than two, the server merges moves on a tick this long for each racer. */
const TICK_MS_EACH = 4;
/** Covers the frame in which a page gathers its moves, and some jitter. */
const SLACK_MS = 40;

/**
 * How long a rival's move is held back. A duel's are not.
 * @param {number} racers Those who are connected.
 */
export function rivalDelayMs(racers) {
  return racers > 2 ? racers * TICK_MS_EACH + SLACK_MS : 0;
}

/**
 * Shows a racer the merged moves of their rivals one by one, at the rhythm in which they were made.
 * Only rivals' boards are held back. The room itself is always up to date.
 */
export class RivalPlayback {
  /** @type {Map<number, Rival>} By seat. */
  #rivals = new Map();

  /**
   * @param {ServerMessage} message
   * @param {RoomState} room With the message applied already.
   * @param {number} now
   */
  receive(message, room, now) {
    if (message.type === "moved") this.#hold(message, room, now);
    else if (message.type === "finished") this.#rivals.delete(message.seat);
    else if (["room", "countdown", "deal", "result"].includes(message.type)) this.#rivals.clear();
  }

  /**
   * The boards to draw in place of the seats' own, by seat.
   * @param {number} now
   */
  boardsAt(now) {
    /** @type {Map<number, Board>} */
    const shown = new Map();
    for (const [seat, { boards }] of this.#rivals) {
      const held = boards.find(({ until }) => until > now);
      if (held) shown.set(seat, held.board);
    }
    return shown;
  }

  /**
   * @param {ServerMessage & { type: "moved" }} moved
   * @param {RoomState} room
   * @param {number} now
   */
  #hold({ round, seat: number, seq, moves, at }, room, now) {
    const seat = room.seats.find(({ seat }) => seat === number);
    const delayMs = rivalDelayMs(room.seats.filter(({ connected }) => connected).length);
    const wasApplied = round === room.round && seat?.move_count === seq + moves.length;
    if (!delayMs || !wasApplied || !seat.board) return;

    const known = this.#rivals.get(number);
    // No move is timed after its arrival, so none waits for longer than the delay.
    const goAt = Math.min(known?.goAt ?? Infinity, now - (at.at(-1) ?? 0));
    const dueAt = (/** @type {number} */ index) => goAt + at[index] + delayMs;
    const added = [];
    let { board } = seat;
    for (let index = moves.length - 1; index >= 0 && dueAt(index) > now; index--) {
      board = applyMove(board, OPPOSITE[moves[index]]) ?? board;
      added.unshift({ board, until: dueAt(index) });
    }
    const waiting = known?.boards.filter(({ until }) => until > now) ?? [];
    this.#rivals.set(number, { goAt, boards: [...waiting, ...added] });
  }
}
