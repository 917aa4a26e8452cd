//! What decides whether a player may go elsewhere, on one server or many.

use serde::{Deserialize, Serialize};
use tilerace_core::room::Room;
use tilerace_core::wire::{ErrorCode, Refusal};
use tilerace_core::{PlayerId, RoomCode, Size};

/// How things stand with a player's seat.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Seating {
    pub(crate) room: RoomCode,
    pub(crate) is_racing: bool,
    pub(crate) is_under_way: bool,
    /// The size, in a quick match that has not been dealt yet.
    pub(crate) fresh_match: Option<Size>,
}

impl Seating {
    pub(crate) fn of(room: &Room, player: PlayerId) -> Option<Self> {
        room.seat_of(player).map(|_| Self {
            room: room.code(),
            is_racing: room.is_racing(player),
            is_under_way: room.is_under_way(),
            fresh_match: Some(room.settings().size).filter(|&size| room.is_fresh_match(size)),
        })
    }
}

pub(crate) fn check_takeover(takeover: Option<bool>, is_elsewhere: bool) -> Result<(), Refusal> {
    if takeover == Some(false) && is_elsewhere {
        return Err(ErrorCode::Elsewhere.because("You are playing in another tab or window."));
    }
    Ok(())
}

pub(crate) fn replaced() -> Refusal {
    ErrorCode::Replaced.because("You have continued in another tab or window.")
}
