import { t } from "../i18n/index.js";
import { go, takeSeat } from "./choices.js";
import { codeOf, destinationOf, isAway, roomOf, seatOf, shows } from "./state.js";
import { ask, costsSeat, leave, moveTo, send, takesOver, vacate } from "./steps.js";

/** @import { Refusal } from "../net/protocol.js" */
/** @import { RoomState } from "../race/room-state.js" */
/** @import { Draft, Loss, Offer, Place, Purpose, Report, Seat, NoSeat } from "./types.js" */

/**
 * @param {RoomState} room
 * @returns {Refusal} Its key, which is the page's own, marks a race that was cut short.
 */
function roomClosed({ goAt, result }) {
  const cutShort = goAt && !result ? { key: "in_mid_race" } : {};
  return { type: "error", code: "no_such_room", message: t("seat.roomClosed"), ...cutShort };
}

/**
 * What the socket's reports do to the session.
 * @param {Draft} next
 * @param {Report} report
 */
export function hear(next, report) {
  const { place, order } = next;
  if (report.type === "offline") {
    Object.assign(next, { socket: "offline", leaves: 0 });
    if (order?.type === "leave") next.order = { ...order, sent: false };
    if (place.tag === "seated") next.place = { ...place, awaitsBot: false };
  } else if (report.type === "online") {
    // If races are still stopped, the site's notice says so.
    forgetPause(next);
    resume(next, report.offer);
  } else if (report.type === "resumed") {
    forgetPause(next);
  } else if (report.type === "left") {
    next.leaves = Math.max(0, next.leaves - 1);
    if (order?.type === "leave" && order.sent && !next.leaves) next.order = null;
  } else if (report.type === "error" && report.about === "order") {
    const isPutOff = order?.type === "leave" && report.refusal.code === "busy";
    if (isPutOff) next.order = { ...order, sent: false };
  } else if (next.leaves === 0 && report.type === "room" && report.seat?.tournament) {
    // A tournament seats its entrants unasked, wherever they are.
    next.wish = null;
    enter(next, report.room, report.seat);
  } else if (next.leaves === 0 && place.tag !== "nowhere") {
    hearOfPlace(next, report);
  }
  // The seat that stood in the way may have gone, or lost its worth.
  if (next.wish && !costsSeat(next, next.wish)) go(next, next.wish);
}

/**
 * @param {Draft} next
 * @param {Report} report
 */
function hearOfPlace(next, report) {
  const { place } = next;
  const room = roomOf(place);
  const isToQueue = destinationOf(place)?.type === "queue";
  switch (report.type) {
    case "queued":
      // It may come again, after the tab has asked to be somewhere else.
      if (next.socket !== "arrived" && !isToQueue) break;
      if (isAway(place)) return lose(next, "closed");
      return arrive(next, {
        tag: "queued",
        size: report.size,
        from: place.tag === "queued" ? place.from : room?.code,
      });
    case "room":
      if (place.tag === "asking" && report.room.code !== codeOf(place.destination)) {
        // Until its request is answered, the tab may still hear from the room that it is leaving.
        if (isToQueue || report.room.code === place.from) break;
      }
      return enter(next, report.room, report.seat);
    case "news":
      if (place.tag === "watching") next.place = { ...place, room: report.room };
      if (place.tag === "seated" && report.seat) next.place = { ...place, seat: report.seat };
      return followUp(next, false);
    case "error":
      return heed(next, report.refusal, report.about);
    case "dismissed":
      if (!room) break;
      if (report.reason !== "removed" || seatOf(place)?.tournament)
        return refuse(next, roomClosed(room));
      return isAway(place) ? lose(next, "removed") : watchInstead(next, room.code, "removed");
  }
}

/**
 * Drops a refusal that was only because an admin had stopped new races.
 * @param {Draft} next
 */
function forgetPause(next) {
  const { place } = next;
  if (place.tag === "refused" && place.refusal.key === "paused") next.place = { tag: "nowhere" };
}

/**
 * A new socket carries out what the old one could not, and goes back to the tab's place.
 * @param {Draft} next
 * @param {Offer | null} seat The player's, as the `welcome` tells it.
 */
function resume(next, seat) {
  const { place, order } = next;
  Object.assign(next, { socket: "online", offer: seat });
  // An old Leave must not end what the player has begun in that room since, in another tab.
  const isOutdated = order?.type === "leave" && (seat?.retaken || (seat?.racing && !order.racing));
  if (order && (order.room !== seat?.room || isOutdated)) next.order = null;
  else if (order?.type === "leave") vacate(next, order);

  const { offer } = next;
  const destination = destinationOf(place);
  const held = seatOf(place);
  if (held && held.room === offer?.room) next.offer = null;
  else if (held && isAway(place)) return lose(next, "expired");
  if (place.tag === "watching") next.place = { ...place, asksSeat: false };

  const wasPaired = destination?.type === "queue" && takesOver(place);
  const wasSeated = place.tag === "watching" && place.asksSeat && place.room.code === offer?.room;
  if (offer && (wasPaired || wasSeated || (place.tag === "asking" && place.seeksSeat))) {
    moveTo(next, {
      tag: "asking",
      destination: { type: "join", room: offer.room },
      takeover: true,
    });
  } else if (place.tag === "asking" && !place.takeover && costsSeat(next, place.destination)) {
    moveTo(next, { tag: "nowhere" });
    next.wish = place.destination;
  } else {
    if (place.tag === "asking") next.place = { ...place, seeksSeat: false };
    ask(next);
  }
}

/**
 * @param {Draft} next
 * @param {Place} place
 */
