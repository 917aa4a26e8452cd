//! What a room asks the store to keep. A deal, an outcome and a result each wait for the store's
//! receipt before anyone is told, but never for long.

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::{AttemptSave, Event, Room, Stage};
use crate::race::Ticket;
use crate::rating::{RatingChange, Unrated};
use crate::wire::{HoldReason, PersonalBest, RaceResult, Standing};
use crate::{Board, ChallengeId, DealSource, Millis, Moves, Picture, PlayerId, RaceId};

/// How long anything waits for the store.
pub const STORE_PATIENCE_MS: Millis = 2000;

const MAX_MOVES_RESAVED: usize = 20_000;

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Save {
    pub ticket: u64,
    /// What [`Room::restore`] takes.
    pub state: String,
    /// Two who are about to race for rating, whose daily limit the receipt should check.
    pub pair: Option<[PlayerId; 2]>,
    /// To be kept for good, in the same transaction as the state.
    pub race: Option<EndedRace>,
    #[doc(hidden)]
    pub attempt: Option<AttemptSave>,
}

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct EndedRace {
    pub id: RaceId,
    /// The challenge whose board it was raced on.
    #[doc(hidden)]
    pub challenge: Option<ChallengeId>,
    /// What its room was opened for, as given to [`Room::for_players`] or [`Room::set_origin`].
    #[doc(hidden)]
    pub origin: Option<String>,
    pub deal: Board,
    pub picture: Picture,
    pub inspection_ms: Millis,
    #[doc(hidden)]
    pub source: DealSource,
    /// The date of go.
    pub go: Millis,
    /// None if the race is to be rated, as far as the room can tell.
    pub unrated: Option<Unrated>,
    pub interrupted: bool,
    /// Whether its room was on the live list.
    #[doc(hidden)]
    pub listed: bool,
    #[doc(hidden)]
    pub off_record: bool,
    /// Best first.
    pub runs: Vec<EndedRun>,
}

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct EndedRun {
    pub standing: Standing,
    pub moves: Moves,
    pub at: Vec<Millis>,
}

impl EndedRace {
    /// Whether its times compare with others', and so count towards bests and averages.
    pub fn is_timed(&self) -> bool {
        self.source == DealSource::Uniform && self.inspection_ms == 0 && !self.interrupted
    }
}

/// The store's word that every save up to `ticket` is durable.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Receipt {
    pub ticket: u64,
    pub pair_limit_reached: bool,
    /// Whether the attempt that a save was to spend had been spent already.
    #[doc(hidden)]
    pub attempt_refused: bool,
    /// For the last race among those saves.
    pub verdict: Option<Verdict>,
}

impl Receipt {
    pub fn new(ticket: u64) -> Self {
        Self { ticket, ..Self::default() }
    }
}

/// What a race did to ratings and bests, which only the store can say.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    pub race: RaceId,
    pub unrated: Option<Unrated>,
    /// By seat.
    pub changes: Vec<(usize, RatingChange)>,
    /// By seat. Only the verdict that comes of storing the race has them.
    #[doc(hidden)]
    pub bests: Vec<(usize, PersonalBest)>,
    /// Whether none of its solves is held, or held any longer.
    #[doc(hidden)]
    pub none_held: bool,
    /// Whether it is an attempt with the same moves as an earlier one, and so is held.
    #[doc(hidden)]
    pub is_copy: bool,
}

impl Verdict {
    pub fn new(
        race: RaceId,
        unrated: Option<Unrated>,
        changes: Vec<(usize, RatingChange)>,
    ) -> Self {
        Self { race, unrated, changes, bests: Vec::new(), none_held: false, is_copy: false }
    }

    /// Returns whether the result changed.
    fn apply_to(&self, result: &mut RaceResult) -> bool {
        if result.race != self.race {
            return false;
        }
        let before = result.clone();
        (result.saved, result.rated, result.unrated) = (true, self.unrated.is_none(), self.unrated);
        for standing in &mut result.standings {
            standing.rating =
                self.changes.iter().find(|(seat, _)| *seat == standing.seat).map(|c| c.1);
            let best = self.bests.iter().find(|(seat, _)| *seat == standing.seat).map(|b| b.1);
            standing.best =
                best.or(standing.best).filter(|_| self.unrated != Some(Unrated::Voided));
            if self.is_copy {
                standing.held = true;
                standing.held_for.get_or_insert(HoldReason::SameMoves);
            }
            standing.held &= !self.none_held;
            standing.held_for.take_if(|_| self.none_held);
        }
        before != *result
    }
}

