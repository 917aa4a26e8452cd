//! What counts for a best, and when a best is beaten.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tilerace_core::rating::{Unrated, trimmed_average};
use tilerace_core::wire::{Outcome, PersonalBest};
use tilerace_core::{Kind, Millis, RaceId};

use crate::{Calendar, Span};

const LATEST_KEPT: usize = 12;

/// What a best is the best of.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Metric {
    Time,
    Ao5,
    Ao12,
}

/// One player's part in one race.
#[derive(Debug, Clone, Copy)]
pub struct Run {
    pub race: RaceId,
    /// The date of go.
    pub go: Millis,
    /// Whether the race's times compare with others'.
    pub is_timed: bool,
    pub unrated: Option<Unrated>,
    pub player: Kind,
    pub outcome: Outcome,
    pub time_ms: Option<Millis>,
    pub is_held: bool,
}

/// A player's last attempts at one size, oldest first. None stands for one that was not solved.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Latest(Vec<Option<Millis>>);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Best {
    pub time_ms: Millis,
    pub race: RaceId,
    /// The date of that race's go.
    pub set_at: Millis,
    /// The start of the day or week that it is the best of.
    pub since: i64,
}

/// All that one player's runs at one size add up to.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Record {
    pub latest: Latest,
    pub bests: BTreeMap<(Metric, Span), Best>,
}

impl Run {
    /// A walkover in a quick match does not count, since its winner did not end the race.
    /// Elsewhere a racer can arrange one, to be rid of a bad solve.
    pub fn counts(&self) -> bool {
        let was_cut_short =
            self.outcome == Outcome::Walkover && self.unrated != Some(Unrated::PrivateRoom);
        self.is_timed && !self.is_held && self.player == Kind::Person && !was_cut_short
    }
}

impl Latest {
    pub fn value(&self, metric: Metric) -> Option<Millis> {
        match metric {
            Metric::Time => *self.0.last()?,
            Metric::Ao5 => trimmed_average(&self.0, 5),
            Metric::Ao12 => trimmed_average(&self.0, 12),
        }
    }
}

impl Record {
    /// Whether a run that has not been added yet is the fastest single solve ever.
    pub fn personal_best(&self, run: &Run) -> Option<PersonalBest> {
        let time_ms = run.time_ms.filter(|_| run.counts())?;
        let previous_ms = self.bests.get(&(Metric::Time, Span::Ever)).map(|best| best.time_ms);
        previous_ms.is_none_or(|ms| time_ms < ms).then(|| PersonalBest::new(previous_ms))
    }

    /// Takes the next run. It sets a best if it is faster, or the first of a new day or week.
    pub fn add(&mut self, run: &Run, calendar: &Calendar) {
        if !run.counts() {
            return;
        }
        let latest = &mut self.latest.0;
        latest.push(run.time_ms);
        latest.drain(..latest.len().saturating_sub(LATEST_KEPT));

        let ranked = Span::ALL.map(|span| [(Metric::Time, span), (Metric::Ao5, span)]);
        // Only the profile shows an ao12, and only the best ever.
        for (metric, span) in ranked.into_iter().flatten().chain([(Metric::Ao12, Span::Ever)]) {
            let Some(time_ms) = self.latest.value(metric) else { continue };
            let since = calendar.start(span, run.go);
            let new = Best { time_ms, race: run.race, set_at: run.go, since };
            let order = |best: &Best| (Reverse(best.since), best.time_ms);
            if self.bests.get(&(metric, span)).is_none_or(|old| order(&new) < order(old)) {
                self.bests.insert((metric, span), new);
            }
        }
    }
}
