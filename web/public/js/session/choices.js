import { codeOf, destinationOf, isAway, roomOf, seatOf, shows } from "./state.js";
import { ask, costsSeat, leave, moveTo, send, vacate } from "./steps.js";

/** @import { Choice, Destination, Draft } from "./types.js" */

/** One node of a cluster may be cut off alone, so after this many tries a new socket is worth one. */
const TRIES_ON_ONE_SOCKET = 4;

/**
 * What the player's choices do to the session.
 * @param {Draft} next
 * @param {Choice} choice
 */
export function choose(next, choice) {
  const { place, wish, offer } = next;
  const destination = destinationOf(place);
  const seat = seatOf(place);
  switch (choice.type) {
    case "go":
      if (costsSeat(next, choice.destination)) next.wish = choice.destination;
      else go(next, choice.destination);
      break;
    case "confirm":
      if (wish) go(next, wish);
      break;
    case "reconsider":
      next.wish = null;
      break;
    case "show":
      return show(next, choice.path);
    case "leave":
      return leave(next);
    case "resign":
      if (seat?.stage !== "racing") break;
      next.order = { type: "resign", room: seat.room, round: seat.round };
      return send(next, { type: "resign", round: seat.round });
    case "takeSeat": {
      const join = /** @type {const} */ ({ type: "join", room: codeOf(destination) ?? "" });
      if (place.tag !== "watching" || !costsSeat(next, join)) return takeSeat(next);
      next.wish = join;
      break;
    }
    case "refresh":
      return place.tag === "refused" ? go(next, place.destination) : ask(next);
    case "retry":
      return retry(next);
    case "acceptOffer":
      if (!offer) break;
      return moveTo(next, {
        tag: "asking",
        destination: { type: "join", room: offer.room },
        takeover: true,
      });
    case "declineOffer":
      if (offer) vacate(next, offer);
      return ask(next);
    case "dismissNews":
      next.offer = null;
      if (place.tag === "nowhere") next.place = { tag: "nowhere" };
      break;
    case "continueHere":
      if (destination) moveTo(next, { tag: "asking", destination, takeover: true });
      break;
    case "returnToRace":
    case "playAsSecond":
      // Each needs a new `welcome`: the one to learn where the race is, the other to be someone else.
      Object.assign(next, { socket: "offline", offer: null, order: null });
      if (destination) {
        moveTo(next, { tag: "asking", destination, seeksSeat: choice.type === "returnToRace" });
      }
      next.effects.push({ type: "newSocket" });
  }
}

/**
 * @param {Draft} next
 * @param {Destination} destination
 */
export function go(next, destination) {
  const { place, order } = next;
  const isSame = JSON.stringify(destination) === JSON.stringify(destinationOf(place));
  // A second press must not make a second room, or lose a place in the queue.
  if (isSame && place.tag !== "refused") return;
  const isRegretted = order?.type === "leave" && order.room === codeOf(destination);
  if (isRegretted && destination.type === "join") next.order = null;
  if (isAway(place)) leave(next);
  const from = roomOf(place)?.code ?? ("from" in place ? place.from : undefined);
  moveTo(next, { tag: "asking", destination, takeover: isRegretted, from });
}

/**
 * A seat outlasts a visit to another page. Any other place ends with its own page.
 * @param {Draft} next
 * @param {string} path
 */
function show(next, path) {
  const { place } = next;
  const shown = /^r\/([^/]+)(\/watch)?$/.exec(path)?.[1].toUpperCase();
  const code = codeOf(destinationOf(place));
  Object.assign(next, { wish: null, page: path });
  if ((place.tag === "seated" || place.tag === "asking") && place.seat) {
    next.place = { ...place, away: !shows(path, place.seat) };
  } else if (place.tag === "refused") {
    leave(next);
  } else if (code) {
    if (shown !== code) leave(next);
  } else if (place.tag !== "nowhere") {
    // A match may be called off while its page is still loading.
    const isHandingOn = place.tag === "queued" && shown && shown === place.from;
    if (path !== "" && !isHandingOn) leave(next);
  }
}

/** @param {Draft} next */
export function takeSeat(next) {
  const { place } = next;
  if (place.tag !== "watching" || place.asksSeat || next.socket === "offline") return;
  next.place = { ...place, asksSeat: true };
  send(next, { type: "join", room: place.room.code, takeover: false }, "seat");
}

/** @param {Draft} next */
function retry(next) {
  const { holdUp, order } = next;
  if (order?.type === "leave" && !order.sent) vacate(next, order);
  if (holdUp) next.holdUp = { ...holdUp, tries: holdUp.tries + 1 };
  const isSpent = holdUp && (holdUp.tries + 1) % TRIES_ON_ONE_SOCKET === 0;
  // A place in a queue would end with its socket, so only a room is sought on another.
  if (isSpent && roomOf(next.place) && next.socket !== "offline") {
    next.effects.push({ type: "newSocket" });
  } else {
    ask(next);
  }
}
