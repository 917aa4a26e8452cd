//! Points and places. They are worked out afresh from the matches, so they follow any correction.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tilerace_core::rating::trimmed_average;
use tilerace_core::wire::Format;
use tilerace_core::{Millis, RaceId};

use crate::Tournament;
use crate::matches::{Finish, Kind, Match};
use crate::settings::Scoring;

/// From this many rounds on, an average leaves out the best and the worst.
const TRIMMED_FROM: usize = 5;
const ARENA_WIN: u64 = 2;
/// After this many wins in a row, each further one counts double.
const STREAK: usize = 2;

/// One entrant's part in one round.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub(crate) struct RoundResult {
    pub(crate) round: usize,
    /// Across all heats, or 1 or 2 in a match. None if it does not count, or nobody won.
    pub(crate) place: Option<usize>,
    pub(crate) points: u64,
    /// In a match of several races, their best. None after a forfeit.
    pub(crate) race: Option<RaceId>,
    pub(crate) finish: Option<Finish>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Row {
    pub(crate) entrant: usize,
    pub(crate) place: usize,
    pub(crate) points: u64,
    pub(crate) average_ms: Option<Millis>,
    /// Whether their next win in an arena counts double.
    pub(crate) is_on_streak: bool,
    /// In the order of rounds.
    pub(crate) results: Vec<RoundResult>,
    /// The round in which they lost in the bracket, not counting the match for third place.
    pub(crate) lost_in: Option<usize>,
    /// From 1.
    pub(crate) seed: Option<usize>,
    won_third_place: bool,
}

/// Lower is better, and equal ranks share a place.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Bracket { lost_in: Reverse<usize>, won_third_place: Reverse<bool> },
    Arena { points: Reverse<u64> },
    Heats { points: Reverse<u64>, average_ms: Millis, solves: Reverse<usize>, total_ms: Millis },
    Struck,
}

impl Row {
    fn solve_times(&self) -> impl Iterator<Item = Millis> {
        self.results.iter().filter_map(|result| result.finish?.time_ms)
    }

    /// A round that they missed counts as unsolved.
    fn average_over(&self, rounds: usize) -> Option<Millis> {
        let mut attempts: Vec<Option<Millis>> = self.solve_times().map(Some).collect();
        attempts.resize(rounds, None);
        if rounds >= TRIMMED_FROM {
            return trimmed_average(&attempts, rounds);
        }
        let total: Millis = attempts.into_iter().sum::<Option<_>>()?;
        (total + rounds as Millis / 2).checked_div(rounds as Millis)
    }
}

impl Tournament {
    /// Best first, for everyone but the removed.
    pub(crate) fn standings(&self) -> Vec<Row> {
        let blank = |entrant| Row { entrant, ..Row::default() };
        let mut rows: Vec<Row> = (0..self.entrants.len()).map(blank).collect();
        self.score_heats(&mut rows);
        let mut ranks: Vec<Rank> = rows.iter().map(|row| self.rank_in_heats(row)).collect();
        for (seed, &entrant) in (1..).zip(&self.head.seeds) {
            rows[entrant].seed = Some(seed);
        }
        // Once a bracket is drawn, points are the matches won in it.
        if !self.head.seeds.is_empty() {
            rows.iter_mut().for_each(|row| row.points = 0);
        }
        let duels = self.matches.values().filter(|one| one.kind != Kind::Heat);
        duels.filter(|one| one.verdict.is_some()).for_each(|one| score_duel(one, &mut rows));
        for (row, rank) in rows.iter_mut().zip(&mut ranks) {
            if self.entrants[row.entrant].is_struck() {
                (*rank, row.points) = (Rank::Struck, 0);
            } else if self.head.settings.format == Format::Arena {
                *rank = Rank::Arena { points: Reverse(row.points) };
            } else if row.seed.is_some() {
                let lost_in = Reverse(row.lost_in.unwrap_or(usize::MAX));
                *rank = Rank::Bracket { lost_in, won_third_place: Reverse(row.won_third_place) };
            }
        }
        rows.retain(|row| self.entrants[row.entrant].is_listed());
        rows.sort_by_key(|row| {
            let matches_won = row.seed.map(|_| Reverse(row.points));
            (&ranks[row.entrant], matches_won, row.seed, self.entrants[row.entrant].order)
        });
        let places = shared_places(rows.iter().map(|row| &ranks[row.entrant]));
        rows.iter_mut().zip(places).for_each(|(row, place)| row.place = place);
        rows
    }

