use std::sync::Arc;

use parking_lot::Mutex;
use tilerace_core::room::{Command, Room, not_host};
use tilerace_core::wire::{MoveBatch, Reaction, Refusal};
use tilerace_core::{Millis, RaceId};

use super::room::RoomHandle;
use crate::limits::Address;
use crate::outbox::Outbox;
use crate::players::Identity;
use crate::stalls::Pulse;

/// A socket that has said `hello`.
pub(crate) struct Link {
    pub(crate) identity: Arc<Identity>,
    pub(crate) outbox: Arc<Outbox>,
    /// None for the server's own players.
    pub(crate) from: Option<Address>,
    /// For a socket on another node, or by way of Redis: the pulse of the way to that node.
    pub(super) route: Option<Arc<Pulse>>,
    /// The room that it entered last. Whether it is still there is for that room to say.
    room: Mutex<Option<RoomHandle>>,
}

impl Link {
    pub(crate) fn new(identity: Arc<Identity>, outbox: Arc<Outbox>, from: Option<Address>) -> Self {
        Self { identity, outbox, from, route: None, room: Mutex::new(None) }
    }

    pub(crate) fn by_route(self, route: Option<Arc<Pulse>>) -> Self {
        Self { route, ..self }
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        self.outbox.id == other.outbox.id
    }

    pub(super) fn room(&self) -> Option<RoomHandle> {
        self.room.lock().clone()
    }

    pub(super) fn set_room(&self, room: Option<RoomHandle>) {
        *self.room.lock() = room;
    }

    /// Takes a seat with no claim in the lobby, as the server's own players do and the stand-ins
    /// for a cluster's sockets. `on_seated` runs before the first frame is sent.
    pub(crate) fn sit_unclaimed(
        &self,
        room: &RoomHandle,
        on_seated: impl FnOnce(),
    ) -> Result<(), Refusal> {
        room.seat(self, || {
            on_seated();
            Ok(())
        })?;
        self.set_room(Some(room.clone()));
        Ok(())
    }

    /// The room whose host this socket speaks for.
    pub(crate) fn hosted_room(&self) -> Result<RoomHandle, Refusal> {
        let room = self.room().ok_or_else(not_host)?;
        room.check_host(self).map(|()| room)
    }

    /// False if the socket is in no room.
    pub(crate) fn read_room(&self, ask: impl FnOnce(&Room) -> bool) -> bool {
        self.room().is_some_and(|room| room.read(ask))
    }

    pub(crate) fn command(&self, command: Command) -> Result<(), Refusal> {
        match self.room() {
            Some(room) => room.command(self, command),
            None => command.without_seat(),
        }
    }

    /// Makes moves. Also gives the number of `move` messages that their round allows by now.
    pub(crate) fn play(
        &self,
        batch: MoveBatch,
        round_trip_ms: Millis,
    ) -> (Result<(), Refusal>, Option<(RaceId, u64)>) {
        let round = batch.round;
        let command = Command::Move { batch, round_trip_ms };
        match self.room() {
            Some(room) => room.play(self, round, command),
            None => (command.without_seat(), None),
        }
    }

    /// A socket that is in no room has nobody to react to.
    pub(crate) fn react(&self, reaction: Reaction) -> Result<(), Refusal> {
        self.room().map_or(Ok(()), |room| room.react(self, reaction))
    }

    /// Sends a fresh `room`, or returns false if the socket is in none.
    pub(crate) fn resync(&self) -> bool {
        self.room().is_some_and(|room| room.resync(self))
    }
}
