//! How someone sits in a room: a session on this server, a proxy for one on another node, or a
//! built-in bot. The room treats them all alike.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tilerace_core::room::Command;
use tilerace_core::wire::{MoveBatch, Reaction, Refusal, ServerMessage};
use tilerace_core::{Millis, PlayerId, RaceId, Size};

use super::RoomHandle;
use crate::directory::Attachment;
use crate::outbox::Outbox;
use crate::stalls::Pulse;

/// What a room needs of whoever speaks for one of its seats.
pub(crate) struct Connection {
    pub(crate) player: PlayerId,
    pub(crate) attachment: Attachment,
    pub(crate) outbox: Arc<Outbox>,
    /// For a proxy: shows stalls on the way to its session's node.
    pub(crate) route: Option<Arc<Pulse>>,
    pub(crate) occupant: Arc<dyn Occupant>,
}

/// Hears when a connection gains and loses its seat. Both calls come under the room's lock, in
/// order with the frames in the outbox, so neither may call into a room.
pub(crate) trait Occupant: Send + Sync {
    /// Comes before the room's first frame. Returns whether the seat is still wanted.
    fn seated(self: Arc<Self>, seat: Seat) -> bool;

    fn displaced(self: Arc<Self>, attachment: Attachment, why: Displacement);
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Displacement {
    Unseated,
    /// By another session of the same player.
    Replaced,
    /// The quick match fell through before the deal.
    Requeue(Size),
    /// This server has given the room up. The seat is still the player's, under the next owner.
    Orphaned,
}

/// A connection's way to act in its room. Once it is displaced, it acts as one with no seat.
#[derive(Clone)]
pub(crate) struct Seat {
    pub(crate) room: RoomHandle,
    pub(crate) attachment: Attachment,
}

impl Seat {
    pub(crate) fn command(&self, command: Command) -> Result<(), Refusal> {
        self.room.with(|live, now| match live.racers.find(self.attachment) {
            Some((player, _)) => live.handle(now, player, command),
            None => command.without_seat(),
        })
    }

    /// Makes moves. Also gives the number of `move` messages that their round allows by now.
    pub(crate) fn play(
        &self,
        batch: MoveBatch,
        round_trip_ms: Millis,
    ) -> (Result<(), Refusal>, Option<(RaceId, u64)>) {
        let (round, command) = (batch.round, Command::Move { batch, round_trip_ms });
        self.room.with(|live, now| match live.racers.find(self.attachment) {
            Some((player, _)) => {
                (live.handle(now, player, command), live.room.move_allowance(round))
            }
            // The racer sends them again when the next owner's `room` comes.
            None if self.room.is_abandoned() => (Ok(()), None),
            None => (command.without_seat(), None),
        })
    }

    pub(crate) fn react(&self, reaction: Reaction) -> Result<(), Refusal> {
        self.room.with(|live, now| match live.racers.find(self.attachment) {
            Some((player, _)) => live.room.react(now, Some(player), reaction),
            None => Ok(()),
        })
    }

    pub(crate) fn check_host(&self) -> Result<(), Refusal> {
        self.room.with(|live, _| {
            live.room.check_host(live.racers.find(self.attachment).map(|(_, seat)| seat))
        })
    }

    /// Sends a fresh `room`, or returns false if the seat is gone.
    pub(crate) fn resync(&self, outbox: &Outbox) -> bool {
        self.room.with(|live, _| {
            let Some((_, seat)) = live.racers.find(self.attachment) else { return false };
            live.racers.release_moves();
            outbox.answer(&ServerMessage::Room(Box::new(live.room.view(Some(seat)))));
            true
        })
    }
}
