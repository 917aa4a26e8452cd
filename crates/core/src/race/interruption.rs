//! A race during which the server restarted or stalled.
//!
//! The racers played on meanwhile, so the order in which their moves arrive says nothing. Solves
//! take their times from the racers' own clocks, and stay *unconfirmed* until everyone who is still
//! racing has had the chance to catch up: to reconnect and send what they played.

use std::ops::Range;

use super::run::{MAX_CREDIT_MS, earliest_for_move};
use super::{Race, Run};
use crate::Millis;
use crate::wire::Outcome;

/// How long a racer who is connected gets to send the moves that an outage held up.
const CATCH_UP_MS: Millis = 2000;

/// Moves the start of a wait on by the time lost to a stall, but not past the stall's end.
pub(crate) fn put_off(start: Millis, lost_ms: Millis, stall_end: Millis) -> Millis {
    stall_end.min(start + lost_ms).max(start)
}

impl Race {
    /// After a restart, the grace and the finish window start again. Built-in bots do not come
    /// back, so nobody waits for them.
    pub(crate) fn resume(&mut self, now: Millis, lost_at: Millis) {
        self.end_runs(Outcome::Abandoned, |run| run.player.is_house());
        self.runs.iter_mut().for_each(|run| run.lost_at = Some(lost_at));
        let winner_ms = self.runs.iter().filter_map(|run| run.time_ms).min();
        if let Some(winner_ms) = winner_ms.or(self.walkover.map(|_| 0)) {
            self.open_window(now, winner_ms);
        }
        self.begin_catching_up(lost_at);
    }

    /// After a stall, the grace and the finish window go on from where they stood. `lost_ms` is
    /// the part of it that has not been made up for yet. Returns whether to show the race afresh.
    pub(crate) fn ride_out(&mut self, stall: &Range<Millis>, lost_ms: Millis) -> bool {
        if !self.runs.iter().any(Run::is_running) {
            return false;
        }
        let shown = |race: &Self| {
            let places = race.runs.iter().filter(|run| run.place.is_some()).count();
            (race.interrupted, places, race.time_is_up_at() / 1000)
        };
        let before = shown(self);
        self.interrupted = true;
        self.ends_at += lost_ms;
        for lost_at in self.runs.iter_mut().filter_map(|run| run.lost_at.as_mut()) {
            *lost_at = put_off(*lost_at, lost_ms, stall.end);
        }
        self.reopen_solves_since(stall.start);
        self.begin_catching_up(stall.end);
        before != shown(self)
    }

    /// A stall is noticed late, and until then one racer's moves may have come through while
    /// another's did not.
    fn reopen_solves_since(&mut self, moment: Millis) {
        let go = self.terms.go;
        let is_in_doubt = |run: &Run| {
            !run.unconfirmed && run.time_ms.is_some_and(|ms| go + ms + MAX_CREDIT_MS > moment)
        };
        let in_doubt = self.runs.iter().filter(|run| is_in_doubt(run)).map(|run| run.seat);
        let seats: Vec<usize> = in_doubt.collect();
        for run in self.runs.iter_mut().filter(|run| seats.contains(&run.seat)) {
            (run.unconfirmed, run.place) = (true, None);
        }
        seats.into_iter().for_each(|seat| self.time_by_own_clock(seat));
    }

    /// Takes the time of a racer's solving move for their solve. It cannot be less than the pace
    /// bound allows, nor overtake a solve that is confirmed.
    pub(super) fn time_by_own_clock(&mut self, seat: usize) {
        let confirmed = self.runs.iter().filter(|run| run.seat != seat && !run.unconfirmed);
        let slowest_confirmed = confirmed.filter_map(|run| run.time_ms).max().unwrap_or(0);
        let Some(run) = self.run_mut(seat) else { return };
        let own_ms = run.at.last().copied().unwrap_or(0);
        let least_ms = earliest_for_move(run.moves.len() as u64).max(slowest_confirmed + 1);
        (run.time_ms, run.unconfirmed) = (Some(own_ms.max(least_ms)), true);
    }

    fn begin_catching_up(&mut self, outage_ended_at: Millis) {
        self.catch_up_limit = outage_ended_at + self.terms.grace_ms + CATCH_UP_MS;
        for run in &mut self.runs {
            run.catch_up_from(outage_ended_at, self.catch_up_limit);
        }
    }

    /// Notes that a racer's connection has gone, or with `None` that it is back.
    pub(crate) fn set_lost(&mut self, now: Millis, seat: usize, lost_at: Option<Millis>) {
        let limit = self.catch_up_limit;
        let Some(run) = self.run_mut(seat) else { return };
        run.lost_at = lost_at;
        if run.caught_up_at > now {
            run.catch_up_from(now, limit);
        }
    }

    /// When everyone who is still racing will have caught up. It is 0 in a race with no outage.
    pub(super) fn caught_up_at(&self) -> Millis {
        let running = self.runs.iter().filter(|run| run.is_running());
        running.map(|run| run.caught_up_at).max().unwrap_or(0)
    }

    /// When a solve that is unconfirmed can no longer be overtaken.
    pub(super) fn confirms_at(&self, run: &Run) -> Option<Millis> {
        let time_ms = run.time_ms.filter(|_| run.unconfirmed)?;
        Some(self.beyond_credit_at(time_ms).max(self.caught_up_at()))
    }

    pub(super) fn confirm_solves(&mut self, now: Millis) {
        for index in 0..self.runs.len() {
            if self.confirms_at(&self.runs[index]).is_some_and(|due| due <= now) {
                // It is saved again before it is told, so that its place holds after a crash.
                let run = &mut self.runs[index];
                (run.unconfirmed, run.ticket, run.saved) = (false, None, None);
            }
        }
    }
}

impl Run {
    /// The limit keeps a racer who connects and drops again and again from holding the race up.
    fn catch_up_from(&mut self, now: Millis, limit: Millis) {
        self.caught_up_at =
            if self.lost_at.is_some() { limit } else { limit.min(now + CATCH_UP_MS) };
    }
}
