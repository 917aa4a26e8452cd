//! The rooms that this process runs, and whether it can take more.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use dashmap::DashMap;
use parking_lot::Mutex;
use rand::SeedableRng;
use rand::rngs::StdRng;
use tilerace_core::room::{Command, Room, Timing};
use tilerace_core::wire::{Ready, Refusal};
use tilerace_core::{Millis, RoomCode, Size, refusal};
use tilerace_records::rated;
use tilerace_tournament::Opening;

use super::listing::Listing;
use super::persistence::Persisted;
use super::{Connection, NewRoom, Observer, RoomHandle, RoomServices, Seat, driver};
use crate::clock;
use crate::cluster::restarting;
use crate::config::Config;
use crate::players::Introduction;

pub(crate) struct Rooms {
    pub(crate) services: Arc<RoomServices>,
    open: DashMap<RoomCode, RoomHandle>,
    pub(super) listing: Listing,
    pub(crate) timing: Timing,
    /// Every code and every deal comes from this.
    rng: Mutex<StdRng>,
    max_rooms: usize,
    rated_needs_password: bool,
    draining: AtomicBool,
    /// Whether an admin has stopped new races.
    paused: AtomicBool,
}

impl Rooms {
    pub(crate) fn new(config: &Config, services: RoomServices, rng: StdRng) -> Arc<Self> {
        Arc::new(Self {
            services: Arc::new(services),
            open: DashMap::new(),
            listing: Listing::default(),
            timing: config.races.timing(),
            rng: Mutex::new(rng),
            max_rooms: config.limits.max_rooms,
            rated_needs_password: config.races.rated_needs_password,
            draining: AtomicBool::new(false),
            paused: AtomicBool::new(false),
        })
    }

    /// From now on no race starts.
    pub(crate) fn drain(&self) {
        self.draining.store(true, Ordering::Relaxed);
        self.all().iter().for_each(|room| room.with(|live, _| live.room.start_no_more()));
    }

    pub(crate) fn is_draining(&self) -> bool {
        self.draining.load(Ordering::Relaxed)
    }

    pub(crate) fn set_paused(&self, paused: bool) {
        self.paused.store(paused, Ordering::Relaxed);
    }

    /// Whether a race may start.
    pub(crate) fn check_open(&self) -> Result<(), Refusal> {
        self.check_able()?;
        if self.paused.load(Ordering::Relaxed) {
            return Err(refusal!(Busy, "paused", "An admin has stopped new races for now."));
        }
        Ok(())
    }

    /// Whether the server could run another race.
    pub(crate) fn check_able(&self) -> Result<(), Refusal> {
        if self.is_draining() {
            return Err(restarting());
        }
        if self.services.load.hold_ms() > 0 {
            return Err(refusal!(
                Busy,
                "races",
                "The server has all the races that it can take. Try again in a moment."
            ));
        }
        self.services.journal.check_space()
    }

    pub(crate) fn count(&self) -> usize {
        self.open.len()
    }

    pub(crate) fn has_races(&self) -> bool {
        self.all().iter().any(|room| room.read(|room| room.is_under_way() && !room.is_asleep()))
    }

    /// Handles are cloned out, so that no room is ever locked under a guard of the map.
    pub(crate) fn all(&self) -> Vec<RoomHandle> {
        self.open.iter().map(|entry| entry.clone()).collect()
    }

    pub(crate) fn get(&self, code: RoomCode) -> Option<RoomHandle> {
        self.open.get(&code).map(|entry| entry.clone()).filter(|room| !room.is_abandoned())
    }

    /// A `ready` that could start a race is refused while none may start.
    pub(crate) fn ready(&self, seat: &Seat, request: &Ready) -> Result<(), Refusal> {
        let ready = request.ready.unwrap_or(true);
        if ready && seat.room.read(|room| room.takes_ready(request.round)) {
            self.check_open()?;
        }
        seat.command(Command::Ready { ready, round: request.round })
    }

    pub(super) fn fork_rng(&self) -> StdRng {
        StdRng::from_rng(&mut *self.rng.lock())
    }

    /// Makes a room with a code that no other here has.
    fn make<E>(
        &self,
        make: impl Fn(Millis, Timing, StdRng) -> Result<Room, E>,
    ) -> Result<NewRoom, E> {
        loop {
            let mut room = make(clock::now(), self.timing, self.fork_rng())?;
            room.set_date_offset(clock::date_offset_ms());
            if !self.open.contains_key(&room.code()) {
                return Ok(NewRoom { room, persisted: Persisted::default() });
            }
        }
    }

    /// An empty room of any kind, from one of [`Room`]'s constructors, if there is space for it.
    pub(crate) fn empty(
        &self,
        make: impl Fn(Millis, Timing, StdRng) -> Result<Room, Refusal>,
    ) -> Result<NewRoom, Refusal> {
        let room = self.make(make)?;
        self.check_space().map(|()| room)
    }

    /// An empty room for a tournament's race, if there is space for it.
    pub(crate) fn for_fixture(&self, code: RoomCode, opening: Opening) -> Result<NewRoom, Refusal> {
        self.check_space()?;
        let Opening { fixture, settings, board } = opening;
        let (now, rng) = (clock::now(), self.fork_rng());
        let room = Room::for_fixture(now, code, fixture, settings, board, self.timing, rng);
        Ok(NewRoom { room, persisted: Persisted::default() })
    }

    fn check_space(&self) -> Result<(), Refusal> {
        self.check_open()?;
        if self.count() >= self.max_rooms {
            return Err(refusal!(Busy, "rooms", "The server has no space for another room now."));
        }
        Ok(())
    }

    /// The limit on sockets bounds quick matches, so rooms left empty cannot crowd them out.
    pub(crate) fn quick(&self, size: Size, pair: [&Introduction; 2]) -> NewRoom {
        let unrated = rated::of_pair(self.rated_needs_password, pair.map(|one| one.is_registered));
        let Ok(room) = self.make(|now, timing, rng| {
            let players = pair.map(|one| one.player.clone());
            Ok::<_, Infallible>(Room::quick(now, size, players, unrated, timing, rng))
        });
        room
    }

    /// Starts a room that this server owns. `connections` are for players who have seats already.
    pub(crate) fn open(
        self: &Arc<Self>,
        room: NewRoom,
        observer: &Arc<impl Observer>,
        connections: Vec<Connection>,
    ) -> RoomHandle {
        let room =
            RoomHandle::new(room, self.services.clone(), observer.lease().clone(), connections);
        self.open.insert(room.code(), room.clone());
        tokio::spawn(driver::drive(self.clone(), observer.clone(), room.clone()));
        room
    }

    pub(super) fn remove(&self, room: &RoomHandle) {
        self.open.remove_if(&room.code(), |_, open| open.is(room));
    }

    /// Has each room notice now that its lease is over, rather than at its next deadline.
    pub(crate) fn abandon_lapsed(&self) {
        self.all().iter().for_each(|room| room.read(|_| ()));
    }
}

pub(crate) fn room_code(text: &str) -> Result<RoomCode, Refusal> {
    text.parse().map_err(|_| no_such_room())
}

pub(crate) fn no_such_room() -> Refusal {
    refusal!(NoSuchRoom, "unknown", "No room has that code. It may have closed.")
}