#[derive(Debug, Default)]
pub(super) struct Ledger {
    issued: Ticket,
    saved: Ticket,
    /// The saves that something waits for, and when it will stop waiting.
    awaited: VecDeque<(Ticket, Millis)>,
    /// Tells when the state has not changed since the last save.
    state_hash: u64,
    /// Goes out with the next save.
    pub(super) pair: Option<[PlayerId; 2]>,
    pub(super) race: Option<EndedRace>,
    pub(super) attempt: Option<AttemptSave>,
}

impl Ledger {
    /// The ticket of the save that will follow the present change.
    pub(super) fn await_next(&mut self, now: Millis) -> Ticket {
        let ticket = self.issued + 1;
        if !self.is_owed() {
            self.awaited.push_back((ticket, now + STORE_PATIENCE_MS));
        }
        ticket
    }

    fn is_owed(&self) -> bool {
        self.awaited.back().is_some_and(|&(ticket, _)| ticket > self.issued)
    }

    /// Whether a ticket's save is durable, or none while it is still awaited.
    pub(super) fn answer(&self, ticket: Ticket) -> Option<bool> {
        let waiting = self.awaited.iter().any(|&(awaited, _)| awaited == ticket);
        (!waiting).then_some(ticket <= self.saved)
    }

    pub(super) fn give_up_by(&mut self, now: Millis) {
        self.awaited.retain(|&(_, deadline)| deadline > now);
    }

    pub(super) fn deadline(&self) -> Option<Millis> {
        self.awaited.front().map(|&(_, deadline)| deadline)
    }
}

impl Room {
    /// Takes the store's receipt. One that comes late still brings a result up to date, and so
    /// does one with ticket 0 and the operator's later verdict.
    pub fn saved(&mut self, now: Millis, receipt: &Receipt) {
        self.advance(now);
        self.ledger.saved = self.ledger.saved.max(receipt.ticket);
        self.ledger.awaited.retain(|&(ticket, _)| ticket > receipt.ticket);
        if receipt.pair_limit_reached && self.unrated.is_none() {
            self.unrated = Some(Unrated::PairLimit);
            self.changed = true;
        }
        if receipt.attempt_refused && matches!(self.stage, Stage::Countdown(_)) {
            self.call_off_attempt();
        }
        if let Some(verdict) = &receipt.verdict {
            if let Stage::Racing(race) = &mut self.stage
                && let Some((_, result)) = &mut race.result
            {
                verdict.apply_to(result);
            }
            self.changed |= self.result.as_mut().is_some_and(|result| verdict.apply_to(result));
        }
        self.settle();
    }

    /// Whether the finished runs are so long that the race is saved only for a new outcome.
    /// Otherwise a host toying with a switch could have megabytes written each time.
    fn is_costly_to_save(&self) -> bool {
        let Stage::Racing(race) = &self.stage else { return false };
        race.runs.iter().filter(|run| !run.is_running()).map(|run| run.moves.len()).sum::<usize>()
            > MAX_MOVES_RESAVED
    }

    /// Asks for a save if one is awaited, or if anything that is kept may have changed and did.
    pub(super) fn save_changes(&mut self) {
        let may_have_changed = std::mem::take(&mut self.unsaved);
        if !self.ledger.is_owed() && (!may_have_changed || self.is_costly_to_save()) {
            return;
        }
        let state = self.snapshot();
        let mut hasher = DefaultHasher::new();
        state.hash(&mut hasher);
        let ledger = &mut self.ledger;
        if std::mem::replace(&mut ledger.state_hash, hasher.finish()) != hasher.finish()
            || ledger.is_owed()
        {
            ledger.issued += 1;
            let save = Save {
                ticket: ledger.issued,
                state,
                pair: ledger.pair.take(),
                race: ledger.race.take(),
                attempt: ledger.attempt.take(),
            };
            self.events.push_back(Event::Save(Box::new(save)));
        }
    }
}
