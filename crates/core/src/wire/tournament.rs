//! What the socket says of a tournament. Its standings and matches are read over HTTP, whenever
//! `revision` has changed.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Board, Millis, Player, RoomCode, TournamentCode};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Format {
    Heats,
    Knockout,
    Arena,
    /// A format from a later version.
    #[default]
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TournamentPhase {
    #[default]
    Open,
    Running,
    Over,
    Cancelled,
    /// A phase from a later version.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

impl TournamentPhase {
    pub fn has_ended(self) -> bool {
        matches!(self, Self::Over | Self::Cancelled)
    }
}

/// How a tournament stands. Each moment is in milliseconds since 1970, by the server's clock.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct TournamentNews {
    pub code: TournamentCode,
    pub name: String,
    pub format: Format,
    pub phase: TournamentPhase,
    /// Rises with each change.
    pub revision: u64,
    /// The moment at which this was sent.
    pub now: Millis,
    pub entrants: usize,
    /// The round that is under way, or else the last that was. It is 0 before the first.
    pub round: usize,
    /// Whether that round is under way. An arena has no rounds of its own.
    pub in_round: bool,
    /// How many there are in all, once that is known.
    pub rounds: Option<usize>,
    /// The bracket's first round, in a knockout.
    pub bracket_from: Option<usize>,
    /// Whether the owner holds back the next round.
    pub paused: bool,
    /// When the tournament or its next round is due.
    pub next_at: Option<Millis>,
    /// When an arena stops pairing.
    pub ends_at: Option<Millis>,
    pub announcement: Option<String>,
    /// The room that is best to watch.
    pub featured: Option<RoomCode>,
    /// None for a player who has not entered.
    pub you: Option<OwnEntry>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct OwnEntry {
    /// With the name that they have in this tournament.
    pub player: Player,
    pub status: EntrantStatus,
    /// None for one who has been removed.
    pub place: Option<usize>,
    pub points: u64,
    /// The room of the race that they are called to, or are in.
    pub room: Option<RoomCode>,
    /// In a match of two that is not decided yet.
    pub rival: Option<Player>,
    /// When their own break ends, or with `room`, when a no-show forfeits.
    pub next_at: Option<Millis>,
    /// Why they were removed or disqualified.
    pub reason: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum EntrantStatus {
    Active,
    /// Not called to any race until they enter again.
    Paused,
    /// Has lost in a knockout, or has no place in its bracket.
    KnockedOut,
    Disqualified,
    Removed,
    /// A status from a later version.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

/// What a room's race is part of.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MatchOf {
    pub code: TournamentCode,
    pub name: String,
    /// The tournament's round. The room's own is 1, since it has one race.
    pub round: usize,
    /// Whether its racers are ranked with those of other rooms, so that nobody gets a walkover.
    pub heat: bool,
    /// From go until everyone times out.
    pub round_limit_ms: Millis,
}

/// A round of heats while it is raced.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Field {
    pub tournament: TournamentCode,
    pub round: usize,
    /// Since go. None during the inspection.
    pub elapsed_ms: Option<Millis>,
    /// Each racer's, in thousandths. The order stays the same while the racers do.
    pub progress: Vec<u16>,
    /// Each racer's seat in their heat, in the order of `progress`. Empty in a field of over 64.
    pub seats: Vec<usize>,
    /// The first few by the order of places, and the first few who are still racing.
    pub leaders: Vec<Leader>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Leader {
    pub player: Player,
    pub place: usize,
    /// Where they are in the field's `progress`.
    pub index: usize,
    /// In their heat.
    pub seat: usize,
    pub time_ms: Option<Millis>,
    /// Given for a few who are still racing.
    pub board: Option<Board>,
}

impl TournamentNews {
    #[doc(hidden)]
    pub fn new(code: TournamentCode, name: String, format: Format) -> Self {
        Self {
            code,
            name,
            format,
            phase: TournamentPhase::Open,
            revision: 0,
            now: 0,
            entrants: 0,
            round: 0,
            in_round: false,
            rounds: None,
            bracket_from: None,
            paused: false,
            next_at: None,
            ends_at: None,
            announcement: None,
            featured: None,
            you: None,
        }
    }
}

impl OwnEntry {
    #[doc(hidden)]
    pub fn new(player: Player, status: EntrantStatus) -> Self {
        let (place, points, room, rival, next_at, reason) = Default::default();
        Self { player, status, place, points, room, rival, next_at, reason }
    }
}

impl MatchOf {
    #[doc(hidden)]
    pub fn new(
        code: TournamentCode,
        name: String,
        round: usize,
        heat: bool,
        round_limit_ms: Millis,
    ) -> Self {
        Self { code, name, round, heat, round_limit_ms }
    }
}

impl Field {
    #[doc(hidden)]
    pub fn new(tournament: TournamentCode, round: usize) -> Self {
        let (elapsed_ms, progress, seats, leaders) = Default::default();
        Self { tournament, round, elapsed_ms, progress, seats, leaders }
    }
}

impl Leader {
    #[doc(hidden)]
    pub fn new(player: Player, place: usize, index: usize, seat: usize) -> Self {
        Self { player, place, index, seat, time_ms: None, board: None }
    }
}