    /// With N dealt, place P earns N − P + 1 points. Whoever is struck off is as if never dealt.
    fn score_heats(&self, rows: &mut [Row]) {
        let rounds = self.rounds_completed().min(self.head.settings.heat_rounds());
        let mut by_round = BTreeMap::<usize, Vec<(RaceId, usize, Finish)>>::new();
        for heat in self.matches.values().filter(|one| one.round <= rounds) {
            for race in &heat.races {
                let runs = race.runs.iter().map(|&(entrant, finish)| (race.id, entrant, finish));
                by_round.entry(heat.round).or_default().extend(runs);
            }
        }
        for (round, mut runs) in by_round {
            let is_struck = |entrant: usize| self.entrants[entrant].is_struck();
            runs.sort_by_key(|&(_, entrant, finish)| (is_struck(entrant), finish.rank()));
            let dealt = runs.iter().filter(|&&(_, entrant, _)| !is_struck(entrant)).count();
            let places = shared_places(runs.iter().map(|(_, _, finish)| finish.rank()));
            for ((race, entrant, finish), place) in runs.into_iter().zip(places) {
                let place = Some(place).filter(|_| !is_struck(entrant));
                let earning = place.filter(|_| !finish.outcome.is_quit());
                let points = earning.map_or(0, |place| (dealt - place + 1) as u64);
                let (race, finish) = (Some(race), Some(finish));
                rows[entrant].results.push(RoundResult { round, place, points, race, finish });
                rows[entrant].points += points;
            }
        }
        if self.head.settings.scoring == Scoring::Average {
            rows.iter_mut().for_each(|row| row.average_ms = row.average_over(rounds));
        }
    }

    fn rank_in_heats(&self, row: &Row) -> Rank {
        let by_points = self.head.settings.scoring == Scoring::Points;
        Rank::Heats {
            points: Reverse(if by_points { row.points } else { 0 }),
            average_ms: row.average_ms.unwrap_or(Millis::MAX),
            solves: Reverse(row.solve_times().count()),
            total_ms: row.solve_times().sum(),
        }
    }

    /// For profiles. A place that was reached without a race is no podium.
    pub(crate) fn note_final_places(&mut self) {
        let rows = self.standings();
        self.entrants.iter_mut().for_each(|entrant| entrant.final_place = None);
        for row in rows.iter().filter(|row| row.results.iter().any(|result| result.race.is_some()))
        {
            let entrant = &mut self.entrants[row.entrant];
            entrant.final_place = Some(row.place).filter(|_| !entrant.is_struck());
        }
    }
}

fn score_duel(one: &Match, rows: &mut [Row]) {
    for &entrant in &one.entrants {
        let (row, has_won) = (&mut rows[entrant], one.winner() == Some(entrant));
        let points = match one.kind {
            _ if !has_won => 0,
            Kind::Arena if row.is_on_streak => 2 * ARENA_WIN,
            Kind::Arena => ARENA_WIN,
            _ => 1,
        };
        let own = one.races.iter().filter_map(|race| {
            race.runs.iter().find(|run| run.0 == entrant).map(|&(_, finish)| (race.id, finish))
        });
        let (race, finish) = own.min_by_key(|(_, finish)| finish.rank()).unzip();
        let place = one.winner().map(|_| if has_won { 1 } else { 2 });
        row.results.push(RoundResult { round: one.round, place, points, race, finish });
        row.points += points;
        match one.kind {
            Kind::Arena => {
                let wins = row.results.iter().rev().take(STREAK).filter(|result| result.points > 0);
                row.is_on_streak = wins.count() == STREAK;
            }
            Kind::ThirdPlace => row.won_third_place = has_won,
            _ if !has_won => row.lost_in = Some(one.round),
            _ => {}
        }
    }
}

/// The places for ranks that are in order, such as 1, 2, 2, 4.
pub(crate) fn shared_places<T: PartialEq>(ranks: impl Iterator<Item = T>) -> Vec<usize> {
    let ranks: Vec<T> = ranks.collect();
    let mut places = Vec::new();
    for level in ranks.chunk_by(|a, b| a == b) {
        places.extend(std::iter::repeat_n(places.len() + 1, level.len()));
    }
    places
}
