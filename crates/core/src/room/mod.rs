//! A room as a state machine: commands and the time go in, events and the next deadline come out.
//!
//! ```
//! use rand::{SeedableRng, rngs::StdRng};
//! use tilerace_core::room::{Command, Room, Timing};
//! use tilerace_core::wire::Phase;
//! use tilerace_core::{Kind, Name, Player, PlayerId, Size};
//!
//! let mut rng = StdRng::seed_from_u64(1);
//! let mut guest = || Player::new(PlayerId::random(&mut rng), Name::friendly(&mut rng), Kind::Person);
//! let pair = [guest(), guest()];
//! let first = pair[0].id;
//!
//! let mut room = Room::quick(0, Size::default(), pair, None, Timing::default(), rng);
//! room.advance(3000);
//! assert_eq!(room.view(None).phase, Phase::Racing);
//! room.handle(4000, first, Command::Resign { round: None })?;
//! assert_eq!(room.view(None).ends_in_ms, Some(30_000));
//! # Ok::<(), tilerace_core::wire::Refusal>(())
//! ```

mod absence;
mod commands;
mod corrections;
mod crowd;
mod ending;
mod fixture;
mod hosting;
mod kind;
mod reservations;
mod restore;
mod rounds;
mod saving;
mod seal;
mod seating;
mod series;
mod settings;
mod time;
mod view;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rand::rngs::StdRng;

pub use commands::{Command, Event, Unseating};
pub use crowd::Appeal;
#[doc(hidden)]
pub use fixture::{Cue, Fixture, Invitee};
pub use hosting::{HostCommand, not_host};
pub use kind::RoomKind;
pub use restore::RestoreError;
pub use saving::{EndedRace, EndedRun, Receipt, STORE_PATIENCE_MS, Save, Verdict};
#[doc(hidden)]
pub use seal::{AttemptSave, Seal};
#[doc(hidden)]
pub use seating::seats_taken;
pub use settings::Settings;
pub use time::Timing;

use crate::race::Race;
use crate::rating::Unrated;
use crate::wire::{PodiumPlace, RaceResult, Refusal, ServerMessage, SettingsPatch};
use crate::{Board, Kind, Millis, Player, PlayerId, RoomCode, Size};
use seating::Seat;

#[derive(Debug)]
enum Stage {
    Waiting,
    Countdown(rounds::Upcoming),
    /// Inspection, until the race's go.
    Racing(Box<Race>),
    Over(Box<Race>),
    Closed,
}

#[derive(Debug)]
pub struct Room {
    code: RoomCode,
    settings: Settings,
    timing: Timing,
    kind: RoomKind,
    /// The only players who may sit here. None if anyone may.
    invited: Option<Vec<PlayerId>>,
    /// What opened the room. It is stored with each race.
    origin: Option<String>,
    /// Set in a room that a tournament runs.
    fixture: Option<Box<Fixture>>,
    /// Set in a room that shows the board of a challenge.
    seal: Option<Seal>,
    /// Set when its attempt cannot be dealt, which closes the room.
    is_called_off: bool,
    unrated: Option<Unrated>,
    /// Serves the next race in place of a random deal.
    given_board: Option<Board>,
    /// Whether it serves every race instead.
    keeps_board: bool,
    /// Cleared when the server begins to shut down.
    starts_races: bool,
    seats: BTreeMap<usize, Seat>,
    /// When each reserved seat is freed again.
    reservations: BTreeMap<PlayerId, Millis>,
    /// The true host, who may be away.
    host: Option<usize>,
    /// The seat that has the host's role while the host is away.
    borrower: Option<usize>,
    locked: bool,
    /// Whether it has ever been listed, so that strangers may know its code.
    was_listed: bool,
    /// Those who may not sit here again.
    removed: VecDeque<PlayerId>,
    crowd: crowd::Crowd,
    empty_since: Option<Millis>,
    /// When it last had a countdown or a race, or else opened.
    idle_since: Millis,
    stage: Stage,
    round: u64,
    /// The race before the one in `stage`.
    previous: Option<rounds::Start>,
    result: Option<RaceResult>,
    /// Whether the last race ended a series, so that the next begins a new one.
    series_over: bool,
    /// How that series ended.
    podium: Option<Vec<PodiumPlace>>,
    ledger: saving::Ledger,
    /// Set while a restored race waits for anyone to come back.
    asleep_until: Option<Millis>,
    /// Whether anything has been shown that the store may lack.
    unsaved: bool,
    now: Millis,
    /// The end of the latest stall.
    stalled_until: Millis,
    date_offset_ms: i64,
    rng: StdRng,
    /// Whether everyone is owed a fresh view.
    changed: bool,
    events: VecDeque<Event>,
}

