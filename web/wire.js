// Written by `npm run wire-types` from docs/messages.schema.json. Do not edit.

/**
 * @typedef {object} AddBot
 * @property {number} level
 */

/**
 * @typedef {object} Attempt
 * @property {string} challenge
 * @property {boolean} [takeover]
 */

/**
 * The settings to change. The others keep their values.
 * @typedef {object} Create
 * @property {string} [board]
 * @property {number} [capacity]
 * @property {number} [finish_window_ms]
 * @property {number} [first_to]
 * @property {number} [inspection_ms]
 * @property {boolean} [listed]
 * @property {boolean} [off_record]
 * @property {string} [picture]
 * @property {string} [shuffle]
 * @property {string} [size]
 * @property {boolean} [takeover]
 */

/**
 * @typedef {object} Decline
 * @property {string} player Who sent the invitation.
 * @property {string} room
 */

/**
 * @typedef {object} EndRace
 * @property {number} [round]
 */

/**
 * @typedef {object} Enter
 * @property {string} [name] For a new entrant. Without it they go by the player's own.
 * @property {boolean} [takeover] False leaves a race that is under way with the player's other socket.
 * @property {string} tournament
 */

/**
 * @typedef {object} Follow
 * @property {string} [tournament] None stops following.
 */

/**
 * @typedef {object} Hello
 * @property {string} [access_code] For a server that asks for one.
 * @property {string} [kind]
 * @property {string} [language] A BCP 47 tag, for the name of a new guest who has chosen none.
 * @property {string} [name]
 * @property {number} protocol
 * @property {string} [token]
 */

/**
 * @typedef {object} HostOnly
 * @property {boolean} [on]
 */

/**
 * @typedef {object} Invite
 * @property {string} player
 */

/**
 * @typedef {object} Join
 * @property {PlayerId} [inviter] Accepts this player's invitation: the seat is wanted only while they are in the room.
 * @property {string} room
 * @property {boolean} [takeover]
 */

/**
 * @typedef {object} Lock
 * @property {boolean} [locked]
 */

/**
 * @typedef {object} MoveBatch
 * @property {Array<number>} [at] Each move's time since go.
 * @property {Moves} moves
 * @property {number} round
 * @property {number} seq How many moves the sender made in this round before these.
 */

/**
 * One of the letters `UDLR` for each move
 * @typedef {string} Moves
 */

/**
 * @typedef {object} Ping
 * @property {number} id
 */

/**
 * A random identifier
 * @typedef {string} PlayerId
 */

/**
 * @typedef {object} Queue
 * @property {string} size
 * @property {boolean} [takeover] False asks for `elsewhere` instead of taking over from the player's other socket.
 */

/**
 * @typedef {object} RaceGhost
 * @property {string} race
 * @property {number} seat
 * @property {boolean} [takeover]
 */

/**
 * @typedef {object} React
 * @property {Reaction} reaction
 */

/**
 * All that people can say to each other.
 * @typedef {"gl"
 *   | "gg"
 *   | "wow"
 *   | "oops"
 *   | "clap"
 *   | "fire"} Reaction
 */

/**
 * @typedef {object} Ready
 * @property {boolean} [ready]
 * @property {number} [round]
 */

/**
 * @typedef {object} Remove
 * @property {PlayerId} player
 */

/**
 * @typedef {object} Rename
 * @property {string} name
 */

/**
 * @typedef {object} Resign
 * @property {number} [round]
 */

/**
 * The settings to change. The others keep their values.
 * @typedef {object} SettingsPatch
 * @property {string} [board]
 * @property {number} [capacity]
 * @property {number} [finish_window_ms]
 * @property {number} [first_to]
 * @property {number} [inspection_ms]
 * @property {boolean} [listed]
 * @property {boolean} [off_record]
 * @property {string} [picture]
 * @property {string} [shuffle]
 * @property {string} [size]
 */

/**
 * @typedef {object} Solo
 * @property {string} size
 * @property {boolean} [takeover]
 */

/**
 * @typedef {object} StandBy
 * @property {string} [size] None stops standing by.
 */

/**
 * @typedef {object} Watch
 * @property {string} room
 */

/**
 * @typedef {object} Withdraw
 * @property {string} tournament
 */

