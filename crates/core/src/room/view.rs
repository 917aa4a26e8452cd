//! What a room shows of itself. The deal stays secret until it is dealt.

use super::seating::{ORGANISER, Seat};
use super::{Room, Stage};
use crate::race::Run;
use crate::wire::{Outcome, Phase, RoomView, SeatView};

impl Room {
    /// The room as of the last time that it was told, for a seat or with `None` for anyone else.
    pub fn view(&self, you: Option<usize>) -> RoomView {
        let view = self.seated_view(you);
        if you.is_some() { view } else { view.for_spectators() }
    }

    /// With all that the seated may see.
    pub(super) fn seated_view(&self, you: Option<usize>) -> RoomView {
        let (phase, ends_at) = match &self.stage {
            Stage::Waiting | Stage::Closed => (Phase::Waiting, None),
            Stage::Countdown(next) => (Phase::Countdown, Some(next.deal_at)),
            Stage::Racing(race) if self.now < race.terms.go => {
                (Phase::Inspection, Some(race.terms.go))
            }
            Stage::Racing(race) => (Phase::Racing, Some(race.time_is_up_at())),
            Stage::Over(_) => (Phase::Over, None),
        };
        let unrated = match &self.stage {
            Stage::Racing(race) => race.unrated(self.unrated),
            _ => self.unrated,
        };
        RoomView {
            code: self.code,
            kind: self.kind,
            tournament: self.fixture.as_ref().map(|fixture| fixture.of.clone()),
            challenge: self.attempt().map(|seal| seal.challenge),
            size: self.settings.size,
            capacity: self.settings.capacity,
            settings: self.settings.clone(),
            host: self.acting_host().filter(|&host| host != ORGANISER),
            absent_host: self.borrower.and(self.host),
            locked: self.locked,
            once_listed: self.was_listed && !self.settings.listed,
            rated: unrated.is_none(),
            unrated,
            spectators: self.crowd.count,
            you,
            phase,
            round: self.round,
            deal: self.race().map(|race| race.deal.clone()),
            elapsed_ms: self.race().and_then(|race| self.now.checked_sub(race.terms.go)),
            ends_in_ms: ends_at.map(|ends_at| ends_at.saturating_sub(self.now)),
            result: self.result.clone(),
            series_winner: self.series_winner(),
            podium: self.podium.clone(),
            seats: self.racers().map(|(number, seat)| self.seat_view(number, seat)).collect(),
            organiser: self.seats.get(&ORGANISER).map(|seat| self.seat_view(ORGANISER, seat)),
        }
    }

    /// The answer to `join`, which gives a racer their own moves back.
    pub fn view_on_joining(&self, you: usize) -> RoomView {
        let mut view = self.view(Some(you));
        if let Some(own) = view.seats.iter_mut().find(|seat| seat.seat == you) {
            let run = self.run_in(you);
            own.solution = Some(run.map(|run| run.moves.clone()).unwrap_or_default());
            own.at = Some(run.map(|run| run.at.clone()).unwrap_or_default());
        }
        view
    }

    /// The run of whoever sits in a seat now, who may not be the one who raced from it.
    fn run_in(&self, number: usize) -> Option<&Run> {
        let player = self.seats.get(&number)?.player.id;
        self.race()?.run(number).filter(|run| run.player.id == player)
    }

    fn seat_view(&self, number: usize, seat: &Seat) -> SeatView {
        let run = self.run_in(number);
        let told = run.filter(|run| {
            run.place.is_some() || run.saved.is_some() && run.outcome != Some(Outcome::Solved)
        });
        SeatView {
            seat: number,
            player: seat.player.clone(),
            ready: seat.ready,
            connected: seat.is_connected(),
            away: seat.away,
            wins: if number == ORGANISER { 0 } else { seat.wins },
            board: run.map(|run| run.board.clone()),
            move_count: run.map_or(0, |run| run.moves.len()),
            progress: run.map_or(0, |run| run.progress.thousandths()),
            outcome: told.and_then(|run| run.outcome),
            place: told.and_then(|run| run.place),
            time_ms: told.and_then(|run| run.time_ms),
            solution: None,
            at: None,
        }
    }
}
