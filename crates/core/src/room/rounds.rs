//! The way from one race to the next: ready, countdown, deal, moves, result.

use std::mem;

use super::seating::{ORGANISER, Presence, Seat};
use super::{Event, Room, RoomKind, Stage, Unseating};
use crate::race::{Race, Run, TIME_LIMIT_MS, Terms, Ticket, pace_bound};
use crate::rating::Unrated;
use crate::wire::{MoveBatch, Refusal, ServerMessage};
use crate::{Board, DealSource, Millis, PlayerId, RaceId, Size, refusal};

/// The race that a countdown leads to.
#[derive(Debug)]
pub(super) struct Upcoming {
    pub(super) id: RaceId,
    pub(super) deal: Board,
    pub(super) source: DealSource,
    pub(super) deal_at: Millis,
    /// Set when the countdown has run out. Only from then on is the race part of the stored state,
    /// so a crash in the countdown leaves no race behind.
    pub(super) is_due: bool,
    /// The save that must be answered before the deal is sent, or 0 for none.
    pub(super) ticket: Ticket,
}

/// What is remembered of a race once the next has begun.
#[derive(Debug, Clone, Copy)]
pub(super) struct Start {
    race: RaceId,
    round: u64,
    go: Millis,
}

impl Start {
    fn of(race: &Race) -> Self {
        Self { race: race.id, round: race.round, go: race.terms.go }
    }
}

impl Room {
    /// Whether a countdown or a race is running.
    pub fn is_under_way(&self) -> bool {
        matches!(self.stage, Stage::Countdown(_) | Stage::Racing(_))
    }

    /// Whether this is a restored race that nobody has come back to.
    pub fn is_asleep(&self) -> bool {
        self.asleep_until.is_some()
    }

    /// Whether a player has been dealt and has no outcome yet.
    pub fn is_racing(&self, player: PlayerId) -> bool {
        let Stage::Racing(race) = &self.stage else { return false };
        self.seat_of(player).and_then(|seat| race.run(seat)).is_some_and(Run::is_running)
    }

    /// A round's race, and how many `move` messages for it an honest racer can have sent by now:
    /// one for each move that the pace bound allows. None for any round but this one and the last.
    pub fn move_allowance(&self, round: u64) -> Option<(RaceId, u64)> {
        let current = self.race().map(Start::of);
        let start = current.into_iter().chain(self.previous).find(|start| start.round == round)?;
        Some((start.race, pace_bound(self.now.saturating_sub(start.go))))
    }

    /// The race that is running, or that has just ended.
    pub(super) fn race(&self) -> Option<&Race> {
        match &self.stage {
            Stage::Racing(race) | Stage::Over(race) => Some(race),
            _ => None,
        }
    }

    /// Whether a `ready` that names this round, or none, is in turn.
    pub fn takes_ready(&self, round: Option<u64>) -> bool {
        let is_in_turn = !self.is_under_way() && round.is_none_or(|round| round == self.round);
        let has_had_its_race = self.attempt().is_some() && self.result.is_some();
        is_in_turn && self.fixture.is_none() && !has_had_its_race
    }

    /// Whether this is a quick match of this size that has not been dealt yet.
    pub fn is_fresh_match(&self, size: Size) -> bool {
        let counting_down = matches!(self.stage, Stage::Countdown(_));
        self.kind == RoomKind::Quick
            && self.round == 1
            && counting_down
            && self.settings.size == size
    }

    /// From now on no countdown starts by itself.
    pub fn start_no_more(&mut self) {
        self.starts_races = false;
    }

    pub(super) fn set_ready(&mut self, number: usize, ready: bool, round: Option<u64>) {
        if !self.takes_ready(round) {
            return;
        }
        let seat = self.seats.get_mut(&number);
        if let Some(seat) = seat.filter(|seat| seat.is_connected() && number != ORGANISER) {
            self.changed |= mem::replace(&mut seat.ready, ready) != ready;
        }
    }

    pub(super) fn play(
        &mut self,
        seat: usize,
        batch: &MoveBatch,
        round_trip_ms: Millis,
    ) -> Result<(), Refusal> {
        match &mut self.stage {
            _ if batch.round < self.round => Ok(()),
            Stage::Waiting
                if self.result.as_ref().is_some_and(|ended| ended.round == batch.round) =>
            {
                Ok(())
            }
            Stage::Racing(race) | Stage::Over(race) if batch.round == race.round => {
                if let Some(moved) = race.play(self.now, seat, batch, round_trip_ms)? {
                    self.events.push_back(Event::Moved(moved));
                }
                Ok(())
            }
            _ => Err(refusal!(
                NotRacing,
                "future_round",
                "Round {round} has not begun.",
                round = batch.round
            )),
        }
    }

    /// Whether a seat's moves have left nothing to settle, as all but a racer's last do.
    pub(super) fn is_left_as_it_was(&self, seat: usize) -> bool {
        let Stage::Racing(race) = &self.stage else { return false };
        let has_other_news = self.changed || self.unsaved || self.is_asleep() || race.interrupted;
        !has_other_news && race.run(seat).is_some_and(Run::is_running)
    }

    pub(super) fn resign(&mut self, seat: usize, round: Option<u64>) {
        if let Stage::Racing(race) = &mut self.stage
            && round.is_none_or(|round| round == race.round)
        {
            race.resign(seat);
        }
    }

    /// Whether enough racers are present, and all of them are ready.
    fn is_ready_to_start(&self) -> bool {
        let awaited = self.invited.as_ref().map_or(self.kind.fewest_racers(), Vec::len);
        let present = || self.racers().map(|(_, seat)| seat).filter(|seat| !seat.away);
        // Built-in bots are always ready, so alone they would race without a pause. Only in a pause
        // can the host change anything, or a newcomer sit down.
        let only_bots = self.host.is_some() && present().all(|seat| seat.player.is_house());
        // A host who races holds the start by not being ready. One who does not gives the start.
        let waits_for_host = only_bots || self.acting_host() == Some(ORGANISER);
        present().count() >= awaited && present().all(|seat| seat.ready) && !waits_for_host
    }

