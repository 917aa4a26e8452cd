//! The ways into and out of rooms. One that fails changes nothing.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use dashmap::DashMap;
use parking_lot::Mutex;
use tilerace_core::room::{Command, Room, Timing, Unseating};
use tilerace_core::wire::{Create, ErrorCode, Join, Refusal, ServerMessage, SettingsPatch, Watch};
use tilerace_core::{Player, PlayerId, RoomCode};
use tokio::sync::Notify;

use super::keeping::{Keeper, RoomPhoto};
use super::places::{Places, stop_watching};
use super::room::RoomHandle;
use super::{Link, driver, pairing};
use crate::clock;
use crate::config::Config;

pub(crate) struct Lobby {
    pub(super) rooms: DashMap<RoomCode, RoomHandle>,
    pub(super) places: Mutex<Places>,
    pub(super) timing: Timing,
    max_rooms: usize,
    pub(super) rated_needs_password: bool,
    pub(super) keeper: Arc<Keeper>,
    /// Wakes the task that pairs those whose rating windows have widened.
    pub(super) queue_changed: Notify,
    draining: AtomicBool,
}

impl Lobby {
    pub(crate) fn start(config: &Config, keeper: Keeper) -> Arc<Self> {
        let lobby = Arc::new(Self {
            rooms: DashMap::new(),
            places: Mutex::default(),
            timing: config.races.timing(),
            max_rooms: config.limits.max_rooms,
            rated_needs_password: config.races.rated_needs_password,
            keeper: Arc::new(keeper),
            queue_changed: Notify::new(),
            draining: AtomicBool::new(false),
        });
        tokio::spawn(pairing::widen_windows(lobby.clone()));
        lobby
    }

    /// From now on no race starts.
    pub(crate) fn drain(&self) {
        self.draining.store(true, Ordering::Relaxed);
        self.all_rooms().iter().for_each(|room| room.with(|live, _| live.room.start_no_more()));
    }

    /// Whether a race may start.
    pub(crate) fn check_open(&self) -> Result<(), Refusal> {
        if self.draining.load(Ordering::Relaxed) {
            return Err(ErrorCode::Busy.because("The server is restarting. Try again in a moment."));
        }
        if self.keeper.strain.hold_ms() > 0 {
            return Err(ErrorCode::Busy
                .because("The server has all the races that it can take. Try again in a moment."));
        }
        self.keeper.journal.check_space()
    }

    fn check_space(&self) -> Result<(), Refusal> {
        self.check_open()?;
        if self.rooms.len() >= self.max_rooms {
            return Err(ErrorCode::Busy.because("The server has no space for another room now."));
        }
        Ok(())
    }

    pub(crate) fn room_count(&self) -> usize {
        self.rooms.len()
    }

    pub(crate) fn queued_count(&self) -> usize {
        self.places.lock().queues.waiting()
    }

    pub(crate) fn has_races(&self) -> bool {
        self.all_rooms()
            .iter()
            .any(|room| room.read(|room| room.is_under_way() && !room.is_asleep()))
    }

    /// Handles are cloned out, so that no room is ever locked under a guard of the map.
    pub(super) fn all_rooms(&self) -> Vec<RoomHandle> {
        self.rooms.iter().map(|entry| entry.clone()).collect()
    }

    pub(super) fn room(&self, code: RoomCode) -> Option<RoomHandle> {
        self.rooms.get(&code).map(|entry| entry.clone())
    }

    /// Where a player holds a seat.
    pub(crate) fn seat_room(&self, player: PlayerId) -> Option<RoomHandle> {
        let room = self.places.lock().claims.get(&player)?.room.clone()?;
        room.read(|room| room.seat_of(player)).map(|_| room)
    }

    pub(crate) fn room_of(&self, player: PlayerId) -> Option<RoomCode> {
        self.seat_room(player).map(|room| room.code())
    }

    pub(crate) fn find(&self, code: &str) -> Result<RoomHandle, Refusal> {
        let room = code.parse().ok().and_then(|code| self.room(code));
        room.ok_or_else(|| {
            ErrorCode::NoSuchRoom.because("No room has that code. It may have closed.")
        })
    }

    /// Makes a room with a code that no other has.
    pub(super) fn new_room(
        &self,
        make: impl Fn(rand::rngs::StdRng) -> Result<Room, Refusal>,
    ) -> Result<Room, Refusal> {
        loop {
            let room = make(rand::make_rng())?;
            if !self.rooms.contains_key(&room.code()) {
                return Ok(room);
            }
        }
    }

    pub(super) fn open(self: &Arc<Self>, room: &RoomHandle) {
        self.rooms.insert(room.code(), room.clone());
        tokio::spawn(driver::drive(self.clone(), room.clone()));
    }

    fn private_room(
        &self,
        settings: &SettingsPatch,
        adjust: fn(&mut Room),
    ) -> Result<RoomHandle, Refusal> {
        let mut room =
            self.new_room(|rng| Room::private(clock::now(), settings, self.timing, rng))?;
        self.check_space()?;
        adjust(&mut room);
        Ok(RoomHandle::new(self.keeper.clone(), room, &[], RoomPhoto::default()))
    }

    pub(crate) fn create(
        self: &Arc<Self>,
        link: &Arc<Link>,
        request: &Create,
        adjust: fn(&mut Room),
    ) -> Result<RoomHandle, Refusal> {
        let room = self.private_room(&request.settings, adjust)?;
        let mut places = self.places.lock();
        Self::seat(&mut places, link, &room, request.takeover)?;
        self.open(&room);
        Ok(room)
    }

    pub(crate) fn open_empty(
        self: &Arc<Self>,
        settings: &SettingsPatch,
    ) -> Result<RoomHandle, Refusal> {
        self.private_room(settings, |_| ()).inspect(|room| self.open(room))
    }

    pub(crate) fn join(&self, link: &Arc<Link>, request: &Join) -> Result<(), Refusal> {
        // Under the lock, because a new room's code is sent out just before the room is listed.
        let mut places = self.places.lock();
        Self::seat(&mut places, link, &self.find(&request.room)?, request.takeover)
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
        let room = self.find(&request.room)?;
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

    /// Shows a player's new name in their room.
    pub(crate) fn update(&self, player: Player) {
        if let Some(room) = self.seat_room(player.id) {
            let _ = room.command_for(player.id, Command::Update(player));
        }
    }

    /// Hears from a room that it has let a player go. They may have moved on, or back, since.
    pub(super) fn unseated(self: &Arc<Self>, room: &RoomHandle, player: PlayerId, why: Unseating) {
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
