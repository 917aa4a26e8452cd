import { nameGhost, rememberGhost } from "../race/ghost.js";
import { RoomState } from "../race/room-state.js";
import { isRetaken, recallSeat } from "./memory.js";
import { seatIn } from "./seat.js";
import { roomOf } from "./state.js";

/** @import { ServerMessage, Welcome } from "../net/protocol.js" */
/** @import { Event, Purpose, State } from "./types.js" */

/** The messages that can change a seat's stage or worth, or free a seat. */
const SEAT_NEWS = ["countdown", "deal", "finished", "result", "audience"];

/**
 * @param {Welcome} welcome
 * @returns {Event}
 */
export function readWelcome({ room, seat }) {
  if (!room) return { type: "online", offer: null };
  const known = recallSeat(room);
  const { racing = known?.stage === "racing", connected = false } = seat ?? {};
  const worth = known?.worth ?? "much";
  return { type: "online", offer: { room, racing, connected, worth, retaken: isRetaken(room) } };
}

/**
 * Brings the tab's room up to date with a message, and says what that is to the session.
 * @param {ServerMessage} message
 * @param {State} state
 * @param {Map<Purpose, number>} refs Of the latest request for each purpose.
 * @returns {Event | null}
 */
export function readMessage(message, { place, leaves }, refs) {
  const [room, now] = [roomOf(place), performance.now()];
  switch (message.type) {
    case "left":
    case "queued":
    case "dismissed":
      return message;
    case "notice":
      return message.paused ? null : { type: "resumed" };
    case "error": {
      const purpose = [...refs].find(([, ref]) => ref === message.ref)?.[0];
      const about = message.ref === undefined ? "unasked" : purpose;
      return { type: "error", refusal: message, about };
    }
    case "room": {
      const isAnswer = place.tag === "asking" && !leaves && message.code !== place.from;
      if (isAnswer && place.destination.type === "race_ghost") {
        rememberGhost(message.code, place.destination);
      }
      nameGhost(message.code, [...message.seats, ...(message.result?.standings ?? [])]);
      const fresh = new RoomState(message, now, room);
      return { type: "room", room: fresh, seat: seatIn(fresh, now) };
    }
  }
  if (!room || leaves) return null;
  if (message.type === "result") nameGhost(room.code, message.standings);
  if (!room.apply(message, now)) return { type: "refresh" };
  return SEAT_NEWS.includes(message.type) ? { type: "news", room, seat: seatIn(room, now) } : null;
}
