//! A heat, or a match of two, and the races that it has had.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tilerace_core::wire::{Outcome, Standing};
use tilerace_core::{Millis, RaceId, finishing_order};

use crate::Tournament;
use crate::bookings::Booking;

/// How one racer ended one race.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Finish {
    pub outcome: Outcome,
    pub time_ms: Option<Millis>,
    pub move_count: usize,
    pub progress: u16,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Match {
    pub(crate) round: usize,
    pub(crate) kind: Kind,
    /// In a bracket, the higher seed comes first.
    pub(crate) entrants: Vec<usize>,
    pub(crate) races: Vec<Race>,
    /// The room for its next race, once that is due.
    pub(crate) booking: Option<Booking>,
    /// When its next race is due.
    pub(crate) due_at: Millis,
    /// Until when its racers are waited for. It is set when a room has opened for them.
    pub(crate) seated_by: Option<Millis>,
    pub(crate) verdict: Option<Verdict>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Heat,
    /// `slot` counts from the top of its round.
    Bracket {
        slot: usize,
    },
    ThirdPlace,
    Arena,
}

impl Kind {
    /// Whether it is raced until one of the two has enough wins.
    pub(crate) fn is_series(self) -> bool {
        matches!(self, Self::Bracket { .. } | Self::ThirdPlace)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Race {
    pub(crate) id: RaceId,
    /// Each entrant who was dealt.
    pub(crate) runs: Vec<(usize, Finish)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Verdict {
    pub(crate) winner: Option<usize>,
    pub(crate) by: DecidedBy,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum DecidedBy {
    Races,
    /// The loser did not come, or is out of the tournament.
    Forfeit,
    /// Nothing else told the two apart, so the higher seed goes on.
    Seed,
    /// By the owner.
    Award,
}

impl Finish {
    pub(crate) fn of(&Standing { outcome, time_ms, move_count, progress, .. }: &Standing) -> Self {
        Self { outcome, time_ms, move_count, progress }
    }

    /// Lower is better.
    pub(crate) fn rank(&self) -> impl Ord + use<> {
        finishing_order(self.outcome, self.time_ms, self.progress)
    }
}

impl Race {
    /// None after a dead heat, or if everyone quit.
    pub(crate) fn winner(&self) -> Option<usize> {
        let (entrant, best) = self.runs.iter().min_by_key(|(_, finish)| finish.rank())?;
        let firsts = self.runs.iter().filter(|(_, finish)| finish.rank() == best.rank()).count();
        (firsts == 1 && !best.outcome.is_quit()).then_some(*entrant)
    }
}

impl Match {
    pub(crate) fn wins_of(&self, entrant: usize) -> u64 {
        self.races.iter().filter(|race| race.winner() == Some(entrant)).count() as u64
    }

    pub(crate) fn winner(&self) -> Option<usize> {
        self.verdict?.winner
    }

    /// In a match of two.
    pub(crate) fn rival_of(&self, entrant: usize) -> Option<usize> {
        self.entrants.iter().copied().find(|&other| other != entrant)
    }

    pub(crate) fn loser(&self) -> Option<usize> {
        self.rival_of(self.winner()?)
    }
}

impl Tournament {
    /// Returns its number.
    pub(crate) fn add_match(&mut self, round: usize, kind: Kind, entrants: Vec<usize>) -> usize {
        let (races, booking, seated_by, verdict) = Default::default();
        let new =
            Match { round, kind, entrants, races, booking, due_at: self.now, seated_by, verdict };
        self.head.matches_made += 1;
        self.matches.insert(self.head.matches_made, new);
        self.head.matches_made
    }

    pub(crate) fn undecided(&self) -> Vec<usize> {
        let undecided = self.matches.iter().filter(|(_, one)| one.verdict.is_none());
        undecided.map(|(&number, _)| number).collect()
    }

    pub(crate) fn decide(&mut self, number: usize, winner: Option<usize>, by: DecidedBy) {
        self.call_off(number);
        if let Some(one) = self.matches.get_mut(&number) {
            one.verdict = Some(Verdict { winner, by });
        }
    }

    /// As if it had never been made.
    pub(crate) fn drop_match(&mut self, number: usize) {
        self.call_off(number);
        self.matches.remove(&number);
    }
}
