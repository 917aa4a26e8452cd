/**
 * The page's names for the wire's types, which are generated in `web/wire.js`.
 *
 * @import * as wire from "../../../wire.js"
 * @typedef {wire.Player} Player
 * @typedef {wire.Phase} Phase
 * @typedef {wire.Outcome} Outcome
 * @typedef {wire.Reaction} Reaction
 * @typedef {wire.RoomKind} RoomKind
 * @typedef {wire.Settings} Settings
 * @typedef {wire.SeatView} WireSeat
 * @typedef {wire.Standing} Standing
 * @typedef {wire.RaceResult} Result
 * @typedef {wire.RoomView} WireRoom
 * @typedef {wire.TournamentNews} TournamentNews
 * @typedef {wire.Field} Field
 * @typedef {wire.ServerMessage} ServerMessage
 * @typedef {wire.ClientMessage} ClientMessage
 * @typedef {Extract<ServerMessage, { type: "welcome" }>} Welcome
 * @typedef {Extract<ServerMessage, { type: "error" }>} Refusal
 * @typedef {Extract<ClientMessage, { type: "move" }>} Move
 */

export const PROTOCOL = 1;
export const MAX_MOVES_PER_MESSAGE = 1000;
/** What a room calls a player who has deleted their account. */
export const DELETED_NAME = "Deleted player";
export const QUEUE_SIZES = ["3x3", "4x4", "5x5"];
