/** What the seat bar says. */
import { FULL_PROGRESS } from "../rules/progress.js";
import { isRivalWaiting, REMATCH_WAIT_MS } from "../session/keeper.js";
import { isAway, roomOf, seatOf } from "../session/state.js";

/** @import { RoomState } from "../race/room-state.js" */
/** @import { Loss, Offer, Seat, State } from "../session/types.js" */

/**
 * @typedef {object} SeatNews
 * @property {string} room
 * @property {string} link The label of the way back.
 * @property {string} status
 * @property {"leave" | "declineOffer" | "dismissNews"} exit What the bar's button does.
 * @property {boolean} [isRacing]
 * @property {boolean} [isUrgent] Whether a clock or a person is waiting.
 */

const TO_RACE = "Return to your race";
const TO_ROOM = "Return to your room";

/**
 * @param {State} state
 * @param {number} now
 * @returns {SeatNews | null}
 */
export function seatNews({ place, offer }, now) {
  const seat = seatOf(place);
  if (seat)
    return isAway(place) && seat.worth !== "nothing" ? held(seat, roomOf(place), now) : null;
  if (offer) return offered(offer);
  return place.tag === "nowhere" && place.loss ? lost(place.loss) : null;
}

/**
 * @param {Seat} seat
 * @param {RoomState | null} room Null until the tab is back in it after a reload.
 * @param {number} now
 * @returns {SeatNews}
 */
function held(seat, room, now) {
  const isRacing = seat.stage === "racing";
  const between = seat.kind === "hosted" ? TO_ROOM : "Return to your match";
  const link = seat.stage === "between" ? between : TO_RACE;
  const news = room ? goingOn(seat, room, now) : { status: "Getting your seat back…" };
  return { room: seat.room, link, exit: "leave", isRacing, isUrgent: isRacing, ...news };
}

/**
 * @param {Seat} seat
 * @param {RoomState} room
 * @param {number} now
 */
function goingOn({ stage }, room, now) {
  const others = room.seats.filter(({ seat }) => seat !== room.you);
  const ready = others.filter((seat) => seat.ready && seat.player.kind !== "bot");
  const phase = room.phase(now);
  if (stage === "racing") {
    const isSolved = room.mine?.progress === FULL_PROGRESS;
    return { status: isSolved ? "Your solve is being checked." : "Your clock is running." };
  }
  if (stage === "finished") return { status: "The others are still racing." };
  if (phase === "countdown") return { status: "A race is starting." };
  if (phase === "racing" || phase === "inspection") return { status: "The others are racing." };
  if (room.mine?.ready) return { status: "You are ready. The start brings you back." };
  if (isRivalWaiting(room)) {
    const status = `Your rival wants a rematch, and will wait ${REMATCH_WAIT_MS / 1000} seconds.`;
    return { status, isUrgent: true };
  }
  if (ready.length === 1)
    return { status: `${isolate(ready[0].player.name)} is ready.`, isUrgent: true };
  if (ready.length > 1) return { status: `${ready.length} players are ready.`, isUrgent: true };
  if (others.length === 0) return { status: "Nobody else is there yet." };
  if (phase === "over") return { status: "The race is over." };
  if (others.length === 1) return { status: `${isolate(others[0].player.name)} is there.` };
  return { status: `${others.length} other players are there.` };
}

/** Keeps a name that is written from right to left from reordering the sentence around it. */
const isolate = (/** @type {string} */ name) => `\u2068${name}\u2069`;

/**
 * The server tells of such a seat only in `welcome`, so nothing is said of how things stand now.
 * @param {Offer} offer
 * @returns {SeatNews | null}
 */
function offered({ room, racing, connected, worth }) {
  if (connected) {
    const status = "It is open in another tab or on another device.";
    return racing ? { room, link: TO_RACE, status, exit: "dismissNews" } : null;
  }
  const exit = "declineOffer";
  if (racing) {
    const status = "It was under way when this page connected.";
    return { room, link: TO_RACE, status, exit, isRacing: true, isUrgent: true };
  }
  return worth === "nothing"
    ? null
    : { room, link: TO_ROOM, status: "You did not leave it last time.", exit };
}

/**
 * @param {Loss} loss
 * @returns {SeatNews | null}
 */
function lost({ reason, seat: { room, worth, deal } }) {
  const exit = "dismissNews";
  if (worth === "nothing") return null;
  if (reason === "removed") {
    return { room, link: "Watch the room", status: "The host has removed you.", exit };
  }
  const status =
    reason === "closed" ? "Your room has closed." : "Your seat was not kept any longer.";
  return { room, link: deal ? "See how it ended" : "Open the room", status, exit };
}
