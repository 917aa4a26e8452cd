//! What the server sends.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Number;

use super::view::is_false;
use super::{Field, Refusal, RoomView, TournamentNews};
use crate::rating::{RatingChange, Unrated};
use crate::{Board, ChallengeId, Millis, Moves, Player, PlayerId, RaceId, RoomCode, Size};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ServerMessage {
    Welcome(Welcome),
    #[non_exhaustive]
    Queued {
        size: Size,
    },
    Left,
    /// The socket is out of its room, and did not ask to be.
    #[non_exhaustive]
    Dismissed {
        reason: Dismissal,
    },
    #[non_exhaustive]
    Pong {
        id: Number,
    },
    Room(Box<RoomView>),
    #[non_exhaustive]
    Countdown {
        round: u64,
        ms: Millis,
    },
    #[non_exhaustive]
    Deal {
        round: u64,
        board: Board,
        go_in_ms: Millis,
    },
    Moved(Moved),
    Finished(Finished),
    Result(RaceResult),
    #[non_exhaustive]
    Audience {
        spectators: usize,
    },
    /// `seat` is none for a spectator's.
    #[non_exhaustive]
    Reaction {
        seat: Option<usize>,
        reaction: Reaction,
    },
    #[non_exhaustive]
    Error {
        #[serde(flatten)]
        refusal: Refusal,
        #[serde(rename = "ref", skip_serializing_if = "Option::is_none")]
        reference: Option<Number>,
    },
    Tournament(Box<TournamentNews>),
    Field(Box<Field>),
    /// `called` says that someone else wants a quick match of that size.
    #[non_exhaustive]
    Standby {
        size: Option<Size>,
        called: bool,
    },
    #[non_exhaustive]
    Invitation {
        from: Player,
        room: RoomCode,
        size: Size,
    },
    /// What has become of this player's own invitation.
    #[non_exhaustive]
    Invited {
        player: PlayerId,
        declined: bool,
    },
    /// Someone has raced this player's challenge, or has set them one.
    #[non_exhaustive]
    Challenge {
        id: ChallengeId,
        player: Player,
        time_ms: Option<Millis>,
    },
    /// The operator's announcement, and whether new races are stopped.
    #[non_exhaustive]
    Notice {
        text: Option<String>,
        ends_in_ms: Option<Millis>,
        paused: bool,
    },
    /// A message from a later version, which a client ignores.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

impl ServerMessage {
    pub fn queued(size: Size) -> Self {
        Self::Queued { size }
    }

    pub fn dismissed(reason: Dismissal) -> Self {
        Self::Dismissed { reason }
    }

    pub fn pong(id: Number) -> Self {
        Self::Pong { id }
    }

    pub fn error(refusal: Refusal, reference: Option<Number>) -> Self {
        Self::Error { refusal, reference }
    }

    #[doc(hidden)]
    pub fn countdown(round: u64, ms: Millis) -> Self {
        Self::Countdown { round, ms }
    }

    #[doc(hidden)]
    pub fn standby(size: Option<Size>, called: bool) -> Self {
        Self::Standby { size, called }
    }

    #[doc(hidden)]
    pub fn invitation(from: Player, room: RoomCode, size: Size) -> Self {
        Self::Invitation { from, room, size }
    }

    #[doc(hidden)]
    pub fn invited(player: PlayerId, declined: bool) -> Self {
        Self::Invited { player, declined }
    }

    #[doc(hidden)]
    pub fn challenge(id: ChallengeId, player: Player, time_ms: Option<Millis>) -> Self {
        Self::Challenge { id, player, time_ms }
    }

    #[doc(hidden)]
    pub fn notice(text: Option<String>, ends_in_ms: Option<Millis>, paused: bool) -> Self {
        Self::Notice { text, ends_in_ms, paused }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Welcome {
    pub player: Player,
    pub token: String,
    /// Where this player holds a seat.
    pub room: Option<RoomCode>,
    /// Whether the player has a password.
    pub registered: bool,
    /// How things stand with the seat in `room`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<OwnSeat>,
    /// Changes with the files of the server's browser client.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub build: Option<String>,
    /// Whether the player may use `/admin`.
    #[serde(default, skip_serializing_if = "is_false")]
    pub admin: bool,
    /// Whether an admin has set the player's name, and has not released it.
    #[serde(default, skip_serializing_if = "is_false")]
    pub name_locked: bool,
}

impl Welcome {
    pub fn new(player: Player, token: String, room: Option<RoomCode>, registered: bool) -> Self {
        Self {
            player,
            token,
            room,
            registered,
            seat: None,
            build: None,
            admin: false,
            name_locked: false,
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct OwnSeat {
    /// Whether the player has been dealt and has no outcome.
    pub racing: bool,
    /// Whether another socket holds the seat.
    pub connected: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Dismissal {
    Closed,
    Removed,
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// All that people can say to each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reaction {
    Gl,
    Gg,
    Wow,
    Oops,
    Clap,
    Fire,
    /// A reaction from a later version.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Moved {
    pub round: u64,
    pub seat: usize,
    pub seq: usize,
    pub moves: Moves,
    pub at: Vec<Millis>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Finished {
    pub round: u64,
    pub seat: usize,
    pub place: usize,
    pub time_ms: Millis,
    pub move_count: usize,
    pub saved: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RaceResult {
    pub round: u64,
    pub race: RaceId,
    pub rated: bool,
    pub unrated: Option<Unrated>,
    pub saved: bool,
    /// Whether the host ended the race while someone was still in it.
    #[serde(default, skip_serializing_if = "is_false")]
    pub stopped: bool,
    /// Best first.
    pub standings: Vec<Standing>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Standing {
    pub seat: usize,
    pub player: Player,
    pub place: usize,
    pub outcome: Outcome,
    pub time_ms: Option<Millis>,
    pub move_count: usize,
    pub progress: u16,
    pub held: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub held_for: Option<HoldReason>,
    pub rating: Option<RatingChange>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub best: Option<PersonalBest>,
}

/// The rule of fair play that held a solve.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum HoldReason {
    TooFast,
    SameMoves,
    /// A rule from a later version.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// Marks a solve as its player's fastest yet at its size.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PersonalBest {
    /// The best that it beat. A player's first solve that counts has none.
    pub previous_ms: Option<Millis>,
}

impl PersonalBest {
    #[doc(hidden)]
    pub fn new(previous_ms: Option<Millis>) -> Self {
        Self { previous_ms }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Solved,
    Walkover,
    Timeout,
    Resigned,
    Abandoned,
}

impl Outcome {
    #[doc(hidden)]
    pub fn is_quit(self) -> bool {
        matches!(self, Self::Resigned | Self::Abandoned)
    }
}