/**
 * @typedef {{ ref?: number } & ({ type: "hello" } & Hello
 *   | { type: "rename" } & Rename
 *   | { type: "queue" } & Queue
 *   | { type: "create" } & Create
 *   | { type: "join" } & Join
 *   | { type: "watch" } & Watch
 *   | { type: "ready" } & Ready
 *   | { type: "move" } & MoveBatch
 *   | { type: "resign" } & Resign
 *   | { type: "leave" }
 *   | { type: "configure" } & SettingsPatch
 *   | { type: "start" }
 *   | { type: "lock" } & Lock
 *   | { type: "remove" } & Remove
 *   | { type: "reset_score" }
 *   | { type: "react" } & React
 *   | { type: "add_bot" } & AddBot
 *   | { type: "race_ghost" } & RaceGhost
 *   | { type: "ping" } & Ping
 *   | { type: "end_race" } & EndRace
 *   | { type: "host_only" } & HostOnly
 *   | { type: "enter" } & Enter
 *   | { type: "withdraw" } & Withdraw
 *   | { type: "follow" } & Follow
 *   | { type: "attempt" } & Attempt
 *   | { type: "solo" } & Solo
 *   | { type: "stand_by" } & StandBy
 *   | { type: "invite" } & Invite
 *   | { type: "decline" } & Decline)} ClientMessage
 */

/**
 * Rows from the top, with 0 for the gap: `1 2 3/4 5 6/7 0 8`
 * @typedef {string} Board
 */

/**
 * A random identifier
 * @typedef {string} ChallengeId
 */

/**
 * @typedef {"closed"
 *   | "removed"} Dismissal
 */

/**
 * @typedef {"active"
 *   | "disqualified"
 *   | "removed"
 *   | "paused"
 *   | "knocked_out"} EntrantStatus
 */

/**
 * @typedef {"bad_message"
 *   | "bad_value"
 *   | "no_such_room"
 *   | "room_full"
 *   | "in_race"
 *   | "not_racing"
 *   | "not_host"
 *   | "not_now"
 *   | "illegal_move"
 *   | "out_of_sync"
 *   | "too_fast"
 *   | "replaced"
 *   | "elsewhere"
 *   | "busy"
 *   | "unsupported_protocol"
 *   | "banned"
 *   | "flooding"
 *   | "slow_down"
 *   | "not_found"
 *   | "unauthorized"
 *   | "too_large"
 *   | "name_taken"
 *   | "wrong_password"
 *   | "signed_out"
 *   | "sealed"} ErrorCode
 */

/**
 * A round of heats while it is raced.
 * @typedef {object} Field
 * @property {number | null} elapsed_ms Since go. None during the inspection.
 * @property {Array<Leader>} leaders The first few by the order of places, and the first few who are still racing.
 * @property {Array<number>} progress Each racer's, in thousandths. The order stays the same while the racers do.
 * @property {number} round
 * @property {Array<number>} seats Each racer's seat in their heat, in the order of `progress`. Empty in a field of over 64.
 * @property {TournamentCode} tournament
 */

/**
 * @typedef {object} Finished
 * @property {number} move_count
 * @property {number} place
 * @property {number} round
 * @property {boolean} saved
 * @property {number} seat
 * @property {number} time_ms
 */

/**
 * @typedef {"heats"
 *   | "knockout"
 *   | "arena"} Format
 */

/**
 * The rule of fair play that held a solve.
 * @typedef {"too_fast"
 *   | "same_moves"} HoldReason
 */

/**
 * @typedef {"person"
 *   | "tab"
 *   | "bot"} Kind
 */

/**
 * @typedef {object} Leader
 * @property {Board | null} board Given for a few who are still racing.
 * @property {number} index Where they are in the field's `progress`.
 * @property {number} place
 * @property {Player} player
 * @property {number} seat In their heat.
 * @property {number | null} time_ms
 */

/**
 * What a room's race is part of.
 * @typedef {object} MatchOf
 * @property {TournamentCode} code
 * @property {boolean} heat Whether its racers are ranked with those of other rooms, so that nobody gets a walkover.
 * @property {string} name
 * @property {number} round The tournament's round. The room's own is 1, since it has one race.
 * @property {number} round_limit_ms From go until everyone times out.
 */

/**
 * @typedef {object} Moved
 * @property {Array<number>} at
 * @property {Moves} moves
 * @property {number} round
 * @property {number} seat
 * @property {number} seq
 */

/**
 * A player's name
 * @typedef {string} Name
 */

