/**
 * The wire's types. docs/protocol.md says what each message means.
 *
 * @typedef {{ id: string, name: string, kind: string }} Player
 * @typedef {"waiting" | "countdown" | "inspection" | "racing" | "over"} Phase
 * @typedef {"solved" | "walkover" | "timeout" | "resigned" | "abandoned"} Outcome
 * @typedef {"gl" | "gg" | "wow" | "oops" | "clap" | "fire"} Reaction
 *
 * @typedef {object} Settings
 * @property {number} first_to
 * @property {number} inspection_ms
 * @property {number} finish_window_ms
 * @property {boolean} listed
 * @property {string} picture "numbers", the id of a built-in picture, or "photo:ID".
 * @property {string} shuffle "uniform" or "walk:N".
 *
 * @typedef {object} WireSeat
 * @property {number} seat
 * @property {Player} player
 * @property {boolean} ready
 * @property {boolean} connected
 * @property {number} wins
 * @property {string | null} board
 * @property {number} move_count
 * @property {number} progress
 * @property {Outcome | null} outcome
 * @property {number | null} place
 * @property {number | null} time_ms
 * @property {string} [solution] Only for one's own seat, in the answer to `join`.
 * @property {number[]} [at] Comes with `solution`.
 *
 * @typedef {object} Standing
 * @property {number} seat
 * @property {Player} player
 * @property {number} place
 * @property {Outcome} outcome
 * @property {number | null} time_ms
 * @property {number} move_count
 * @property {boolean} held
 * @property {{ before: number, after: number, provisional: boolean } | null} rating
 *
 * @typedef {{ round: number, race: string, rated: boolean, unrated: string | null, saved: boolean,
 *   standings: Standing[] }} Result
 *
 * @typedef {object} WireRoom
 * @property {string} code
 * @property {string} size
 * @property {number} capacity
 * @property {Settings} settings
 * @property {number | null} host Null in a quick match.
 * @property {boolean} locked
 * @property {boolean} rated
 * @property {number} spectators
 * @property {number | null} you
 * @property {Phase} phase
 * @property {number} round
 * @property {string | null} deal
 * @property {number | null} elapsed_ms
 * @property {number | null} ends_in_ms
 * @property {Result | null} result
 * @property {number | null} series_winner
 * @property {WireSeat[]} seats
 *
 * @typedef {{ type: "welcome", player: Player, token: string, room: string | null,
 *   registered: boolean }} Welcome
 * @typedef {{ type: "error", code: string, message: string, ref?: number }} Refusal
 *
 * @typedef {Welcome
 *   | Refusal
 *   | { type: "queued", size: string }
 *   | { type: "left" }
 *   | { type: "dismissed", reason: "closed" | "removed" }
 *   | { type: "audience", spectators: number }
 *   | { type: "reaction", seat: number | null, reaction: Reaction }
 *   | { type: "pong", id: number }
 *   | { type: "room" } & WireRoom
 *   | { type: "countdown", round: number, ms: number }
 *   | { type: "deal", round: number, board: string, go_in_ms: number }
 *   | { type: "moved", round: number, seat: number, seq: number, moves: string, at: number[] }
 *   | { type: "finished", round: number, seat: number, place: number, time_ms: number,
 *       move_count: number }
 *   | { type: "result" } & Result
 * } ServerMessage
 *
 * @typedef {{ type: "queue", size: string }
 *   | { type: "create", size: string, bot?: number }
 *   | { type: "race_ghost", race: string, seat: number, name?: string }
 *   | { type: "join" | "watch", room: string }
 * } Destination `bot`, a level, and `name`, a ghost's owner's, are the page's own, and are not sent.
 *
 * @typedef {{ type: "move", round: number, seq: number, moves: string, at: number[] }} Move
 *
 * @typedef {{ type: "hello", protocol: number, token?: string, name?: string, kind?: string }
 *   | { type: "rename", name: string }
 *   | Destination & { takeover?: boolean }
 *   | { type: "ready", ready: boolean, round: number }
 *   | Move
 *   | { type: "resign", round: number }
 *   | { type: "configure", size?: string, capacity?: number } & Partial<Settings>
 *   | { type: "start" | "reset_score" }
 *   | { type: "add_bot", level: number }
 *   | { type: "lock", locked: boolean }
 *   | { type: "remove", player: string }
 *   | { type: "react", reaction: Reaction }
 *   | { type: "leave" }
 *   | { type: "ping", id: number }
 * } ClientMessage
 */

export const PROTOCOL = 1;
export const MAX_MOVES_PER_MESSAGE = 1000;
/** What a room calls a player who has deleted their account. */
export const DELETED_NAME = "Deleted player";
export const QUEUE_SIZES = ["3x3", "4x4", "5x5"];
