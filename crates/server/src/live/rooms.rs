//! The rooms that this process runs, and whether it can take more.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use dashmap::DashMap;
use rand::rngs::StdRng;
use tilerace_core::queue::Pair;
use tilerace_core::room::{Command, Room, Timing};
use tilerace_core::wire::{ErrorCode, Ready, Refusal, SettingsPatch};
use tilerace_core::{Player, RoomCode};
use tilerace_records::rated;

use super::keeping::{Keeper, Kept};
use super::listing::Listing;
use super::{Link, RoomHandle, Steward, driver};
use crate::config::Config;
use crate::{clock, telemetry};

pub(crate) struct Rooms {
    open: DashMap<RoomCode, RoomHandle>,
    pub(super) listing: Listing,
    pub(super) timing: Timing,
    pub(super) keeper: Arc<Keeper>,
    max_rooms: usize,
    rated_needs_password: bool,
    draining: AtomicBool,
}

impl Rooms {
    pub(crate) fn new(config: &Config, keeper: Keeper) -> Arc<Self> {
        Arc::new(Self {
            open: DashMap::new(),
            listing: Listing::default(),
            timing: config.races.timing(),
            keeper: Arc::new(keeper),
            max_rooms: config.limits.max_rooms,
            rated_needs_password: config.races.rated_needs_password,
            draining: AtomicBool::new(false),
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

    /// Whether a race may start.
    pub(crate) fn check_open(&self) -> Result<(), Refusal> {
        if self.is_draining() {
            return Err(ErrorCode::Busy.because("The server is restarting. Try again in a moment."));
        }
        if self.keeper.strain.hold_ms() > 0 {
            return Err(ErrorCode::Busy
                .because("The server has all the races that it can take. Try again in a moment."));
        }
        self.keeper.journal.check_space()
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
        self.open.get(&code).map(|entry| entry.clone())
    }

    pub(crate) fn find(&self, code: &str) -> Result<RoomHandle, Refusal> {
        self.get(room_code(code)?).ok_or_else(no_such_room)
    }

    /// A `ready` that could start a race is refused while none may start.
    pub(crate) fn ready(&self, link: &Link, request: &Ready) -> Result<(), Refusal> {
        let ready = request.ready.unwrap_or(true);
        if ready && link.read_room(|room| room.takes_ready(request.round)) {
            self.check_open()?;
        }
        link.command(Command::Ready { ready, round: request.round })
    }

    /// Makes a room with a code that no other has.
    fn new_room<E>(&self, make: impl Fn(StdRng) -> Result<Room, E>) -> Result<Room, E> {
        loop {
            let mut room = make(rand::make_rng())?;
            room.set_date_offset(clock::date_offset_ms());
            if !self.open.contains_key(&room.code()) {
                return Ok(room);
            }
        }
    }

    /// An empty room, not open yet.
    pub(crate) fn private(
        &self,
        settings: &SettingsPatch,
        adjust: fn(&mut Room),
    ) -> Result<RoomHandle, Refusal> {
        let mut room =
            self.new_room(|rng| Room::private(clock::now(), settings, self.timing, rng))?;
        self.check_open()?;
        if self.count() >= self.max_rooms {
            return Err(ErrorCode::Busy.because("The server has no space for another room now."));
        }
        adjust(&mut room);
        Ok(RoomHandle::new(self.keeper.clone(), room, &[], Kept::default()))
    }

    /// The limit on sockets bounds quick matches, so rooms left empty cannot crowd them out.
    pub(crate) fn quick(&self, pair: &Pair, players: [Player; 2], registered: [bool; 2]) -> Room {
        let unrated = rated::of_pair(self.rated_needs_password, registered);
        let make =
            |rng| Room::quick(clock::now(), pair.size, players.clone(), unrated, self.timing, rng);
        let Ok(room) = self.new_room(|rng| Ok::<_, std::convert::Infallible>(make(rng)));
        room
    }

    /// Gives a quick match its sockets. It is not open yet.
    pub(crate) fn seat_pair(&self, pair: &Pair, room: Room, links: &[Arc<Link>; 2]) -> RoomHandle {
        for waited_ms in pair.waited_ms {
            metrics::histogram!(telemetry::QUEUE_WAIT).record(waited_ms as f64 / 1000.0);
        }
        let room = RoomHandle::new(self.keeper.clone(), room, links, Kept::default());
        links.iter().for_each(|link| link.set_room(Some(room.clone())));
        room
    }

    /// Lets a room be found, and starts its clock.
    pub(crate) fn open(self: &Arc<Self>, room: &RoomHandle, steward: Arc<impl Steward>) {
        self.open.insert(room.code(), room.clone());
        tokio::spawn(driver::drive(self.clone(), steward, room.clone()));
    }

    pub(super) fn remove(&self, room: &RoomHandle) {
        self.open.remove_if(&room.code(), |_, open| open.is(room));
    }

    /// Stops a room where it stands, for another node to take over from the store.
    pub(crate) fn abandon(&self, room: &RoomHandle) {
        self.remove(room);
        room.abandon();
    }
}

pub(crate) fn room_code(text: &str) -> Result<RoomCode, Refusal> {
    text.parse().map_err(|_| no_such_room())
}

pub(crate) fn no_such_room() -> Refusal {
    ErrorCode::NoSuchRoom.because("No room has that code. It may have closed.")
}
