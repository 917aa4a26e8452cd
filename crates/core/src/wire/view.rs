//! The `room` message: all that a page needs to draw a room from nothing.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Outcome, RaceResult};
use crate::rating::Unrated;
use crate::room::{RoomKind, Settings};
use crate::{Board, Millis, Moves, Player, RoomCode, Size};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RoomView {
    pub code: RoomCode,
    #[serde(default)]
    pub kind: RoomKind,
    pub size: Size,
    pub capacity: usize,
    pub settings: Settings,
    pub host: Option<usize>,
    pub locked: bool,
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
    pub seats: Vec<SeatView>,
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