    pub(super) fn settle_countdown(&mut self) {
        let may_start = self.starts_races && !self.is_called_off && self.takes_ready(None);
        if may_start && self.is_ready_to_start() {
            self.publish();
            self.start_countdown();
        }
        let (entrants, is_attempt) = (self.entrants().count(), self.attempt().is_some());
        let Stage::Countdown(next) = &mut self.stage else { return };
        let too_few = match &self.fixture {
            // Its seats can be taken until the deal.
            Some(fixture) => entrants < fixture.fewest_racers() && self.now >= next.deal_at,
            None => entrants < self.kind.fewest_racers(),
        };
        match self.ledger.answer(next.ticket) {
            _ if too_few => self.cancel_countdown(),
            _ if self.now < next.deal_at => {}
            None => {}
            Some(true) if !next.is_due => {
                (next.is_due, next.deal_at) = (true, self.now);
                next.ticket = self.ledger.await_next(self.now);
                self.spend_attempt();
            }
            // Only the store can tell that this is the player's first.
            Some(false) if is_attempt => self.call_off_attempt(),
            // A store that did not answer the countdown's save is not waited for a second time.
            Some(_) => {
                self.unsaved |= !next.is_due;
                self.deal();
            }
        }
    }

    fn entrants(&self) -> impl Iterator<Item = usize> {
        self.seats.iter().filter(|(_, seat)| self.would_deal(seat)).map(|(&seat, _)| seat)
    }

    /// A tournament's race cannot be had again, so there a lost racer is dealt too.
    pub(super) fn would_deal(&self, seat: &Seat) -> bool {
        self.fixture.is_some() || seat.entered && seat.is_connected()
    }

    /// Starts a countdown for those who are ready.
    pub(super) fn start_countdown(&mut self) {
        if self.series_over {
            self.reset_score();
        }
        for seat in self.seats.values_mut() {
            seat.entered = mem::take(&mut seat.ready);
        }
        let shuffle = self.settings.shuffle;
        let (deal, source) = match self.given_board.clone() {
            // A tournament deals one board for all the heats of a round.
            Some(board) if self.fixture.is_some() => (board, DealSource::of(shuffle)),
            Some(board) => (board, DealSource::Given),
            None => (shuffle.deal(self.settings.size, &mut self.rng), DealSource::of(shuffle)),
        };
        self.round += 1;
        // The limit is by the day, so the store is asked afresh for each race.
        self.changed |= self.unrated.take_if(|why| *why == Unrated::PairLimit).is_some();
        let rated = self.invited.as_deref().filter(|_| self.unrated.is_none());
        self.ledger.pair = rated.and_then(|pair| pair.try_into().ok());
        let next = Upcoming {
            id: self.fixture.as_ref().map_or_else(|| RaceId::random(&mut self.rng), |own| own.race),
            deal,
            source,
            deal_at: self.now + self.timing.countdown_ms,
            is_due: false,
            // The receipt for a quick match says whether its pair may still race for rating.
            ticket: if self.kind.is_ratable() { self.ledger.await_next(self.now) } else { 0 },
        };
        self.clear_race(Stage::Countdown(next));
        self.announce(ServerMessage::Countdown { round: self.round, ms: self.timing.countdown_ms });
    }

    /// Takes the last race off the seats.
    pub(super) fn clear_race(&mut self, next: Stage) {
        self.previous = self.race().map(Start::of).or(self.previous);
        self.stage = next;
    }

    pub(super) fn cancel_countdown(&mut self) {
        self.give_back_attempt();
        self.stage = Stage::Waiting;
        self.changed = true;
        for seat in self.seats.values_mut() {
            seat.ready = mem::take(&mut seat.entered) && seat.is_connected();
        }
        while self.kind.requeues()
            && let Some((&number, seat)) = self.seats.first_key_value()
        {
            let requeue = Unseating::Requeue(self.settings.size);
            self.unseat(number, if seat.is_connected() { requeue } else { Unseating::Gone });
        }
    }

    pub(super) fn terms(&self, go: Millis, source: DealSource) -> Terms {
        let of = self.fixture.as_ref().map(|fixture| &fixture.of);
        Terms {
            go,
            limit_ms: of.map_or(TIME_LIMIT_MS, |of| of.round_limit_ms),
            has_walkovers: of.is_none_or(|of| !of.heat),
            window: self.kind.finish_window(self.settings.finish_window_ms),
            grace_ms: self.timing.grace_ms,
            source,
        }
    }

    fn deal(&mut self) {
        let Stage::Countdown(next) = &self.stage else { return };
        let (board, go_in_ms) = (next.deal.clone(), self.settings.inspection_ms);
        let terms = self.terms(self.now + go_in_ms, next.source);
        let racers = self.entrants().map(|seat| (seat, self.seats[&seat].player.clone()));
        let mut race = Race::new(next.id, self.round, board.clone(), terms, racers);
        for (&number, seat) in &self.seats {
            if let (Presence::LostAt(lost_at), Some(_)) = (seat.presence, race.run(number)) {
                race.set_lost(self.now, number, Some(lost_at));
                self.changed = true;
            }
        }
        // `deal` alone does not tell who sits this one out.
        self.changed |= race.runs.len() < self.seats.len();
        self.given_board.take_if(|_| !self.keeps_board);
        self.stage = Stage::Racing(Box::new(race));
        self.announce(ServerMessage::Deal { round: self.round, board, go_in_ms });
    }
}
