//! The kinds of room, and every policy in which they differ.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::race::FinishWindow;

/// How long a hosted room keeps a lost player's seat: a phone drops its socket while its owner
/// sends the invitation.
const HOSTED_SEAT_MS: Millis = 10 * 60 * 1000;
/// How long a hosted room's link lasts after the last person left.
const HOSTED_EMPTY_MS: Millis = 24 * 60 * 60 * 1000;

/// How a room came about, which decides who may sit in it and who runs it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RoomKind {
    /// For two from a queue.
    Quick,
    /// Made by a player, and open to whoever has its code.
    Hosted,
    /// Opened by the server for the players that it names.
    Match,
    /// Opened by the server for one player.
    Solo,
    /// A kind from a later version, or a server that does not say.
    #[default]
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

impl RoomKind {
    pub(super) fn has_host(self) -> bool {
        self == Self::Hosted
    }

    /// Whether its players are ready for the first race as soon as they sit down.
    pub(super) fn starts_unasked(self) -> bool {
        matches!(self, Self::Match | Self::Solo)
    }

    pub(super) fn fewest_racers(self) -> usize {
        if self == Self::Solo { 1 } else { 2 }
    }

    /// Whether a countdown that falls through sends everyone back to the queue.
    pub(super) fn requeues(self) -> bool {
        self == Self::Quick
    }

    /// Whether its races can be rated, so that each countdown asks the store about the pair.
    pub(super) fn is_ratable(self) -> bool {
        self == Self::Quick
    }

    /// How long a lost player keeps a seat outside a race.
    pub(super) fn keeps_seat_ms(self, grace_ms: Millis) -> Millis {
        if self == Self::Hosted { HOSTED_SEAT_MS.max(grace_ms) } else { grace_ms }
    }

    /// How long it stays open with nobody in it.
    pub(super) fn stays_empty_ms(self, grace_ms: Millis) -> Millis {
        match self {
            Self::Hosted => HOSTED_EMPTY_MS,
            // It opens before its players come.
            Self::Match | Self::Solo => grace_ms,
            Self::Quick | Self::Unknown => 0,
        }
    }

    /// Whether spectators alone keep it open.
    pub(super) fn stays_for_spectators(self) -> bool {
        self == Self::Hosted
    }

    pub(super) fn finish_window(self, ms: Millis) -> FinishWindow {
        if self == Self::Quick { FinishWindow::AtLeast(ms) } else { FinishWindow::Fixed(ms) }
    }
}
