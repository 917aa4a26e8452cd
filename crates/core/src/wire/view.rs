//! The `room` message: all that a page needs to draw a room from nothing.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{MatchOf, Outcome, RaceResult};
use crate::rating::Unrated;
use crate::room::{RoomKind, Settings};
use crate::{Board, ChallengeId, Millis, Moves, Picture, Player, RoomCode, Size};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RoomView {
    pub code: RoomCode,
    #[serde(default)]
    pub kind: RoomKind,
    /// Set in a room that a tournament has opened.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tournament: Option<MatchOf>,
    /// Set in the room of an attempt.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub challenge: Option<ChallengeId>,
    pub size: Size,
    pub capacity: usize,
    pub settings: Settings,
    /// The seat that may act as host now.
    pub host: Option<usize>,
    /// The seat to which the host's role will go back, while it is lent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub absent_host: Option<usize>,
    pub locked: bool,
    /// Whether the room was listed earlier and is not now.
    #[serde(default, skip_serializing_if = "is_false")]
    pub once_listed: bool,
    pub rated: bool,
    pub unrated: Option<Unrated>,
    pub spectators: usize,
    pub you: Option<usize>,
    pub phase: Phase,
    pub round: u64,
    pub deal: Option<Board>,
    pub elapsed_ms: Option<Millis>,
    pub ends_in_ms: Option<Millis>,
    pub result: Option<RaceResult>,
    pub series_winner: Option<usize>,
    /// How the series ended, best first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub podium: Option<Vec<PodiumPlace>>,
    pub seats: Vec<SeatView>,
    /// A host who runs the room and does not race. They act as host while `host` is null.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub organiser: Option<SeatView>,
}

impl RoomView {
    /// Everyone who has a place in the room: the seats, and then the organiser.
    #[doc(hidden)]
    pub fn people(&self) -> impl Iterator<Item = &SeatView> {
        self.seats.iter().chain(&self.organiser)
    }

    /// Hides what is for the seated alone. Strangers know the code of a room that was listed, so
    /// its photo is not for whoever watches.
    #[must_use]
    pub fn for_spectators(mut self) -> Self {
        if self.once_listed && matches!(self.settings.picture, Picture::Photo(_)) {
            self.settings.picture = Picture::Numbers;
        }
        self
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PodiumPlace {
    /// Where the player sat. Someone else may sit there by now.
    pub seat: usize,
    pub player: Player,
    pub wins: u64,
    pub place: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Waiting,
    Countdown,
    Inspection,
    Racing,
    Over,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SeatView {
    pub seat: usize,
    pub player: Player,
    pub ready: bool,
    pub connected: bool,
    /// Lost for so long that races start without this seat.
    #[serde(default, skip_serializing_if = "is_false")]
    pub away: bool,
    pub wins: u64,
    pub board: Option<Board>,
    pub move_count: usize,
    pub progress: u16,
    pub outcome: Option<Outcome>,
    pub place: Option<usize>,
    pub time_ms: Option<Millis>,
    /// The moves so far, told only to their owner in the answer to `join`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solution: Option<Moves>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Vec<Millis>>,
}

pub(super) fn is_false(flag: &bool) -> bool {
    !flag
}
