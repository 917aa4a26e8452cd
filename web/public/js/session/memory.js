/** What the session keeps in storage: the tab's place, its order, and the player's last seats. */
import { tabStore } from "../lib/storage.js";
import { QUEUE_SIZES } from "../net/protocol.js";
import { ownStore } from "./identity.js";
import { destinationOf, START, seatOf } from "./state.js";

/** @import { Place, Seat, State } from "./types.js" */

const SEATS_KEPT = 8;

/** @returns {(Seat & { at?: number })[]} Newest first, each with the date of its last change. */
function lastSeats() {
  const seats = ownStore().get("seats");
  return Array.isArray(seats) ? seats.filter((seat) => typeof seat?.room === "string") : [];
}

/** Whether the player has ever taken a seat from this browser. */
export const hasSat = () => lastSeats().length > 0;

/** @param {string} room */
export const recallSeat = (room) => lastSeats().find((seat) => seat.room === room);

/**
 * Whether some tab has sat in a room since this one gave the order that still awaits its answer.
 * @param {string} room
 */
export const isRetaken = (room) => (recallSeat(room)?.at ?? 0) > Object(tabStore.get("order")).at;

/**
 * @param {boolean} isHome A place in a queue is taken back only on the page that shows it.
 * @returns {State} The one to start from, which asks again for what the tab had before a reload.
 */
export function recall(isHome) {
  const [type, name] = (tabStore.text("place") ?? "").split(" ");
  const order = Object(tabStore.get("order"));
  const state = { ...START, order: order.room ? { ...order, sent: false } : null };
  const held = /** @type {const} */ ({ tag: "asking", takeover: true });
  if (isHome && type === "queue" && QUEUE_SIZES.includes(name)) {
    state.place = { ...held, destination: { type, size: name } };
  } else if (type === "join" && name) {
    const seat = recallSeat(name);
    state.place = { ...held, destination: { type, room: name }, seat, away: !!seat };
  }
  return state;
}

/**
 * @param {State} state
 * @param {State} before
 */
export function remember({ place, order }, before) {
  if (order !== before.order) {
    const isSame = order?.type === before.order?.type && order?.room === before.order?.room;
    const at = isSame ? Object(tabStore.get("order")).at : Date.now();
    tabStore.set("order", order && { ...order, at });
  }
  if (place === before.place) return;
  tabStore.set("place", nameOf(place));
  const seat = seatOf(place);
  if (!seat || JSON.stringify(seat) === JSON.stringify(seatOf(before.place))) return;
  const others = lastSeats().filter(({ room }) => room !== seat.room);
  ownStore().set("seats", [{ ...seat, at: Date.now() }, ...others].slice(0, SEATS_KEPT));
}

/** @param {Place} place */
function nameOf(place) {
  const to = place.tag === "asking" && !place.takeover ? null : destinationOf(place);
  if (place.tag === "refused") return null;
  if (to?.type === "queue") return `queue ${to.size}`;
  return to?.type === "join" ? `join ${to.room}` : null;
}
