/**
 * The state of a tab's session, and what goes in and out of `transition`. Only types: the browser
 * never loads this file.
 *
 * @import { ClientMessage, Refusal, RoomKind } from "../net/protocol.js"
 * @import { RoomState } from "../race/room-state.js"
 */

/**
 * @typedef {{ type: "queue", size: string }
 *   | { type: "create", size: string, bot?: number }
 *   | { type: "race_ghost", race: string, seat: number, name?: string }
 *   | { type: "solo", size: string }
 *   | { type: "attempt", challenge: string }
 *   | { type: "join" | "watch", room: string, inviter?: string }
 * } Destination `bot`, a level, and `name`, a ghost's owner's, are the page's own, and are not sent.
 */

/**
 * @typedef {object} Seat What the session knows of the player's place in a room. It is stored, so
 *   it outlives the page and the room.
 * @property {string} room
 * @property {RoomKind} kind
 * @property {string} [tournament] The code of the tournament whose race it is.
 * @property {string} [challenge] The id of the challenge that it is an attempt at.
 * @property {string} size
 * @property {number} round
 * @property {"between" | "countdown" | "racing" | "finished"} stage "racing" runs from the deal to
 *   the player's own outcome, and "finished" from there to the result.
 * @property {string | null} deal The board that the player was dealt in this round.
 * @property {string} [race] The id of that race, once it has its result.
 * @property {"nothing" | "little" | "much"} worth A seat worth little is kept while the player
 *   looks around. One worth much is also not given up without a question.
 */

/**
 * @typedef {object} Asking The tab has asked to be somewhere, or will when it is online.
 * @property {"asking"} tag
 * @property {Destination} destination
 * @property {boolean} [takeover] Whether it takes the player's place from any other socket.
 * @property {Seat} [seat] The seat that it held there before a reload.
 * @property {boolean} [away] As in `Seated`.
 * @property {NoSeat} [noSeat] As in `Watching`.
 * @property {string} [from] The room that it is leaving, whose messages may still come.
 * @property {boolean} [seeksSeat] Whether the seat that the next `welcome` names comes first.
 *
 * @typedef {object} Queued
 * @property {"queued"} tag
 * @property {string} size
 * @property {string} [from] The room of a match that was called off before its deal.
 *
 * @typedef {object} Watching
 * @property {"watching"} tag
 * @property {RoomState} room
 * @property {NoSeat} [noSeat] Why the player, who wanted a seat, has none.
 * @property {boolean} [asksSeat] Whether a `join` from the audience awaits its answer.
 * @property {string} [seatRefusal] The server's sentence for the last one that it refused.
 *
 * @typedef {object} Seated The player has a seat, or hosts the room without one.
 * @property {"seated"} tag
 * @property {RoomState} room
 * @property {Seat} seat
 * @property {boolean} [away] Whether the tab shows another page than the room's.
 * @property {boolean} [awaitsBot] Whether the bot that the room was made for has yet to sit down.
 *
 * @typedef {object} Refused Nothing is retried until the player chooses.
 * @property {"refused"} tag
 * @property {Destination} destination
 * @property {Refusal} refusal
 *
 * @typedef {object} Nowhere
 * @property {"nowhere"} tag
 * @property {Loss} [loss] How a seat ended while the tab showed another page.
 *
 * @typedef {Nowhere | Asking | Queued | Watching | Seated | Refused} Place
 * @typedef {"waiting" | "removed" | "uninvited"} NoSeat Only "waiting" takes a seat that comes free.
 * @typedef {{ reason: "closed" | "removed" | "expired", seat: Seat }} Loss
 */

/**
 * @typedef {object} Offer A seat that the player has and this tab does not.
 * @property {string} room
 * @property {boolean} racing
 * @property {boolean} connected Whether another socket holds it.
 * @property {Seat["worth"]} worth
 * @property {boolean} [retaken] Whether another tab has sat in it since this tab's `Order`.
 *
 * @typedef {{ type: "leave", room: string, racing: boolean, sent?: boolean }
 *   | { type: "resign", room: string, round: number }
 * } Order One that the server has not confirmed, and that each new socket repeats.
 *
 * @typedef {object} State
 * @property {Place} place
 * @property {string} page The path that the tab shows.
 * @property {"offline" | "online" | "arrived"} socket "arrived" once it has reached the place.
 * @property {number} leaves How many `leave`s await their answer. Until then, messages are about a
 *   place that the tab has left.
 * @property {{ reason: string, tries: number } | null} holdUp Why the server cannot serve the place
 *   just now. The place is kept.
 * @property {Destination | null} wish Where the player wants to go at the cost of a seat, until
 *   they confirm it.
 * @property {Offer | null} offer
 * @property {Order | null} order
 */

/**
 * @typedef {"place" | "seat" | "bot" | "order"} Purpose What a request was for.
 *
 * @typedef {{ type: "go", destination: Destination }
 *   | { type: "show", path: string }
 *   | { type: "leave" | "resign" | "takeSeat" | "refresh" | "retry" }
 *   | { type: "confirm" | "reconsider" | "acceptOffer" | "declineOffer" | "dismissNews" }
 *   | { type: "continueHere" | "returnToRace" | "playAsSecond" }
 * } Choice What the player, or a timer, does.
 *
 * @typedef {{ type: "offline" | "left" | "resumed" }
 *   | { type: "online", offer: Offer | null }
 *   | { type: "queued", size: string }
 *   | { type: "room" | "news", room: RoomState, seat: Seat | null }
 *   | { type: "error", refusal: Refusal, about?: Purpose | "unasked" }
 *   | { type: "dismissed", reason: string }
 * } Report What the socket tells. "room" brings a new `RoomState`, and "news" a change to the old.
 *   "resumed" says that new races are not stopped.
 *
 * @typedef {Choice | Report} Event
 *
 * @typedef {{ type: "send", message: ClientMessage, purpose?: Purpose }
 *   | { type: "snapshot" | "newSocket" }
 * } Effect
 *
 * @typedef {State & { effects: Effect[] }} Draft The next state, while `transition` builds it.
 */
export {};
