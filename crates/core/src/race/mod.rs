//! One deal, raced to a result. The room decides who races, and when.

mod deal_source;
mod fair_play;
mod interruption;
mod run;
mod standings;

pub use deal_source::DealSource;
pub use fair_play::same_moves_are_suspect;
pub(crate) use interruption::put_off;
pub use run::earliest_for_move;
pub(crate) use run::{Run, pace_bound};
pub use standings::finishing_order;

use crate::rating::Unrated;
use crate::wire::{Finished, MoveBatch, Moved, Outcome, RaceResult, Refusal, Standing};
use crate::{Board, Millis, Player, RaceId, refusal};
use run::MAX_CREDIT_MS;

/// A room numbers its saves from 1. Each holds all that the earlier ones did, races aside.
pub(crate) type Ticket = u64;

pub(crate) const TIME_LIMIT_MS: Millis = 60 * 60 * 1000;

/// How long the others may go on after the first finish.
#[derive(Debug, Clone, Copy)]
pub(crate) enum FinishWindow {
    Fixed(Millis),
    /// This long or the winner's time, whichever is longer.
    AtLeast(Millis),
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Terms {
    pub(crate) go: Millis,
    pub(crate) limit_ms: Millis,
    pub(crate) window: FinishWindow,
    /// Whether a racer whose rivals have all quit has won.
    pub(crate) has_walkovers: bool,
    pub(crate) grace_ms: Millis,
    pub(crate) source: DealSource,
}

#[derive(Debug)]
pub(crate) struct Race {
    pub(crate) id: RaceId,
    pub(crate) round: u64,
    pub(crate) deal: Board,
    pub(crate) terms: Terms,
    pub(crate) runs: Vec<Run>,
    /// The time limit, until a finish window brings it forward.
    ends_at: Millis,
    /// The seat that is first for certain, because all the others quit.
    pub(crate) walkover: Option<usize>,
    /// Whether the server restarted or stalled during it.
    pub(crate) interrupted: bool,
    /// Whether the host ended it.
    pub(crate) stopped: bool,
    /// After an outage, the last moment until which anyone is waited for.
    catch_up_limit: Millis,
    /// Waits here for its save.
    pub(crate) result: Option<(Ticket, RaceResult)>,
}

impl Race {
    pub(crate) fn new(
        id: RaceId,
        round: u64,
        deal: Board,
        terms: Terms,
        racers: impl IntoIterator<Item = (usize, Player)>,
    ) -> Self {
        let runs = racers.into_iter().map(|(seat, player)| Run::new(seat, player, &deal)).collect();
        Self {
            id,
            round,
            deal,
            terms,
            runs,
            ends_at: terms.go + terms.limit_ms,
            walkover: None,
            interrupted: false,
            stopped: false,
            catch_up_limit: 0,
            result: None,
        }
    }

    pub(crate) fn run(&self, seat: usize) -> Option<&Run> {
        self.runs.iter().find(|run| run.seat == seat)
    }

    pub(crate) fn run_mut(&mut self, seat: usize) -> Option<&mut Run> {
        self.runs.iter_mut().find(|run| run.seat == seat)
    }

    /// Returns the moves that were new, if any.
    pub(crate) fn play(
        &mut self,
        now: Millis,
        seat: usize,
        batch: &MoveBatch,
        round_trip_ms: Millis,
    ) -> Result<Option<Moved>, Refusal> {
        let (round, go) = (self.round, self.terms.go);
        let Some(run) = self.run_mut(seat) else {
            return Err(refusal!(NotRacing, "sitting_out", "You are sitting this race out."));
        };
        if !run.is_running() {
            return Ok(None);
        }
        let Some(arrival) = now.checked_sub(go) else {
            return Err(refusal!(NotRacing, "inspecting", "The inspection is not over yet."));
        };
        let seq = run.moves.len();
        run.play(batch, arrival, round_trip_ms)?;
        let moved = (run.moves.len() > seq).then(|| Moved {
            round,
            seat,
            seq,
            moves: run.moves[seq..].into(),
            at: run.at[seq..].to_vec(),
        });
        if run.time_ms.is_some() && self.interrupted {
            self.time_by_own_clock(seat);
        }
        if let Some(time_ms) = self.run(seat).and_then(|run| run.time_ms) {
            self.judge(seat, time_ms);
            self.open_window(if self.interrupted { now } else { go + time_ms }, time_ms);
        }
        Ok(moved)
    }

    fn judge(&mut self, seat: usize, time_ms: Millis) {
        let uniform = self.terms.source == DealSource::Uniform;
        let held =
            self.run(seat).is_some_and(|run| fair_play::is_held(&self.runs, run, time_ms, uniform));
        self.run_mut(seat).into_iter().for_each(|run| run.held = held);
    }

    pub(crate) fn resign(&mut self, seat: usize) {
        self.end_runs(Outcome::Resigned, |run| run.seat == seat);
    }