impl Room {
    /// An empty room whose first player becomes its host. Its code and deals come from `rng`.
    pub fn private(
        now: Millis,
        patch: &SettingsPatch,
        timing: Timing,
        rng: StdRng,
    ) -> Result<Self, Refusal> {
        let (settings, given_board) = Settings::default().patched(patch)?;
        Ok(Self { given_board, ..Self::new(now, RoomKind::Hosted, settings, timing, rng) })
    }

    /// An empty room for these players alone: a solo room for one, and else a match. Its first
    /// countdown starts when all of them have joined. Each of its races is stored with `origin`.
    #[doc(hidden)]
    pub fn for_players(
        now: Millis,
        players: &[PlayerId],
        origin: Option<String>,
        patch: &SettingsPatch,
        timing: Timing,
        rng: StdRng,
    ) -> Result<Self, Refusal> {
        let mut room = Self::private(now, patch, timing, rng)?;
        let invited: BTreeSet<PlayerId> = players.iter().copied().collect();
        room.settings.capacity = settings::capacity_for(invited.len())?;
        room.kind = RoomKind::Match;
        if invited.len() == 1 {
            (room.kind, room.unrated) = (RoomKind::Solo, Some(Unrated::Solo));
        }
        (room.invited, room.origin) = (Some(invited.into_iter().collect()), origin);
        Ok(room)
    }

    /// A quick match, with its countdown running. It is rated if both racers are people, unless
    /// `unrated` gives a reason.
    pub fn quick(
        now: Millis,
        size: Size,
        pair: [Player; 2],
        unrated: Option<Unrated>,
        timing: Timing,
        rng: StdRng,
    ) -> Self {
        let mut room = Self::new(now, RoomKind::Quick, Settings::quick(size), timing, rng);
        let people = pair.iter().all(|player| player.kind == Kind::Person);
        room.unrated = if people { unrated } else { Some(Unrated::NotPeople) };
        room.invited = Some(pair.iter().map(|player| player.id).collect());
        room.seats.extend(pair.into_iter().map(Seat::ready).enumerate());
        room.start_countdown();
        room.events.push_front(Event::Changed(Box::new(room.seated_view(None))));
        room.settle();
        room
    }

    fn new(
        now: Millis,
        kind: RoomKind,
        settings: Settings,
        timing: Timing,
        mut rng: StdRng,
    ) -> Self {
        Self {
            code: RoomCode::random(&mut rng),
            was_listed: settings.listed,
            settings,
            timing,
            kind,
            invited: None,
            origin: None,
            fixture: None,
            seal: None,
            is_called_off: false,
            unrated: Some(Unrated::PrivateRoom),
            ledger: saving::Ledger::default(),
            asleep_until: None,
            unsaved: false,
            given_board: None,
            keeps_board: false,
            starts_races: true,
            seats: BTreeMap::new(),
            reservations: BTreeMap::new(),
            host: None,
            borrower: None,
            locked: false,
            removed: VecDeque::new(),
            crowd: crowd::Crowd::default(),
            empty_since: Some(now),
            idle_since: now,
            stage: Stage::Waiting,
            round: 0,
            previous: None,
            result: None,
            series_over: false,
            podium: None,
            now,
            stalled_until: 0,
            date_offset_ms: 0,
            rng,
            changed: false,
            events: VecDeque::new(),
        }
    }

    /// Makes the given board serve every race, until the ghost that it is for leaves.
    pub fn keep_given_board(&mut self) {
        self.keeps_board = true;
    }

    /// Says what the room was opened for, which is stored with each of its races.
    #[doc(hidden)]
    pub fn set_origin(&mut self, origin: String) {
        self.origin = Some(origin);
    }

