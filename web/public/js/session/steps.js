/** The steps that choices and reports share. Each works on the draft of the next state. */
import { codeOf, destinationOf, isAway, isInRace, seatOf } from "./state.js";

/** @import { Destination, Draft, Place, Purpose, State } from "./types.js" */

/**
 * Only a place that this very tab held, or that the player asked to move, is taken over.
 * @param {Place} place
 */
export const takesOver = (place) =>
  place.tag === "asking" ? !!place.takeover : place.tag === "seated" || place.tag === "queued";

/**
 * @param {Draft} next
 * @param {import("../net/protocol.js").ClientMessage} message
 * @param {Purpose} [purpose]
 */
export function send(next, message, purpose) {
  if (next.socket !== "offline") next.effects.push({ type: "send", message, purpose });
}

/**
 * Asking again for a place keeps it, and in a room brings a fresh snapshot.
 * @param {Draft} next
 */
export function ask(next) {
  const destination = destinationOf(next.place);
  if (!destination || next.place.tag === "refused") return;
  const { bot, name, ...request } = { bot: 0, name: "", ...destination };
  const message = { ...request, takeover: takesOver(next.place) };
  send(next, message, "place");
}

/**
 * @param {Draft} next
 * @param {Place} place One that the socket has yet to reach, and now asks for.
 */
export function moveTo(next, place) {
  Object.assign(next, { place, holdUp: null, wish: null });
  if (next.socket === "arrived") next.socket = "online";
  ask(next);
}

/**
 * The order to leave a seat stands until the server has answered it.
 * @param {Draft} next
 */
export function leave(next) {
  const seat = seatOf(next.place);
  if (seat) {
    const racing = isInRace(seat);
    next.order = { type: "leave", room: seat.room, racing, sent: next.socket !== "offline" };
  }
  if (next.place.tag !== "nowhere") sendLeave(next);
  moveTo(next, { tag: "nowhere" });
}

/** @param {Draft} next */
function sendLeave(next) {
  send(next, { type: "leave" });
  if (next.socket !== "offline") next.leaves += 1;
}

/**
 * Gives up a seat that this socket does not hold, which it must enter first.
 * @param {Draft} next
 * @param {{ room: string, racing: boolean }} seat
 */
export function vacate(next, { room, racing }) {
  next.order = { type: "leave", room, racing, sent: next.socket !== "offline" };
  next.offer = null;
  send(next, { type: "join", room, takeover: true }, "order");
  sendLeave(next);
}

/**
 * Whether going there would cost a seat that the player should be asked about.
 * @param {State} state
 * @param {Destination} destination
 */
export function costsSeat({ place, offer }, destination) {
  // The server itself refuses while a race is unfinished, or another socket has the seat.
  const unheld = offer && !offer.racing && !offer.connected && destination.type !== "watch";
  const seat = isAway(place) ? seatOf(place) : unheld && offer;
  return !!seat && seat.worth === "much" && seat.room !== codeOf(destination);
}
