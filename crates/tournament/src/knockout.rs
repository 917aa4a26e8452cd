//! A knockout's draw, and each of its matches from the first call to the verdict.

use std::cmp::Reverse;
use std::collections::HashMap;

use rand::CryptoRng;
use tilerace_core::{Millis, RoomCode};

use crate::bookings::Step;
use crate::entrants::Entrant;
use crate::matches::{DecidedBy, Kind};
use crate::{MAX_ENTRANTS, Report, Tournament};

pub(crate) const NO_SHOW_MS: Millis = 60_000;
/// The longest break between two races of one match.
const SERIES_BREAK_MS: Millis = 10_000;
/// Two who never move would draw for ever.
const MAX_DRAWS: usize = 5;

impl Tournament {
    /// Seeds those who are there by the qualifying heats, then by rating, then by order of entry.
    /// With fewer than two it seeds nobody.
    pub(crate) fn draw_bracket(&mut self, is_there: impl Fn(&Entrant) -> bool) {
        let mut rows = self.standings();
        rows.retain(|row| {
            self.entrants[row.entrant].is_active() && is_there(&self.entrants[row.entrant])
        });
        rows.sort_by_key(|row| {
            let Entrant { rating, order, .. } = self.entrants[row.entrant];
            (row.place, Reverse(rating), order)
        });
        rows.truncate(self.head.settings.bracket_size.unwrap_or(MAX_ENTRANTS));
        if rows.len() >= 2 {
            self.head.seeds = rows.iter().map(|row| row.entrant).collect();
        }
    }

    /// Returns false if the bracket cannot be drawn yet.
    pub(crate) fn begin_bracket_round(&mut self, round: usize) -> bool {
        if self.head.seeds.is_empty() {
            let now = self.now;
            self.draw_bracket(|entrant| entrant.is_around(now));
        }
        let (bracket, depth) = (self.bracket(), round - self.head.settings.heat_rounds() - 1);
        let Some(pairings) = bracket.rounds.get(depth) else { return false };
        let slots = pairings.iter().enumerate().map(|(slot, &two)| (Kind::Bracket { slot }, two));
        let third_place = bracket.third_place.filter(|_| pairings.len() == 1);
        for (kind, pairing) in slots.chain(third_place.map(|two| (Kind::ThirdPlace, two))) {
            if let [Some(one), Some(other)] = pairing {
                let mut entrants = vec![one, other];
                entrants.sort_by_key(|entrant| self.head.seeds.iter().position(|s| s == entrant));
                self.add_match(round, kind, entrants);
            }
        }
        true
    }

    pub(crate) fn settle_series(
        &mut self,
        number: usize,
        reports: &HashMap<RoomCode, Report>,
        rng: &mut impl CryptoRng,
    ) {
        let (one, step) = (&self.matches[&number], self.step_of(number));
        let is_under_way = step.is_some_and(Step::is_started);
        let mut staying = one.entrants.clone();
        // One who withdraws in mid-race may still finish it.
        staying.retain(|&index| match &self.entrants[index] {
            entrant if is_under_way => !entrant.is_barred(),
            entrant => entrant.is_active(),
        });
        if staying.len() < 2 {
            return self.forfeit(number, &staying);
        }
        if self.head.is_cut_short && step != Some(Step::Racing) {
            return self.decide_as_it_stands(number);
        }
        let is_late = one.seated_by.is_some_and(|by| by <= self.now);
        match self.seated_for(number, reports) {
            Some(seated) if seated.len() == 2 => self.set_step(number, Step::Starting),
            Some(seated) if is_late => self.forfeit(number, &seated),
            // A countdown has fallen through, which must not go on for ever either.
            None if step.is_none() && is_late => {
                staying.retain(|&index| self.entrants[index].is_free());
                self.forfeit(number, &staying);
            }
            None if step.is_none() && one.due_at <= self.now => self.book(number, rng),
            _ => {}
        }
    }

    /// One who is there alone goes on, and otherwise the higher seed, unless that one is barred.
    fn forfeit(&mut self, number: usize, there: &[usize]) {
        let entrants = &self.matches[&number].entrants;
        let by_seed =
            entrants.iter().copied().min_by_key(|&index| self.entrants[index].is_barred());
        match there {
            &[alone] => self.decide(number, Some(alone), DecidedBy::Forfeit),
            _ => self.decide(number, by_seed, DecidedBy::Seed),
        }
    }

    fn decide_as_it_stands(&mut self, number: usize) {
        let one = &self.matches[&number];
        let most = one.entrants.iter().map(|&index| one.wins_of(index)).max();
        let mut leaders = one.entrants.clone();
        leaders.retain(|&index| Some(one.wins_of(index)) == most);
        if let [leader] = leaders[..] {
            return self.decide(number, Some(leader), DecidedBy::Races);
        }
        leaders.retain(|&index| self.entrants[index].is_present());
        self.forfeit(number, &leaders);
    }

    /// After each race.
    pub(crate) fn go_on_with_series(&mut self, number: usize) {
        let (one, settings) = (&self.matches[&number], &self.head.settings);
        let is_won = one.entrants.iter().any(|&index| one.wins_of(index) >= settings.first_to);
        if is_won || one.races.iter().filter(|race| race.winner().is_none()).count() >= MAX_DRAWS {
            return self.decide_as_it_stands(number);
        }
        let due_at = self.now + settings.break_ms.min(SERIES_BREAK_MS);
        self.matches.entry(number).and_modify(|one| one.due_at = due_at);
    }
}
