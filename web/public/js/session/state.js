/** The session's first state, and ways to read any. `types.js` describes it. */

/** @import { Destination, Place, State } from "./types.js" */

/** @type {State} */
export const START = {
  place: { tag: "nowhere" },
  socket: "offline",
  leaves: 0,
  holdUp: null,
  wish: null,
  offer: null,
  order: null,
};

export const roomOf = (/** @type {Place} */ place) => ("room" in place ? place.room : null);
export const seatOf = (/** @type {Place} */ place) => ("seat" in place && place.seat) || null;
export const isAway = (/** @type {Place} */ place) => "away" in place && !!place.away;

/**
 * @param {Place} place
 * @returns {Destination | null}
 */
export function destinationOf(place) {
  if (place.tag === "nowhere") return null;
  if (place.tag === "queued") return { type: "queue", size: place.size };
  if ("destination" in place) return place.destination;
  return { type: place.tag === "seated" ? "join" : "watch", room: place.room.code };
}

/** @param {Destination | null} destination */
export const codeOf = (destination) =>
  destination && "room" in destination ? destination.room : undefined;
