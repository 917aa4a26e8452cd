//! What goes into a room, and what comes out.

use super::{HostCommand, Save, not_host};
use crate::wire::{MoveBatch, Moved, Refusal, RoomView, ServerMessage};
use crate::{Millis, Player, PlayerId, Size, refusal};

/// What a seated player does, or what happens to one.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Command {
    Ready {
        ready: bool,
        round: Option<u64>,
    },
    /// `round_trip_ms` is the smallest that the server measured on the racer's socket.
    Move {
        batch: MoveBatch,
        round_trip_ms: Millis,
    },
    Resign {
        round: Option<u64>,
    },
    Host(HostCommand),
    /// The player goes by another name. This needs no seat.
    Update(Player),
    Leave,
    /// The player's connection is gone.
    Lost,
}

impl Command {
    /// The answer to someone who holds no seat.
    pub fn without_seat(&self) -> Result<(), Refusal> {
        match self {
            Self::Move { .. } => Err(refusal!(NotRacing, "no_seat", "You have no seat in a race.")),
            Self::Host(_) => Err(not_host()),
            _ => Ok(()),
        }
    }
}

/// What the room's owner must pass on, in order.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// For everyone in the room.
    Announce(ServerMessage),
    /// For everyone but the mover.
    Moved(Moved),
    /// For each seat with `you` filled in, and for others after [`RoomView::for_spectators`].
    Changed(Box<RoomView>),
    Unseated(PlayerId, Unseating),
    /// For the store, whose receipt goes to [`Room::saved`].
    Save(Box<Save>),
    /// Nothing follows, and the store may forget the room.
    Closed,
}

/// Why a player no longer holds a seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unseating {
    /// The player left, or stayed away too long.
    Gone,
    /// By the host, or by a tournament.
    Removed,
    /// The quick match fell through before the deal, so the player belongs back in the queue.
    Requeue(Size),
    /// A tournament's room is closing.
    Closed,
}
