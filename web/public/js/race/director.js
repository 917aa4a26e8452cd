import { isUnderWay } from "./room-state.js";

/** @import { WireRoom } from "../net/protocol.js" */
/** @import { RoomState } from "./room-state.js" */

/** How long a result stays on show. */
const RESULT_MS = 4000;
/** A race with no move for this long has gone dead. The server ranks it down at the same point. */
const LULL_MS = 15_000;

/**
 * Whether bots have the room to themselves, as in the one that the server keeps for the TV.
 * @param {WireRoom | RoomState} room
 */
export function isExhibition({ host, seats }) {
  return host === null && seats.length > 1 && seats.every(({ player }) => player.kind === "bot");
}

/** Picks the room for the TV. It never cuts away from a race in which someone is still moving. */
export class Director {
  /** @type {{ code: string, round: number, moves: number, until: number, ended: boolean }?} */
  #shot = null;

  /**
   * An exhibition fills the gaps, and gives way at once to any other race.
   * @param {WireRoom[]} rooms The live list.
   * @param {RoomState | null} watched
   * @param {number} now
   */
  chooseAmong(rooms, watched, now) {
    const best = rooms.find((room) => !isExhibition(room));
    const fillers = rooms.filter(isExhibition);
    const filler = fillers.find(({ code }) => code === watched?.code) ?? fillers.at(0);
    return this.#choose(best, watched, now) ?? filler?.code ?? null;
  }

  /**
   * @param {WireRoom | undefined} best The first of the live list.
   * @param {RoomState | null} watched Null if the tab is in no room.
   * @param {number} now
   * @returns {string | null} The code of the room to show.
   */
  #choose(best, watched, now) {
    if (watched && this.#holds(watched, now)) return watched.code;
    const live = best && isUnderWay(best.phase) ? best : null;
    // A dead race that is still the best keeps its spent shot, and so yields to any newcomer.
    const same = live?.code === this.#shot?.code && live?.round === this.#shot?.round;
    if (!same) {
      this.#shot = live && {
        code: live.code,
        round: live.round,
        moves: countMoves(live),
        until: now + LULL_MS,
        ended: false,
      };
    }
    return live?.code ?? null;
  }

  /**
   * @param {RoomState} room
   * @param {number} now
   */
  #holds(room, now) {
    const shot = this.#shot;
    if (shot?.code !== room.code) return false;
    if (!shot.ended) {
      const [phase, moves] = [room.phase(now), countMoves(room)];
      shot.ended = !isUnderWay(phase) || room.round !== shot.round;
      if (shot.ended) shot.until = now + RESULT_MS;
      else if (phase !== "racing" || moves !== shot.moves) shot.until = now + LULL_MS;
      shot.moves = moves;
    }
    return now < shot.until;
  }
}

/** @param {WireRoom | RoomState} room */
function countMoves({ seats }) {
  return seats.map((seat) => seat.move_count).reduce((sum, count) => sum + count, 0);
}