    pub fn code(&self) -> RoomCode {
        self.code
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.stage, Stage::Closed)
    }

    /// Carries out a command. One that is refused changes nothing.
    pub fn handle(&mut self, now: Millis, from: PlayerId, command: Command) -> Result<(), Refusal> {
        self.advance(now);
        // A new name comes from anywhere, and does not mean that its owner is back.
        let wakes = !matches!(command, Command::Update(_));
        match (command, self.seat_of(from)) {
            (Command::Update(player), _) => self.show_name(&player),
            (command, None) => return command.without_seat(),
            (Command::Ready { ready, round }, Some(seat)) => self.set_ready(seat, ready, round),
            (Command::Move { batch, round_trip_ms }, Some(seat)) => {
                self.play(seat, &batch, round_trip_ms)?;
                if self.is_left_as_it_was(seat) {
                    return Ok(());
                }
            }
            (Command::Resign { round }, Some(seat)) => self.resign(seat, round),
            (Command::Host(command), Some(seat)) => self.obey_host(seat, command)?,
            (Command::Leave, Some(seat)) => self.leave(seat),
            (Command::Lost, Some(seat)) => self.lose(seat),
        }
        if wakes {
            self.wake(self.now);
        }
        self.settle();
        Ok(())
    }

    /// Lets time pass. Each deadline takes effect at its own moment, however late this is called.
    pub fn advance(&mut self, now: Millis) {
        while let Some(deadline) = self.deadline().filter(|&deadline| deadline <= now) {
            // Go is the moment that the deal is really sent.
            let dealing = matches!(self.stage, Stage::Countdown { .. });
            self.now = self.now.max(if dealing { now } else { deadline });
            self.settle();
        }
        self.now = self.now.max(now);
    }

    /// When [`Room::advance`] next has something to do.
    pub fn deadline(&self) -> Option<Millis> {
        let stage = match &self.stage {
            _ if self.is_asleep() => return self.asleep_until,
            Stage::Countdown(next) => self.ledger.answer(next.ticket).map(|_| next.deal_at),
            Stage::Racing(race) => race.deadline(),
            Stage::Waiting | Stage::Over(_) => None,
            Stage::Closed => return None,
        };
        let expiries = self.seats.keys().filter_map(|&seat| self.expiry_of(seat));
        let others = [stage, self.ledger.deadline(), self.crowd.head_count_at, self.closes_at()];
        expiries
            .chain(self.next_absence())
            .chain(self.reservations.values().copied())
            .chain(others.into_iter().flatten())
            .min()
    }

    pub fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// Applies every rule that follows from the state and the time.
    fn settle(&mut self) {
        match self.asleep_until {
            // Nobody came back, so their grace is over too.
            Some(until) if until <= self.now => {
                self.wake(self.now.saturating_sub(self.timing.grace_ms))
            }
            Some(_) => {
                self.publish();
                return self.save_changes();
            }
            None if self.is_closed() => return,
            None => {}
        }
        if self.is_under_way() {
            self.idle_since = self.now;
        }
        self.ledger.give_up_by(self.now);
        self.reservations.retain(|_, until| *until > self.now);
        self.settle_race();
        self.release_expired_seats();
        self.settle_absences();
        self.settle_countdown();
        self.publish();
        self.settle_head_count();
        let is_watched = self.crowd.count > 0 && self.kind.stays_for_spectators();
        let empty = self.seats.is_empty() && !is_watched;
        self.unsaved |= empty != self.empty_since.is_some();
        self.empty_since = empty.then(|| self.empty_since.unwrap_or(self.now));
        self.save_changes();
        if self.closes_at().is_some_and(|closes_at| closes_at <= self.now) {
            self.close();
        }
    }

    fn close(&mut self) {
        let seated: Vec<PlayerId> = self.seated().map(|player| player.id).collect();
        self.events.extend(seated.into_iter().map(|id| Event::Unseated(id, Unseating::Closed)));
        self.seats.clear();
        self.stage = Stage::Closed;
        self.events.push_back(Event::Closed);
    }

    fn closes_at(&self) -> Option<Millis> {
        if self.is_called_off {
            return Some(self.now);
        }
        if self.fixture.is_some() {
            return self.fixture_closes_at();
        }
        let empty_since = self.empty_since.filter(|_| self.reservations.is_empty())?;
        Some(empty_since + self.kind.stays_empty_ms(self.timing.grace_ms))
    }

    fn publish(&mut self) {
        if std::mem::take(&mut self.changed) {
            self.unsaved = true;
            self.events.push_back(Event::Changed(Box::new(self.seated_view(None))));
        }
    }

    fn announce(&mut self, message: ServerMessage) {
        self.events.push_back(Event::Announce(message));
    }
}
