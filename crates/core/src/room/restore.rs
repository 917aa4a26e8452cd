//! A room's stored state, and the way back from it after a restart.
//!
//! The state is JSON that later versions must still read: give each new field a default. Raise
//! [`VERSION`] when an earlier release would misread it. Its moments are dates.

use std::collections::VecDeque;

use rand::rngs::StdRng;
use serde::{Deserialize, Serialize};

use super::seating::{Presence, Seat};
use super::{Fixture, Room, RoomKind, Seal, Settings, Stage, Timing};
use crate::race::{Race, Run};
use crate::rating::Unrated;
use crate::wire::{Outcome, PodiumPlace, RaceResult};
use crate::{Board, DealSource, Millis, Moves, Player, PlayerId, RaceId, RoomCode};

/// Version 1 stored a race from the start of its countdown. Version 2 stores it from its deal.
const VERSION: u64 = 2;

/// Stored state that is not a room's, or that a later version wrote.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct RestoreError(Cause);

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("{0}")]
    Unreadable(String),
    #[error("its state has version {0}, and this program reads up to {VERSION}")]
    LaterVersion(u64),
}

impl RestoreError {
    /// Whether the state is sound, and only needs a newer program.
    pub fn is_from_a_later_version(&self) -> bool {
        matches!(self.0, Cause::LaterVersion(_))
    }

    fn unreadable(cause: impl ToString) -> Self {
        Self(Cause::Unreadable(cause.to_string()))
    }
}

/// What can be read of any version's state.
#[derive(Deserialize)]
struct Header {
    /// Version 1 has none.
    version: Option<u64>,
}

#[derive(Serialize, Deserialize)]
struct StoredRoom {
    #[serde(default = "first_version")]
    version: u64,
    code: RoomCode,
    settings: Settings,
    /// Version 1 has none. There, only a quick match has invited players.
    kind: Option<RoomKind>,
    #[serde(alias = "pair")]
    invited: Option<Vec<PlayerId>>,
    origin: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fixture: Option<Box<Fixture>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seal: Option<Seal>,
    unrated: Option<Unrated>,
    given_board: Option<Board>,
    seats: Vec<StoredSeat>,
    /// The true host. A borrower is chosen afresh.
    host: Option<usize>,
    locked: bool,
    #[serde(default)]
    was_listed: bool,
    removed: VecDeque<PlayerId>,
    empty_since: Option<Millis>,
    round: u64,
    series_over: bool,
    podium: Option<Vec<PodiumPlace>>,
    result: Option<RaceResult>,
    /// From its deal until its result has been announced.
    race: Option<StoredRace>,
}

fn first_version() -> u64 {
    1
}

#[derive(Serialize, Deserialize)]
struct StoredSeat {
    seat: usize,
    player: Player,
    wins: u64,
    departed: bool,
    racing: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredRace {
    id: RaceId,
    deal: Board,
    uniform: bool,
    /// Version 1 has only `uniform`.
    #[serde(default)]
    source: DealSource,
    go: Millis,
    walkover: Option<usize>,
    #[serde(default)]
    stopped: bool,
    /// Those who have an outcome. The others' moves are theirs to send again.
    ended: Vec<StoredRun>,
}

#[derive(Serialize, Deserialize)]
struct StoredRun {
    seat: usize,
    outcome: Outcome,
    time_ms: Option<Millis>,
    held: bool,
    #[serde(default)]
    unconfirmed: bool,
    moves: Moves,
    at: Vec<Millis>,
}

impl Room {
    pub(super) fn snapshot(&self) -> String {
        let race = match &self.stage {
            Stage::Countdown(next) if next.is_due => Some(StoredRace {
                id: next.id,
                deal: next.deal.clone(),
                uniform: next.source == DealSource::Uniform,
                source: next.source,
                go: self.date_of(next.deal_at + self.settings.inspection_ms),
                walkover: None,
                stopped: false,
                ended: Vec::new(),
            }),
            Stage::Racing(race) => Some(StoredRace {
                id: race.id,
                deal: race.deal.clone(),
                uniform: race.terms.source == DealSource::Uniform,
                source: race.terms.source,
                go: self.date_of(race.terms.go),
                walkover: race.walkover,
                stopped: race.stopped,
                ended: race.runs.iter().filter_map(StoredRun::of).collect(),
            }),
            _ => None,
        };
        let seats = self.seats.iter().map(|(&number, seat)| StoredSeat {
            seat: number,
            player: seat.player.clone(),
            wins: seat.wins,
            departed: seat.presence == Presence::Departed,
            racing: match self.stage {
                Stage::Countdown(ref next) => next.is_due && self.would_deal(seat),
                _ => self.has_run(number),
            },
        });
        let is_counting_down = matches!(&self.stage, Stage::Countdown(next) if !next.is_due);
        let stored = StoredRoom {
            version: VERSION,
            code: self.code,
            settings: self.settings.clone(),
            kind: Some(self.kind),
            invited: self.invited.clone(),
            origin: self.origin.clone(),
            fixture: self.fixture.clone(),
            seal: self.seal,
            unrated: self.unrated,
            given_board: self.given_board.clone(),
            seats: seats.collect(),
            host: self.host,
            locked: self.locked,
            was_listed: self.was_listed,
            removed: self.removed.clone(),
            empty_since: self.empty_since.map(|since| self.date_of(since)),
            round: self.round - u64::from(is_counting_down),
            series_over: self.series_over,
            podium: self.podium.clone(),
            result: self.result.clone(),
            race,
        };
        serde_json::to_string(&stored).expect("a room's state is plain JSON")
    }

