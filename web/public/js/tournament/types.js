/**
 * What the HTTP API says of tournaments. Only types: the browser never loads this file.
 *
 * @import { Outcome, Player, TournamentNews } from "../net/protocol.js"
 *
 * @typedef {object} Settings
 * @property {string} name
 * @property {TournamentNews["format"]} format
 * @property {string} size
 * @property {string} shuffle
 * @property {string} picture
 * @property {number} inspection_ms
 * @property {number | null} starts_at
 * @property {number} round_limit_ms
 * @property {number} break_ms
 * @property {boolean} listed
 * @property {number} rounds
 * @property {"points" | "average"} scoring
 * @property {number} first_to
 * @property {number} qualifying_rounds
 * @property {number | null} bracket_size
 * @property {number} duration_ms
 * @property {boolean} generated_names
 *
 * @typedef {object} RoundResult
 * @property {number} round
 * @property {number | null} place
 * @property {number} points
 * @property {string | null} race
 * @property {{ outcome: Outcome, time_ms: number | null, progress: number } | null} finish
 *
 * @typedef {object} Standing
 * @property {Player} player
 * @property {number} place
 * @property {number} points
 * @property {NonNullable<TournamentNews["you"]>["status"]} status
 * @property {boolean} present
 * @property {number | null} average_ms
 * @property {boolean} on_streak
 * @property {RoundResult[]} results
 *
 * @typedef {object} Side
 * @property {Player} player
 * @property {number | null} seed
 * @property {number} wins
 * @property {boolean} won
 * @property {boolean} struck
 * @property {boolean} awaited
 *
 * @typedef {object} Match
 * @property {number} number
 * @property {number} round
 * @property {string[]} players
 * @property {string[]} races
 * @property {"races" | "forfeit" | "seed" | "award" | null} decided_by
 * @property {string | null} room
 * @property {number | null} forfeit_at
 * @property {Side[]} sides Empty for a heat.
 *
 * @typedef {{ sides: (Side | null)[], match: number | null }} Slot
 *
 * @typedef {object} Decision
 * @property {"renamed" | "removed" | "disqualified" | "reinstated" | "awarded"} kind
 * @property {Player | null} player
 * @property {string | null} reason
 *
 * @typedef {object} Details
 * @property {Settings} settings
 * @property {boolean} locked
 * @property {number | null} started_at
 * @property {number | null} ended_at
 * @property {number} present
 * @property {Standing[]} standings
 * @property {number | null} next_offset
 * @property {Standing | null} own_standing
 * @property {Match[]} matches
 * @property {number} match_count
 * @property {{ rounds: Slot[][], third_place: Slot | null } | null} bracket
 * @property {Decision[]} decisions
 * @property {string | null} successor
 * @property {string | null} key Given only to the owner and the referees.
 *
 * @typedef {TournamentNews & Details} View The answer of `/api/tournaments/{code}`.
 *
 * @typedef {Pick<View, "code" | "name" | "format" | "phase" | "entrants" | "ended_at"> & {
 *   size: string, starts_at: number | null, place?: number | null, organiser?: boolean,
 * }} Summary One in a list.
 */
export {};