/**
 * @typedef {"solved"
 *   | "walkover"
 *   | "timeout"
 *   | "resigned"
 *   | "abandoned"} Outcome
 */

/**
 * @typedef {object} OwnEntry
 * @property {number | null} next_at When their own break ends, or with `room`, when a no-show forfeits.
 * @property {number | null} place None for one who has been removed.
 * @property {Player} player With the name that they have in this tournament.
 * @property {number} points
 * @property {string | null} reason Why they were removed or disqualified.
 * @property {Player | null} rival In a match of two that is not decided yet.
 * @property {RoomCode | null} room The room of the race that they are called to, or are in.
 * @property {EntrantStatus} status
 */

/**
 * @typedef {object} OwnSeat
 * @property {boolean} connected Whether another socket holds the seat.
 * @property {boolean} racing Whether the player has been dealt and has no outcome.
 */

/**
 * Marks a solve as its player's fastest yet at its size.
 * @typedef {object} PersonalBest
 * @property {number | null} previous_ms The best that it beat. A player's first solve that counts has none.
 */

/**
 * @typedef {"waiting"
 *   | "countdown"
 *   | "inspection"
 *   | "racing"
 *   | "over"} Phase
 */

/**
 * `numbers`, a built-in picture's name, or `photo:ID`
 * @typedef {string} Picture
 */

/**
 * @typedef {object} Player
 * @property {PlayerId} id
 * @property {Kind} kind
 * @property {Name} name
 */

/**
 * @typedef {object} PodiumPlace
 * @property {number} place
 * @property {Player} player
 * @property {number} seat Where the player sat. Someone else may sit there by now.
 * @property {number} wins
 */

/**
 * A random identifier
 * @typedef {string} RaceId
 */

/**
 * @typedef {object} RaceResult
 * @property {RaceId} race
 * @property {boolean} rated
 * @property {number} round
 * @property {boolean} saved
 * @property {Array<Standing>} standings Best first.
 * @property {boolean} [stopped] Whether the host ended the race while someone was still in it.
 * @property {Unrated | null} unrated
 */

/**
 * What one race did to a rating, in whole points.
 * @typedef {object} RatingChange
 * @property {number} after
 * @property {number} before
 * @property {boolean} provisional
 */

/**
 * A random identifier
 * @typedef {string} RoomCode
 */

/**
 * How a room came about, which decides who may sit in it and who runs it.
 * @typedef {"quick"
 *   | "hosted"
 *   | "match"
 *   | "solo"} RoomKind
 */

/**
 * @typedef {object} RoomView
 * @property {number} [absent_host] The seat to which the host's role will go back, while it is lent.
 * @property {number} capacity
 * @property {ChallengeId} [challenge] Set in the room of an attempt.
 * @property {RoomCode} code
 * @property {Board | null} deal
 * @property {number | null} elapsed_ms
 * @property {number | null} ends_in_ms
 * @property {number | null} host The seat that may act as host now.
 * @property {RoomKind} kind
 * @property {boolean} locked
 * @property {boolean} [once_listed] Whether the room was listed earlier and is not now.
 * @property {SeatView} [organiser] A host who runs the room and does not race. They act as host while `host` is null.
 * @property {Phase} phase
 * @property {Array<PodiumPlace>} [podium] How the series ended, best first.
 * @property {boolean} rated
 * @property {RaceResult | null} result
 * @property {number} round
 * @property {Array<SeatView>} seats
 * @property {number | null} series_winner
 * @property {Settings} settings
 * @property {Size} size
 * @property {number} spectators
 * @property {MatchOf} [tournament] Set in a room that a tournament has opened.
 * @property {Unrated | null} unrated
 * @property {number | null} you
 */

/**
 * @typedef {object} SeatView
 * @property {Array<number>} [at]
 * @property {boolean} [away] Lost for so long that races start without this seat.
 * @property {Board | null} board
 * @property {boolean} connected
 * @property {number} move_count
 * @property {Outcome | null} outcome
 * @property {number | null} place
 * @property {Player} player
 * @property {number} progress
 * @property {boolean} ready
 * @property {number} seat
 * @property {Moves} [solution] The moves so far, told only to their owner in the answer to `join`.
 * @property {number | null} time_ms
 * @property {number} wins
 */