    /// As [`Race::time_out`], by a host who may be in the race.
    pub(crate) fn stop(&mut self) {
        self.stopped |= self.runs.iter().any(Run::is_running);
        self.time_out();
    }

    /// Times out everyone who is still racing, with no wait for anyone to catch up.
    pub(crate) fn time_out(&mut self) {
        self.end_runs(Outcome::Timeout, |_| true);
    }

    /// When those who are still racing time out.
    pub(crate) fn time_is_up_at(&self) -> Millis {
        self.ends_at.max(self.caught_up_at())
    }

    /// Why this race is unrated, given the room's own reason if it has one.
    pub(crate) fn unrated(&self, room: Option<Unrated>) -> Option<Unrated> {
        room.or(self.interrupted.then_some(Unrated::Interrupted))
    }

    /// Applies what the passing of time decides, and returns whether a walkover began.
    pub(crate) fn settle(&mut self, now: Millis) -> bool {
        let grace_ms = self.terms.grace_ms;
        let gone = |run: &Run| run.lost_at.is_some_and(|lost_at| now >= lost_at + grace_ms);
        self.end_runs(Outcome::Abandoned, gone);
        let time_is_up = now >= self.time_is_up_at();
        self.end_runs(Outcome::Timeout, |_| time_is_up);
        self.confirm_solves(now);
        self.grant_walkover(now)
    }

    fn end_runs(&mut self, outcome: Outcome, ends: impl Fn(&Run) -> bool) {
        for run in self.runs.iter_mut().filter(|run| run.is_running() && ends(run)) {
            let certain = self.walkover == Some(run.seat);
            run.outcome = Some(if certain { Outcome::Walkover } else { outcome });
        }
    }

    fn grant_walkover(&mut self, now: Millis) -> bool {
        let mut remaining = self.runs.iter().filter(|r| !r.outcome.is_some_and(Outcome::is_quit));
        match (self.walkover, remaining.next(), remaining.next()) {
            _ if self.runs.len() == 1 || !self.terms.has_walkovers => false,
            (None, Some(last), None) if last.is_running() && last.lost_at.is_none() => {
                self.walkover = Some(last.seat);
                self.open_window(now.max(self.terms.go), 0);
                true
            }
            _ => false,
        }
    }

    fn open_window(&mut self, from: Millis, winner_ms: Millis) {
        let window_ms = match self.terms.window {
            FinishWindow::Fixed(window_ms) => window_ms,
            FinishWindow::AtLeast(window_ms) => window_ms.max(winner_ms),
        };
        self.ends_at = self.ends_at.min(from + window_ms);
    }

    /// The fastest solve that has not been announced, if its save is answered, and when no credit
    /// can beat it any more.
    fn next_to_announce(&self) -> Option<(usize, Millis)> {
        let waiting = self.runs.iter().enumerate().filter(|(_, run)| run.place.is_none());
        let (time_ms, index) = waiting.filter_map(|(i, run)| Some((run.time_ms?, i))).min()?;
        let run = &self.runs[index];
        (run.saved.is_some() && !run.unconfirmed).then(|| (index, self.beyond_credit_at(time_ms)))
    }

    /// When no latency credit can bring another solve under this time any more.
    fn beyond_credit_at(&self, time_ms: Millis) -> Millis {
        let contested = self.runs.iter().any(Run::is_running);
        if contested { self.terms.go + time_ms + MAX_CREDIT_MS } else { 0 }
    }

    /// Gives the next solve its place, if that is certain by now.
    pub(crate) fn announce(&mut self, now: Millis) -> Option<Finished> {
        let (index, _) = self.next_to_announce().filter(|&(_, certain_at)| now >= certain_at)?;
        let place = standings::place(&self.runs, &self.runs[index]);
        let run = &mut self.runs[index];
        run.place = Some(place);
        Some(Finished {
            round: self.round,
            seat: run.seat,
            place,
            time_ms: run.time_ms?,
            move_count: run.moves.len(),
            saved: run.saved?,
        })
    }

    /// None until everyone has an outcome.
    pub(crate) fn standings(&self) -> Option<Vec<Standing>> {
        (!self.runs.iter().any(Run::is_running))
            .then(|| standings::standings(&self.runs, self.stopped))
    }

    pub(crate) fn give_places(&mut self, standings: &[Standing]) {
        for standing in standings {
            if let Some(run) = self.run_mut(standing.seat) {
                run.place = Some(standing.place);
            }
        }
    }

    pub(crate) fn deadline(&self) -> Option<Millis> {
        let running = self.runs.iter().filter(|run| run.is_running());
        let graces = running.filter_map(|run| Some(run.lost_at? + self.terms.grace_ms));
        let announcement = self.next_to_announce().map(|(_, certain_at)| certain_at);
        let end = self.runs.iter().any(Run::is_running).then(|| self.time_is_up_at());
        let confirmations = self.runs.iter().filter_map(|run| self.confirms_at(run));
        graces.chain(confirmations).chain(announcement).chain(end).min()
    }
}
