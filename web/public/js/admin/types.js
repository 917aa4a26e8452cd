/**
 * What the admin routes say and take. Only types: the browser never loads this file.
 *
 * @import { Player } from "../net/protocol.js"
 *
 * @typedef {object} Report
 * @property {"report"} case
 * @property {import("../report/button.js").Subject["kind"]} kind
 * @property {string} subject
 * @property {string | null} label The player's name, or the tournament's title.
 * @property {number} reports How many people have reported it.
 * @property {boolean} filtered Whether the name filter matches it.
 * @property {string[]} notes
 * @property {Player[]} people A race's racers, or the owner of a tournament or of its photo.
 * @property {string | null} room The code of the room that shows a photo.
 * @property {number} at
 *
 * @typedef {Report
 *   | { case: "held", race: string, player: Player, size: string, move_count: number, time_ms: number }
 *   | { case: "flagged", player: Player }
 *   | { case: "forfeits", player: Player, wins: number }
 * } Case One item of the queue.
 *
 * @typedef {object} Overview
 * @property {{ online: number, waiting: number, rooms: number, tournaments: number }} live
 * @property {{ day: string, players: number, new_players: number, races: number }[]} days Oldest first.
 * @property {boolean} count_failed
 * @property {{ text: string, ends_at: number } | null} announcement
 * @property {boolean} paused
 *
 * @typedef {object} FoundPlayer
 * @property {string} id
 * @property {string} name
 * @property {boolean} registered
 * @property {boolean} banned
 * @property {boolean} admin
 * @property {boolean} name_locked
 * @property {boolean} flagged
 * @property {number} races
 *
 * @typedef {object} Solve
 * @property {string} race
 * @property {string} size
 * @property {number} started_at
 * @property {number} time_ms
 * @property {number} move_count
 * @property {number} first_move_ms From the deal being shown, inspection included.
 * @property {{ median_ms: number, low_ms: number, high_ms: number, longest_ms: number }} gaps
 *   `low_ms` and `high_ms` are the 10th and the 90th percentile.
 * @property {number | null} shortest The shortest known solution's length, once it is worked out.
 * @property {boolean} proved Whether that is optimal.
 * @property {number | null} excess
 * @property {boolean} suspect Whether it counts towards a flag.
 *
 * @typedef {{ solve: Solve | null, history: Solve[] }} Evidence
 *
 * @typedef {object} Entry One line of the audit log.
 * @property {number} id
 * @property {number} at
 * @property {Player | null} by Null for the command line.
 * @property {string} action
 * @property {string} subject
 * @property {string | null} label The name that a rename gave, or else the subject's name or title now.
 * @property {string | null} detail
 * @property {boolean} can_undo
 * @property {number | null} undoes
 *
 * @typedef {{ action: string, subject?: string } & Record<string, unknown>} Request
 */
export {};