/**
 * @typedef {object} Settings
 * @property {number} capacity
 * @property {number} finish_window_ms
 * @property {number} first_to The wins that end a series. With 1 there is no series, and wins keep counting.
 * @property {number} inspection_ms
 * @property {boolean} listed
 * @property {boolean} [off_record] Keeps the room off the live list, and its races off profiles and leaderboards.
 * @property {Picture} picture
 * @property {Shuffle} shuffle
 * @property {Size} size
 */

/**
 * `uniform`, or `walk:N`
 * @typedef {string} Shuffle
 */

/**
 * Columns, then rows: `5x3`
 * @typedef {string} Size
 */

/**
 * @typedef {object} Standing
 * @property {PersonalBest} [best]
 * @property {boolean} held
 * @property {HoldReason} [held_for]
 * @property {number} move_count
 * @property {Outcome} outcome
 * @property {number} place
 * @property {Player} player
 * @property {number} progress
 * @property {RatingChange | null} rating
 * @property {number} seat
 * @property {number | null} time_ms
 */

/**
 * A random identifier
 * @typedef {string} TournamentCode
 */

/**
 * How a tournament stands. Each moment is in milliseconds since 1970, by the server's clock.
 * @typedef {object} TournamentNews
 * @property {string | null} announcement
 * @property {number | null} bracket_from The bracket's first round, in a knockout.
 * @property {TournamentCode} code
 * @property {number | null} ends_at When an arena stops pairing.
 * @property {number} entrants
 * @property {RoomCode | null} featured The room that is best to watch.
 * @property {Format} format
 * @property {boolean} in_round Whether that round is under way. An arena has no rounds of its own.
 * @property {string} name
 * @property {number | null} next_at When the tournament or its next round is due.
 * @property {number} now The moment at which this was sent.
 * @property {boolean} paused Whether the owner holds back the next round.
 * @property {TournamentPhase} phase
 * @property {number} revision Rises with each change.
 * @property {number} round The round that is under way, or else the last that was. It is 0 before the first.
 * @property {number | null} rounds How many there are in all, once that is known.
 * @property {OwnEntry | null} you None for a player who has not entered.
 */

/**
 * @typedef {"open"
 *   | "running"
 *   | "over"
 *   | "cancelled"} TournamentPhase
 */

/**
 * Why a race moves no rating.
 * @typedef {"private_room"
 *   | "pair_limit"
 *   | "interrupted"
 *   | "no_winner"
 *   | "tournament"
 *   | "not_people"
 *   | "password_required"
 *   | "held"
 *   | "voided"
 *   | "forfeit_limit"
 *   | "challenge"
 *   | "solo"} Unrated
 */

/**
 * @typedef {object} Welcome
 * @property {boolean} [admin] Whether the player may use `/admin`.
 * @property {string} [build] Changes with the files of the server's browser client.
 * @property {boolean} [name_locked] Whether an admin has set the player's name, and has not released it.
 * @property {Player} player
 * @property {boolean} registered Whether the player has a password.
 * @property {RoomCode | null} room Where this player holds a seat.
 * @property {OwnSeat} [seat] How things stand with the seat in `room`.
 * @property {string} token
 */

/**
 * @typedef {{ type: "welcome" } & Welcome
 *   | { size: Size, type: "queued" }
 *   | { type: "left" }
 *   | { reason: Dismissal, type: "dismissed" }
 *   | { id: number, type: "pong" }
 *   | { type: "room" } & RoomView
 *   | { ms: number, round: number, type: "countdown" }
 *   | { board: Board, go_in_ms: number, round: number, type: "deal" }
 *   | { type: "moved" } & Moved
 *   | { type: "finished" } & Finished
 *   | { type: "result" } & RaceResult
 *   | { spectators: number, type: "audience" }
 *   | { reaction: Reaction, seat: number | null, type: "reaction" }
 *   | { code: ErrorCode, key?: string, message: string, params?: Record<string, number | string>, ref?: number, type: "error" }
 *   | { type: "tournament" } & TournamentNews
 *   | { type: "field" } & Field
 *   | { called: boolean, size: Size | null, type: "standby" }
 *   | { from: Player, room: RoomCode, size: Size, type: "invitation" }
 *   | { declined: boolean, player: PlayerId, type: "invited" }
 *   | { id: ChallengeId, player: Player, time_ms: number | null, type: "challenge" }
 *   | { ends_in_ms: number | null, paused: boolean, text: string | null, type: "notice" }} ServerMessage
 */

export {};
