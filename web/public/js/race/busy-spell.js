/** When a page that shows a room must not be reloaded. */
import { busyWhile } from "../lib/busy.js";
import { isUnderWay } from "./room-state.js";

/** @import { RoomState } from "./room-state.js" */
/** @typedef {{ resultMs: number, breakMs: number }} Pace See `BusySpell`. */

/** Long enough for a page that looks every second or two to find it. */
const BREAK_MS = 3000;

/** @satisfies {Record<string, Pace>} */
export const PACES = {
  room: { resultMs: 10_000, breakMs: 0 },
  overlay: { resultMs: 10_000, breakMs: BREAK_MS },
  // The picture trails the room, so this second is for its last moves.
  tv: { resultMs: 1000, breakMs: BREAK_MS },
};

/**
 * A page is busy from a countdown until `resultMs` after the race. On a page that nobody attends,
 * races may follow each other for ever. So a race that comes before the page has been idle for
 * `breakMs` starts with that much idle time. It has no clock.
 */
export class BusySpell {
  #pace;
  /** The room and the round that are under way, or "". */
  #race = "";
  #from = 0;
  #until = -Infinity;

  /** @param {Pace} pace */
  constructor(pace) {
    this.#pace = pace;
  }

  /**
   * @param {RoomState | null} room
   * @param {number} now
   */
  follow(room, now) {
    const race = room && isUnderWay(room.phase(now)) ? `${room.code} ${room.round}` : "";
    if (race === this.#race) return;
    this.#race = race;
    const { resultMs, breakMs } = this.#pace;
    if (race) {
      this.#from = now < this.#until + breakMs ? now + breakMs : now;
      this.#until = Infinity;
    } else this.#until = room ? now + resultMs : now;
  }

  /** @param {number} now */
  covers(now) {
    return this.#from <= now && now < this.#until;
  }
}

/**
 * @param {Pick<import("../router.js").ViewContext, "presence" | "signal">} context
 * @param {Pace} pace
 */
export function busyInRaces({ presence, signal }, pace) {
  const spell = new BusySpell(pace);
  const follow = () => spell.follow(presence.room, performance.now());
  presence.on("change", follow, signal);
  follow();
  busyWhile(() => spell.covers(performance.now()), signal);
}
