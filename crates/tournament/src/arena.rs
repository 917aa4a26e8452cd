//! An arena: whoever is present and free is paired, until the time is up.

use std::collections::{HashMap, HashSet};

use rand::CryptoRng;
use tilerace_core::wire::{Outcome, TournamentPhase as Phase};
use tilerace_core::{Millis, RoomCode};

use crate::bookings::Step;
use crate::entrants::Status;
use crate::matches::{DecidedBy, Kind};
use crate::{Presence, Report, Tournament};

/// How long two who are paired have to reach their seats.
pub(crate) const SEATING_MS: Millis = 5000;
/// How long two who have just met wait for anyone else.
const NEW_RIVAL_MS: Millis = 5000;
/// An arena that has had this many ends early.
const MAX_MATCHES: usize = 20_000;

/// An entrant who can be paired now.
#[derive(Clone, Copy)]
struct Waiter {
    entrant: usize,
    since: Millis,
    /// In the standings, with no two alike.
    position: usize,
    last_rival: Option<usize>,
}

impl Waiter {
    fn has_just_met(self, other: Self) -> bool {
        self.last_rival == Some(other.entrant) || other.last_rival == Some(self.entrant)
    }
}

/// The longest waiter goes first, and takes the nearest in the standings whom they have not just
/// met. Also returns those who are left over.
fn pair_with_new_rivals(mut waiting: Vec<Waiter>) -> (Vec<[Waiter; 2]>, Vec<Waiter>) {
    waiting.sort_by_key(|waiter| (waiter.since, waiter.position));
    let (mut pairs, mut left) = (Vec::new(), Vec::new());
    while !waiting.is_empty() {
        let first = waiting.remove(0);
        let rivals = waiting.iter().enumerate().filter(|(_, other)| !first.has_just_met(**other));
        match rivals.min_by_key(|(_, other)| other.position.abs_diff(first.position)) {
            Some((index, _)) => pairs.push([first, waiting.remove(index)]),
            None => left.push(first),
        }
    }
    // The last two may have just met. Trading partners with another pair spares them that.
    if let [one, other] = left[..] {
        let can_trade = |&[a, b]: &[Waiter; 2]| !a.has_just_met(one) && !b.has_just_met(other);
        if let Some(index) = pairs.iter().rposition(can_trade) {
            let [a, b] = pairs.remove(index);
            pairs.extend([[a, one], [b, other]]);
            left.clear();
        }
    }
    (pairs, left)
}

impl Tournament {
    pub(crate) fn settle_arena(
        &mut self,
        ends_at: Millis,
        reports: &HashMap<RoomCode, Report>,
        rng: &mut impl CryptoRng,
    ) {
        // A pause stops the clock.
        let is_over = ends_at <= self.head.paused_at.unwrap_or(self.now)
            || self.head.is_cut_short
            || self.matches.len() >= MAX_MATCHES;
        for number in self.undecided() {
            self.settle_arena_match(number, is_over, reports);
        }
        if is_over && self.undecided().is_empty() {
            self.end(Phase::Over);
        } else if !is_over && self.head.paused_at.is_none() {
            self.pair_the_free(rng);
        }
    }

    fn settle_arena_match(
        &mut self,
        number: usize,
        is_over: bool,
        reports: &HashMap<RoomCode, Report>,
    ) {
        let one = &self.matches[&number];
        let entrants = || one.entrants.iter().map(|&index| &self.entrants[index]);
        match self.step_of(number) {
            Some(Step::Racing) => return,
            Some(Step::Starting) if !self.head.is_cut_short => return,
            _ => {}
        }
        let is_late = one.seated_by.is_some_and(|by| by <= self.now);
        let cannot_come = entrants().any(|one| !one.is_active() || one.presence == Presence::Busy);
        match self.seated_for(number, reports) {
            _ if is_over || cannot_come => self.drop_match(number),
            Some(seated) if seated.len() == 2 => self.set_step(number, Step::Starting),
            // The other keeps their turn, and is paired again at once.
            _ if entrants().any(|entrant| !entrant.is_present()) => self.drop_match(number),
            Some(seated) if is_late => {
                let missed = one.entrants.iter().copied().filter(|index| !seated.contains(index));
                missed.collect::<Vec<_>>().into_iter().for_each(|index| self.pause_entrant(index));
                self.drop_match(number);
            }
            _ => {}
        }
    }

    /// Whoever went away from the race, or sat through it without a move, is paused.
    pub(crate) fn end_arena_match(&mut self, number: usize, winner: Option<usize>, by: DecidedBy) {
        self.decide(number, winner, by);
        let one = self.matches[&number].clone();
        for &index in &one.entrants {
            self.entrants[index].free_at = self.now + self.head.settings.break_ms;
        }
        for (index, finish) in one.races.iter().flat_map(|race| &race.runs) {
            let sat_still = finish.outcome == Outcome::Timeout && finish.move_count == 0;
            if sat_still || finish.outcome == Outcome::Abandoned {
                self.pause_entrant(*index);
            }
        }
    }

    fn pause_entrant(&mut self, index: usize) {
        let entrant = &mut self.entrants[index];
        // A bot could not come back.
        if entrant.is_active() && entrant.player.as_ref().is_some_and(|player| !player.is_house()) {
            entrant.status = Status::Paused;
        }
    }

    fn pair_the_free(&mut self, rng: &mut impl CryptoRng) {
        let undecided = self.matches.values().filter(|one| one.verdict.is_none());
        let engaged: HashSet<usize> = undecided.flat_map(|one| one.entrants.clone()).collect();
        // The soonest that each entrant who is there could be paired.
        let free_at = |index: usize| match &self.entrants[index] {
            entrant if !entrant.is_free() => None,
            _ if engaged.contains(&index) => Some(self.now + self.head.settings.break_ms + 1),
            entrant => Some(entrant.free_at),
        };
        let is_waiting = |&index: &usize| free_at(index).is_some_and(|at| at <= self.now);
        if (0..self.entrants.len()).filter(is_waiting).nth(1).is_none() {
            return;
        }
        // Each entrant's latest rival, and the round of that match.
        let mut latest = HashMap::new();
        for one in self.matches.values() {
            latest.extend(
                one.entrants.iter().map(|&index| (index, (one.rival_of(index), one.round))),
            );
        }
        let latest = |index| latest.get(&index).copied().unwrap_or_default();
        let ranked = self.standings().into_iter().map(|row| row.entrant).enumerate();
        let waiting =
            ranked.filter(|(_, entrant)| is_waiting(entrant)).map(|(position, entrant)| {
                let (since, last_rival) = (self.entrants[entrant].free_at, latest(entrant).0);
                Waiter { entrant, since, position, last_rival }
            });
        let (mut pairs, left) = pair_with_new_rivals(waiting.collect());
        if let [one, other, ..] = left[..] {
            let give_up_at = one.since.max(other.since) + NEW_RIVAL_MS;
            let is_coming = |at| self.now < at && at <= give_up_at;
            if !(0..self.entrants.len()).filter_map(free_at).any(is_coming) {
                pairs.push([one, other]);
            }
        }
        for pair in pairs.into_iter().map(|pair| pair.map(|waiter| waiter.entrant)) {
            let round = 1 + latest(pair[0]).1.max(latest(pair[1]).1);
            let number = self.add_match(round, Kind::Arena, pair.into());
            self.book(number, rng);
        }
    }
}
