/**
 * What the API says of challenges and rivals. Only types: the browser never loads this file.
 *
 * @import { Outcome, Player } from "../net/protocol.js"
 *
 * @typedef {{ player: Player, outcome: Outcome, time_ms: number | null, move_count: number,
 *   held: boolean, race: string }} ChallengeAttempt
 * @typedef {ChallengeAttempt & { place: number }} Entry
 * @typedef {{ from_ms: number, to_ms: number | null, solves: number }} Bar
 *
 * @typedef {object} Daily Each day is written as 2030-01-31.
 * @property {string} day
 * @property {string} today
 * @property {string | null} previous
 * @property {string | null} next
 * @property {number} turns_at
 * @property {{ days: number, longest: number, has_today: boolean }} streak
 *
 * @typedef {object} Challenge The answer of `/api/challenges/{id}` and of `/api/daily`.
 * @property {string} id
 * @property {string} size
 * @property {number} closes_at
 * @property {number} now The server's clock.
 * @property {string} [board]
 * @property {Player | null} owner
 * @property {number | null} owner_ms
 * @property {Player | null} rival
 * @property {number} attempts
 * @property {Entry[]} entries
 * @property {Bar[]} spread
 * @property {boolean} spent
 * @property {Entry | null} own
 * @property {ChallengeAttempt[]} ghosts
 * @property {string | null} room
 * @property {Daily | null} daily
 *
 * @typedef {object} OwnChallenge An item of `/api/challenges`.
 * @property {string} id
 * @property {string} size
 * @property {Player} owner
 * @property {number | null} owner_ms
 * @property {Player | null} rival
 * @property {number} attempts
 * @property {boolean} spent
 * @property {number | null} time_ms
 * @property {{ player: Player, time_ms: number | null } | null} news
 *
 * @typedef {{ player: Player, registered: boolean, wins: number, losses: number,
 *   online: boolean }} Rival
 */
export {};
