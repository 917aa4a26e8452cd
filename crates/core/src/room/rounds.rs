//! The way from one race to the next: ready, countdown, deal, moves, result.

use std::mem;

use super::seating::Presence;
use super::{Event, Room, Stage, Unseating};
use crate::race::{FinishWindow, Race, Run, Terms, pace_bound};
use crate::wire::{ErrorCode, MoveBatch, Outcome, RaceResult, Refusal, ServerMessage};
use crate::{Millis, PlayerId, RaceId};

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
        matches!(self.stage, Stage::Countdown { .. } | Stage::Racing(_))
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

    pub(super) fn set_ready(&mut self, number: usize, ready: bool, round: Option<u64>) {
        if self.is_under_way() || round.is_some_and(|round| round != self.round) {
            return;
        }
        if let Some(seat) = self.seats.get_mut(&number).filter(|seat| seat.is_connected()) {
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
            Stage::Waiting if self.previous.is_some_and(|ended| ended.round == batch.round) => {
                Ok(())
            }
            Stage::Racing(race) | Stage::Over(race) if batch.round == race.round => {
                if let Some(moved) = race.play(self.now, seat, batch, round_trip_ms)? {
                    self.events.push_back(Event::Moved(moved));
                    // The racer has used up the moves.
                    self.changed |=
                        race.run(seat).and_then(|r| r.outcome) == Some(Outcome::Timeout);
                }
                Ok(())
            }
            _ => Err(ErrorCode::NotRacing.because(format!("Round {} has not begun.", batch.round))),
        }
    }

    pub(super) fn resign(&mut self, seat: usize, round: Option<u64>) {
        if let Stage::Racing(race) = &mut self.stage
            && round.is_none_or(|round| round == race.round)
        {
            self.changed |= race.resign(seat);
        }
    }

    pub(super) fn settle_countdown(&mut self) {
        let all_ready = || self.seats.len() >= 2 && self.seats.values().all(|seat| seat.ready);
        if !self.is_under_way() && all_ready() {
            self.publish();
            self.start_countdown();
        }
        let Stage::Countdown { deal_at, .. } = self.stage else { return };
        if self.entrants().count() < 2 {
            self.cancel_countdown();
        } else if self.now >= deal_at {
            self.deal();
        }
    }

    fn entrants(&self) -> impl Iterator<Item = usize> {
        self.seats.iter().filter(|(_, s)| s.entered && s.is_connected()).map(|(&seat, _)| seat)
    }

    /// Starts a countdown for those who are ready.
    pub(super) fn start_countdown(&mut self) {
        if self.series_over {
            self.reset_score();
        }
        for seat in self.seats.values_mut() {
            seat.entered = mem::take(&mut seat.ready);
        }
        let deal = self.given_board.clone();
        let deal =
            deal.unwrap_or_else(|| self.settings.shuffle.deal(self.settings.size, &mut self.rng));
        self.round += 1;
        self.clear_race(Stage::Countdown { deal, deal_at: self.now + self.timing.countdown_ms });
        self.announce(ServerMessage::Countdown { round: self.round, ms: self.timing.countdown_ms });
    }

    /// Takes the last race off the seats.
    pub(super) fn clear_race(&mut self, next: Stage) {
        self.previous = self.race().map(Start::of).or(self.previous);
        self.stage = next;
    }

    fn cancel_countdown(&mut self) {
        self.stage = Stage::Waiting;
        self.changed = true;
        for seat in self.seats.values_mut() {
            seat.ready = mem::take(&mut seat.entered) && seat.is_connected();
        }
        while self.pair.is_some()
            && let Some((&number, seat)) = self.seats.first_key_value()
        {
            let requeue = Unseating::Requeue(self.settings.size);
            self.unseat(number, if seat.is_connected() { requeue } else { Unseating::Gone });
        }
    }

    fn deal(&mut self) {
        let Stage::Countdown { deal, .. } = &self.stage else { return };
        let (board, go_in_ms) = (deal.clone(), self.settings.inspection_ms);
        let window = if self.pair.is_some() { FinishWindow::AtLeast } else { FinishWindow::Fixed };
        let terms = Terms {
            go: self.now + go_in_ms,
            window: window(self.settings.finish_window_ms),
            grace_ms: self.timing.grace_ms,
        };
        let id = RaceId::random(&mut self.rng);
        let racers = self.entrants().map(|seat| (seat, self.seats[&seat].player.clone()));
        let race = Race::new(id, self.round, board.clone(), terms, racers);
        // `deal` alone does not tell who sits this one out.
        self.changed |= race.runs.len() < self.seats.len();
        self.given_board = None;
        self.stage = Stage::Racing(race);
        self.announce(ServerMessage::Deal { round: self.round, board, go_in_ms });
    }

    pub(super) fn settle_race(&mut self) {
        let Stage::Racing(race) = &mut self.stage else { return };
        self.changed |= race.settle(self.now);
        while let Some(finished) = race.announce(self.now) {
            self.events.push_back(Event::Announce(ServerMessage::Finished(finished)));
            // Only a view tells when the finish window ends.
            self.changed = true;
        }
        let Some(standings) = race.conclude() else { return };
        let result =
            RaceResult { round: race.round, race: race.id, rated: false, saved: false, standings };
        self.end_race(result);
    }

    fn end_race(&mut self, result: RaceResult) {
        for winner in result.standings.iter().filter(|standing| standing.place == 1) {
            if let Some(seat) = self.seats.get_mut(&winner.seat) {
                seat.wins += 1;
            }
        }
        self.series_over = self.series_winner().is_some();
        self.seats.retain(|_, seat| seat.presence != Presence::Departed);
        if let Stage::Racing(race) = mem::replace(&mut self.stage, Stage::Waiting) {
            self.stage = Stage::Over(race);
        }
        self.announce(ServerMessage::Result(result.clone()));
        self.result = Some(result);
        self.changed = true;
    }

    /// The seat that has won enough, and more than any other.
    pub(super) fn series_winner(&self) -> Option<usize> {
        let (&number, best) = self.seats.iter().max_by_key(|(_, seat)| seat.wins)?;
        let alone = self.seats.values().filter(|seat| seat.wins == best.wins).count() == 1;
        let first_to = self.settings.first_to;
        (first_to > 1 && best.wins >= first_to && alone).then_some(number)
    }
}
