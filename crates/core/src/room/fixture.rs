//! A room that a tournament opens for one race. The tournament says who may sit and under what
//! name, gives the start, and may stop the race or close the room.

use rand::rngs::StdRng;
use serde::{Deserialize, Serialize};

use super::{Room, RoomKind, Settings, Stage, Timing, Unseating};
use crate::rating::Unrated;
use crate::wire::MatchOf;
use crate::{Board, Millis, Player, PlayerId, RaceId, RoomCode};

/// How long it stays open with no race under way. That is longer than a no-show is waited for.
const IDLE_MS: Millis = 120_000;
/// How long its result stays on show after the last racer has gone.
const EMPTY_MS: Millis = 10_000;

/// One race of a tournament.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fixture {
    pub of: MatchOf,
    /// The id that the race will have, by which the tournament finds it after a crash.
    pub race: RaceId,
    pub invitees: Vec<Invitee>,
    /// Higher for a later round, which is better to watch.
    pub stakes: u8,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Invitee {
    /// With the name that they entered under.
    pub player: Player,
    /// In the match's earlier races.
    pub wins: u64,
    pub is_barred: bool,
}

/// What the tournament wants of its room. Giving one again changes nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cue {
    Wait,
    Start,
    /// Times out whoever is still racing.
    Stop,
    /// Closes the room. A race that is under way has no result.
    Close,
}

impl Fixture {
    pub(super) fn fewest_racers(&self) -> usize {
        if self.of.heat { 1 } else { 2 }
    }
}

impl Room {
    /// An empty room, which deals `board` if there is one.
    #[doc(hidden)]
    pub fn for_fixture(
        now: Millis,
        code: RoomCode,
        fixture: Fixture,
        settings: Settings,
        board: Option<Board>,
        timing: Timing,
        rng: StdRng,
    ) -> Self {
        let mut room = Self {
            code,
            origin: Some(format!("tournament:{}", fixture.of.code)),
            fixture: Some(Box::new(fixture)),
            unrated: Some(Unrated::Tournament),
            given_board: board,
            ..Self::new(now, RoomKind::Match, settings, timing, rng)
        };
        room.bar_the_uninvited();
        room
    }

    /// Also takes the latest word on the invitees. It does nothing in any other kind of room.
    #[doc(hidden)]
    pub fn follow_cue(&mut self, now: Millis, cue: Cue, invitees: &[Invitee]) {
        self.advance(now);
        if self.fixture.is_none() || self.is_closed() {
            return;
        }
        // A tournament cannot wait for a restored race's racers beyond their grace.
        self.wake(self.now);
        invitees.iter().for_each(|invitee| self.update_invitee(invitee));
        match (cue, &mut self.stage) {
            (Cue::Start, Stage::Waiting) if self.round == 0 && self.starts_races => {
                self.publish();
                self.start_countdown();
            }
            (Cue::Stop, Stage::Racing(race)) => race.time_out(),
            (Cue::Close, _) => self.close(),
            _ => {}
        }
        self.settle();
    }

    pub(super) fn invitee(&self, player: PlayerId) -> Option<&Invitee> {
        self.fixture.as_ref()?.invitees.iter().find(|invitee| invitee.player.id == player)
    }

    fn update_invitee(&mut self, latest: &Invitee) {
        let mut all = self.fixture.iter_mut().flat_map(|fixture| &mut fixture.invitees);
        if let Some(known) = all.find(|one| one.player.id == latest.player.id && *one != latest) {
            *known = latest.clone();
            self.show_name(&latest.player);
            self.bar_the_uninvited();
        }
    }

    fn bar_the_uninvited(&mut self) {
        let invitees = self.fixture.iter().flat_map(|fixture| &fixture.invitees);
        let (barred, invited): (Vec<_>, Vec<_>) = invitees.partition(|one| one.is_barred);
        let seats: Vec<usize> =
            barred.iter().filter_map(|one| self.seat_of(one.player.id)).collect();
        self.invited = Some(invited.iter().map(|one| one.player.id).collect());
        for seat in seats {
            self.resign(seat, None);
            self.unseat(seat, Unseating::Removed);
        }
    }

    pub(super) fn fixture_closes_at(&self) -> Option<Millis> {
        let deserted_since = self.empty_since.filter(|_| self.result.is_some());
        let deserted_at = deserted_since.map_or(Millis::MAX, |since| since + EMPTY_MS);
        (!self.is_under_way()).then(|| deserted_at.min(self.idle_since + IDLE_MS))
    }
}