function arrive(next, place) {
  Object.assign(next, { place, socket: "arrived", holdUp: null });
  if (place.tag === "watching") return;
  // The server has ended any other place of the player's.
  next.offer = null;
  if (next.order?.type === "leave") next.order = null;
}

/**
 * @param {Draft} next
 * @param {RoomState} room
 * @param {Seat | null} seat
 */
function enter(next, room, seat) {
  const { place } = next;
  if (seat) {
    const asked = place.tag === "asking" ? place.destination : null;
    const level = asked?.type === "create" && asked.bot;
    if (level) send(next, { type: "add_bot", level }, "bot");
    // A room that was made for a bot or a ghost starts with no further press.
    if (level || asked?.type === "race_ghost") {
      send(next, { type: "ready", ready: true, round: room.round });
    }
    const wantsBot = !!level || (place.tag === "seated" && !!place.awaitsBot);
    const awaitsBot = wantsBot && room.seats.length < 2;
    const away = seat.tournament ? !shows(next.page, seat) : isAway(place);
    arrive(next, { tag: "seated", room, seat, away, awaitsBot });
  } else if (isAway(place)) {
    return lose(next, "expired");
  } else if (place.tag === "watching") {
    const seatRefusal = room.hasOpenSeat ? place.seatRefusal : "";
    arrive(next, { ...place, room, seatRefusal });
  } else {
    const noSeat = place.tag === "asking" ? place.noSeat : undefined;
    arrive(next, { tag: "watching", room, noSeat });
  }
  followUp(next, true);
  next.effects.push({ type: "snapshot" });
}

/**
 * Acts on a change in the room: takes a seat that was waited for, and sees a resignation through.
 * @param {Draft} next
 * @param {boolean} isSnapshot Whether the room says all that the server knows.
 */
function followUp(next, isSnapshot) {
  const { place, order } = next;
  if (place.tag === "watching" && place.noSeat === "waiting" && place.room.hasOpenSeat) {
    takeSeat(next);
  }
  if (order?.type !== "resign") return;
  const seat = seatOf(place);
  const stands = seat?.room === order.room && seat.round === order.round && seat.stage === "racing";
  if (!stands) next.order = null;
  else if (isSnapshot) send(next, { type: "resign", round: order.round });
}

/**
 * @param {Draft} next
 * @param {Refusal} refusal
 * @param {Purpose | "unasked"} [about]
 */
function heed(next, refusal, about) {
  const { place } = next;
  const { code, message } = refusal;
  const holdsPlace = roomOf(place) || takesOver(place);
  if (about === "seat" && place.tag === "watching") {
    const noSeat = exclusionOf(refusal) ?? place.noSeat;
    next.place = { ...place, noSeat, asksSeat: false, seatRefusal: message };
  } else if (about === "bot" && place.tag === "seated" && place.awaitsBot) {
    leave(next);
    next.place = {
      tag: "refused",
      destination: { type: "create", size: place.seat.size },
      refusal,
    };
  } else if (refusal.key === "paused" && about === "unasked") {
    // It answers a `ready`, and the room is as it was. The site's notice says why.
  } else if (code === "busy" && holdsPlace && (about === "place" || about === "unasked")) {
    next.holdUp = { reason: message, tries: next.holdUp?.tries ?? 0 };
  } else if (about === "place" || code === "replaced") {
    refuse(next, refusal);
  }
}

/**
 * @param {Draft} next
 * @param {Refusal} refusal
 */
function refuse(next, refusal) {
  const { place } = next;
  const [destination, seat] = [destinationOf(place), seatOf(place)];
  const isShut = refusal.code === "no_such_room" || refusal.code === "room_full";
  if (!destination) return;
  if (next.order?.type === "resign") next.order = null;
  if (seat?.tournament && (refusal.code !== "replaced" || seat.worth === "nothing")) {
    // The tournament says what comes next, and calls the player again if need be.
    moveTo(next, { tag: "nowhere" });
  } else if (seat && isAway(place)) {
    if (refusal.code !== "replaced") return lose(next, isShut ? "closed" : "expired");
    moveTo(next, { tag: "nowhere" });
    const { room, stage, worth } = seat;
    next.offer = { room, racing: stage === "racing", connected: true, worth };
  } else if (isShut && seat?.kind === "quick" && seat.stage === "countdown") {
    // The match was called off because this tab lost its socket.
    moveTo(next, { tag: "asking", destination: { type: "queue", size: seat.size } });
  } else if (refusal.code === "room_full" && "room" in destination) {
    watchInstead(next, destination.room, exclusionOf(refusal) ?? "waiting");
  } else {
    moveTo(next, { tag: "refused", destination, refusal });
  }
}

/**
 * What keeps the player out of the room's seats for good, if anything.
 * @param {Refusal} refusal
 * @returns {NoSeat | undefined}
 */
function exclusionOf({ key }) {
  if (key === "removed") return "removed";
  return key === "not_invited" ? "uninvited" : undefined;
}

/**
 * @param {Draft} next
 * @param {string} room
 * @param {NoSeat} noSeat
 */
function watchInstead(next, room, noSeat) {
  moveTo(next, { tag: "asking", destination: { type: "watch", room }, noSeat });
}

/**
 * Ends a seat while the tab shows another page, which stays as it is.
 * @param {Draft} next
 * @param {Loss["reason"]} reason
 */
function lose(next, reason) {
  const { wish, socket } = next;
  const seat = seatOf(next.place);
  if (socket === "arrived") leave(next);
  moveTo(next, { tag: "nowhere", loss: seat ? { reason, seat } : undefined });
  Object.assign(next, { wish, order: null });
}
