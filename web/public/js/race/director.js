import { isUnderWay } from "./room-state.js";

/** @import { WireRoom } from "../net/protocol.js" */
/** @import { RoomState } from "./room-state.js" */

/** How long a result stays on show. */
const RESULT_MS = 4000;
/** A race with no move for this long has gone dead. The server ranks it down at the same point. */
const LULL_MS = 15_000;

/**
 * Whether it is the room that the server keeps for the TV, which has only bots and no host.
 * @param {WireRoom | RoomState} room
 */
export function isExhibition({ kind, host, organiser, seats }) {
  const isRunByNobody = kind === "hosted" && host === null && !organiser;
  return isRunByNobody && seats.length > 1 && seats.every(({ player }) => player.kind === "bot");
}

/**
 * Picks the room for the TV. It never cuts away from a race in which someone is still moving, and
 * never stays on one in which nobody is.
 */
export class Director {
  /** @type {Map<string, { round: number, moves: number, movedAt: number }>} By the room's code. */
  #activity = new Map();
  /** @type {{ code: string, round: number, endedAt?: number }?} */
  #shot = null;

  /**
   * An exhibition fills the gaps, and gives way at once to any other race.
   * @param {WireRoom[]} rooms The live list, best first.
   * @param {RoomState | null} watched Null if the tab is in no room.
   * @param {number} now
   * @returns {string | null} The code of the room to show.
   */
  chooseAmong(rooms, watched, now) {
    this.#observe(rooms, watched, now);
    if (watched && this.#holds(watched, now)) return watched.code;
    const best = rooms.find(
      (room) => !isExhibition(room) && isUnderWay(room.phase) && this.#isLively(room.code, now),
    );
    this.#shot = best ? { code: best.code, round: best.round } : null;
    const fillers = rooms.filter(isExhibition);
    return (best ?? fillers.find(({ code }) => code === watched?.code) ?? fillers[0])?.code ?? null;
  }

  /**
   * Notes when each room last had a move. The watched room's own state is fresher than the list's.
   * @param {WireRoom[]} rooms
   * @param {RoomState | null} watched
   * @param {number} now
   */
  #observe(rooms, watched, now) {
    const known = this.#activity;
    this.#activity = new Map();
    /**
     * @param {WireRoom | RoomState} room
     * @param {boolean} isRacing
     * @param {number} stillMs How long it is known to have had no move.
     */
    const note = (room, isRacing, stillMs) => {
      const { code, round } = room;
      const [before, moves] = [known.get(code), countMoves(room)];
      const isStill = isRacing && before?.round === round && before.moves === moves;
      this.#activity.set(code, isStill ? before : { round, moves, movedAt: now - stillMs });
    };
    for (const room of rooms) {
      const isRacing = room.phase === "racing";
      note(room, isRacing, isRacing && countMoves(room) === 0 ? (room.elapsed_ms ?? 0) : 0);
    }
    if (watched) note(watched, watched.phase(now) === "racing", 0);
  }

  /**
   * @param {string} code
   * @param {number} now
   */
  #isLively(code, now) {
    return now - (this.#activity.get(code)?.movedAt ?? now) < LULL_MS;
  }

  /**
   * @param {RoomState} room
   * @param {number} now
   */
  #holds(room, now) {
    const shot = this.#shot;
    if (shot?.code !== room.code) return false;
    if (!isUnderWay(room.phase(now)) || room.round !== shot.round) shot.endedAt ??= now;
    if (shot.endedAt === undefined) return this.#isLively(room.code, now);
    return now < shot.endedAt + RESULT_MS;
  }
}

/** @param {WireRoom | RoomState} room */
function countMoves({ seats }) {
  return seats.map((seat) => seat.move_count).reduce((sum, count) => sum + count, 0);
}
