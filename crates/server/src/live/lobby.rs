//! The ways into and out of rooms on a server that stands alone. One that fails changes nothing.

use std::sync::Arc;

use parking_lot::Mutex;
use tilerace_core::PlayerId;
use tilerace_core::room::{Command, Room, Unseating};
use tilerace_core::wire::{Create, Join, Refusal, ServerMessage, Watch};
use tokio::sync::Notify;

use super::places::{Claim, Places, stop_watching};
use super::{Link, RoomHandle, Rooms, Steward, pairing};

pub(crate) struct Lobby {
    pub(crate) rooms: Arc<Rooms>,
    pub(super) places: Mutex<Places>,
    /// Wakes the task that pairs those whose rating windows have widened.
    pub(super) queue_changed: Notify,
}

impl Lobby {
    /// Opens the rooms that were open when the server last stopped.
    pub(crate) fn start(rooms: Arc<Rooms>, mut restored: Vec<RoomHandle>) -> Arc<Self> {
        let lobby =
            Arc::new(Self { rooms, places: Mutex::default(), queue_changed: Notify::new() });
        // A crash between two writes can leave a player in two rooms. The race comes first.
        restored.sort_by_cached_key(|room| !room.read(Room::is_asleep));
        for room in restored {
            let mut places = lobby.places.lock();
            for player in room.guests() {
                let claim = places.claims.entry(player).or_insert_with(|| Claim::restored(&room));
                if !claim.is_in(&room) {
                    let _ = room.command_for(player, Command::Leave);
                }
            }
            lobby.open(&room);
        }
        tokio::spawn(pairing::widen_windows(lobby.clone()));
        lobby
    }

    pub(crate) fn queued_count(&self) -> usize {
        self.places.lock().queues.waiting()
    }

    /// The room that a player entered last, which may have let them go since.
    pub(crate) fn room_of(&self, player: PlayerId) -> Option<RoomHandle> {
        self.places.lock().claims.get(&player)?.room.clone()
    }

    pub(crate) fn open(self: &Arc<Self>, room: &RoomHandle) {
        self.rooms.open(room, self.clone());
    }

    pub(crate) fn create(
        self: &Arc<Self>,
        link: &Arc<Link>,
        request: &Create,
        adjust: fn(&mut Room),
    ) -> Result<RoomHandle, Refusal> {
        let room = self.rooms.private(&request.settings, adjust)?;
        let mut places = self.places.lock();
        Self::seat(&mut places, link, &room, request.takeover)?;
        self.open(&room);
        Ok(room)
    }

    pub(crate) fn join(&self, link: &Arc<Link>, request: &Join) -> Result<(), Refusal> {
        // Under the lock, because a new room's code is sent out just before the room is listed.
        let mut places = self.places.lock();
        Self::seat(&mut places, link, &self.rooms.find(&request.room)?, request.takeover)
    }

    fn seat(
        places: &mut Places,
        link: &Arc<Link>,
        room: &RoomHandle,
        takeover: Option<bool>,
    ) -> Result<(), Refusal> {
        places.check_takeover(link, takeover)?;
        room.seat(link, || places.vacate(link, Some(room)))?;
        places.claim(link, Some(room));
        Ok(())
    }

    /// Watching concerns the socket alone: a seat that another socket holds stays taken.
    pub(crate) fn watch(&self, link: &Link, request: &Watch) -> Result<(), Refusal> {
        let mut places = self.places.lock();
        let room = self.rooms.find(&request.room)?;
        if places.held_by(link).is_some() {
            room.watch(link, || places.vacate(link, Some(&room)))?;
            places.forget(link.identity.id);
        } else {
            room.watch(link, || {
                stop_watching(link, Some(&room));
                Ok(())
            })?;
        }
        link.set_room(Some(room));
        Ok(())
    }

    pub(crate) fn leave(&self, link: &Link) {
        let mut places = self.places.lock();
        if places.held_by(link).is_some() {
            places.forget(link.identity.id);
        }
        Self::go(link, Command::Leave);
        link.outbox.answer(&ServerMessage::Left);
    }

    pub(crate) fn disconnect(&self, link: &Link) {
        let mut places = self.places.lock();
        match places.held_by(link) {
            Some(claim) if claim.room.is_some() => claim.link = None,
            Some(_) => drop(places.forget(link.identity.id)),
            None => {}
        }
        Self::go(link, Command::Lost);
    }

    fn go(link: &Link, how: Command) {
        // Neither way of going can be refused.
        let _ = link.command(how);
        stop_watching(link, None);
        link.set_room(None);
    }

    /// Takes a player out of their seat or queue, whichever socket holds it.
    pub(crate) fn evict(&self, player: PlayerId) {
        let mut places = self.places.lock();
        if let Some(room) = places.forget(player).and_then(|claim| claim.room) {
            let _ = room.command_for(player, Command::Leave);
        }
    }
}

impl Steward for Lobby {
    fn unseated(self: &Arc<Self>, room: &RoomHandle, player: PlayerId, why: Unseating) {
        let mut places = self.places.lock();
        let claimed = places.claims.get(&player).is_some_and(|claim| claim.is_in(room));
        if !claimed || room.read(|room| room.seat_of(player)).is_some() {
            return;
        }
        let Some(link) = places.forget(player).and_then(|claim| claim.link) else { return };
        link.set_room(None);
        if let Unseating::Requeue(size) = why {
            self.enqueue(&mut places, &link, size);
        }
    }
}
