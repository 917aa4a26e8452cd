/** The session's first state, and ways to read any. `types.js` describes it. */

/** @import { Destination, Place, Seat, State } from "./types.js" */

/** @type {State} */
export const START = {
  place: { tag: "nowhere" },
  page: "",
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

/**
 * The page on which a seat is played. A tournament's races are all on its own page.
 * @param {Pick<Seat, "room" | "tournament">} seat
 */
export const pageOf = ({ room, tournament }) => (tournament ? `t/${tournament}` : `r/${room}`);

/**
 * Whether a path shows a seat's page. A code may come in either case.
 * @param {string | null} path
 * @param {Pick<Seat, "room" | "tournament">} seat
 */
export const shows = (path, seat) =>
  path?.replace(/\/watch$/, "").toUpperCase() === pageOf(seat).toUpperCase();

/**
 * Whether the player is in a race that is no tournament's.
 * @param {{ seat?: Seat | null }} presence
 */
export const isRacingElsewhere = ({ seat }) => seat?.stage === "racing" && !seat.tournament;

/**
 * Whether the player is in a countdown, or still has a board to solve.
 * @param {Pick<Seat, "stage"> | null} seat
 */
export const isInRace = (seat) => seat?.stage === "countdown" || seat?.stage === "racing";