    /// Brings a room back from its last save, with everyone lost. If a race was under way, the
    /// room sleeps until someone enters, or until `Timing::resume_ms` have passed.
    pub fn restore(
        now: Millis,
        state: &str,
        timing: Timing,
        rng: StdRng,
    ) -> Result<Self, RestoreError> {
        Self::restore_with_date_offset(now, 0, state, timing, rng)
    }

    /// As [`Room::restore`], where the date is not `now`. See [`Room::set_date_offset`].
    #[doc(hidden)]
    pub fn restore_with_date_offset(
        now: Millis,
        date_offset_ms: i64,
        state: &str,
        timing: Timing,
        rng: StdRng,
    ) -> Result<Self, RestoreError> {
        let stored = StoredRoom::read(state)?;
        let first_kind = if stored.invited.is_some() { RoomKind::Quick } else { RoomKind::Hosted };
        let mut room = Self {
            code: stored.code,
            invited: stored.invited,
            origin: stored.origin,
            fixture: stored.fixture,
            seal: stored.seal,
            unrated: stored.unrated,
            given_board: stored.given_board,
            host: stored.host,
            locked: stored.locked,
            was_listed: stored.was_listed || stored.settings.listed,
            removed: stored.removed,
            date_offset_ms,
            round: stored.round,
            series_over: stored.series_over,
            podium: stored.podium,
            result: stored.result,
            ..Self::new(now, stored.kind.unwrap_or(first_kind), stored.settings, timing, rng)
        };
        room.empty_since = stored.empty_since.map(|date| room.moment_of(date));
        // Version 1 does not say whether the deal was sent. An outcome proves that it was, and
        // otherwise it is taken for sent if its countdown is over by now.
        let latest_go = now + room.settings.inspection_ms;
        let was_dealt = |race: &StoredRace| {
            stored.version > 1 || room.moment_of(race.go) <= latest_go || !race.ended.is_empty()
        };
        if let Some(race) = stored.race.filter(was_dealt) {
            room.given_board = None;
            let racers = stored.seats.iter().filter(|seat| seat.racing);
            let racers = racers.map(|seat| (seat.seat, seat.player.clone()));
            let source = if race.uniform { DealSource::Uniform } else { race.source };
            // The date may have been set back since.
            let terms = room.terms(room.moment_of(race.go).min(latest_go), source);
            let mut restored = Race::new(race.id, room.round, race.deal, terms, racers);
            (restored.walkover, restored.interrupted) = (race.walkover, true);
            restored.stopped = race.stopped;
            for ended in race.ended {
                restored.run_mut(ended.seat).and_then(|run| ended.replay(run)).ok_or_else(
                    || RestoreError::unreadable("a stored solution does not fit its race"),
                )?;
            }
            room.asleep_until =
                restored.runs.iter().any(Run::is_running).then_some(now + timing.resume_ms);
            room.stage = Stage::Racing(Box::new(restored));
        }
        for StoredSeat { seat, player, wins, departed, .. } in stored.seats {
            let presence = if departed { Presence::Departed } else { Presence::LostAt(now) };
            room.seats.insert(seat, Seat { presence, wins, ..Seat::new(player) });
        }
        // Version 1 has no podium.
        if room.series_over && room.podium.is_none() {
            room.podium = room.result.as_ref().and_then(|last| room.podium_if_won(last));
        }
        room.settle();
        Ok(room)
    }

    /// Lets a sleeping race go on, with its racers lost since `lost_at`.
    pub(super) fn wake(&mut self, lost_at: Millis) {
        if self.asleep_until.take().is_none() {
            return;
        }
        for seat in self.seats.values_mut().filter(|seat| seat.presence != Presence::Departed) {
            seat.presence = Presence::LostAt(lost_at);
        }
        if let Stage::Racing(race) = &mut self.stage {
            race.resume(self.now, lost_at);
        }
    }

    /// Whether stored state is of a room in which only the server's own players sat.
    pub fn is_all_house(state: &str) -> bool {
        let seats = StoredRoom::read(state).map(|room| room.seats).unwrap_or_default();
        !seats.is_empty() && seats.iter().all(|seat| seat.player.is_house())
    }

    /// Everyone who holds a seat.
    pub fn seated(&self) -> impl Iterator<Item = &Player> {
        self.seats
            .values()
            .filter(|seat| seat.presence != Presence::Departed)
            .map(|seat| &seat.player)
    }
}

impl StoredRoom {
    fn read(state: &str) -> Result<Self, RestoreError> {
        match serde_json::from_str::<Header>(state).map_err(RestoreError::unreadable)?.version {
            Some(version) if version > VERSION => Err(RestoreError(Cause::LaterVersion(version))),
            _ => serde_json::from_str(state).map_err(RestoreError::unreadable),
        }
    }
}

impl StoredRun {
    fn of(run: &Run) -> Option<Self> {
        let outcome = run.outcome?;
        Some(Self {
            seat: run.seat,
            outcome,
            time_ms: run.time_ms,
            held: run.held,
            unconfirmed: run.unconfirmed,
            moves: run.moves.clone(),
            at: run.at.clone(),
        })
    }

    fn replay(self, run: &mut Run) -> Option<()> {
        self.moves.iter().all(|&step| run.progress.play(&mut run.board, step)).then_some(())?;
        (run.moves, run.at, run.time_ms) = (self.moves, self.at, self.time_ms);
        (run.outcome, run.held, run.saved) = (Some(self.outcome), self.held, Some(true));
        run.unconfirmed = self.unconfirmed;
        Some(())
    }
}
