//! The succession of rounds and breaks, which heats and knockouts share.

use std::collections::HashMap;

use rand::CryptoRng;
use tilerace_core::wire::{Format, TournamentPhase as Phase};
use tilerace_core::{Millis, RoomCode};

use crate::tournament::{DESERTED_MS, Stage};
use crate::{Report, Tournament};

impl Tournament {
    pub(crate) fn is_heats_round(&self, round: usize) -> bool {
        round <= self.head.settings.heat_rounds()
    }

    /// None in an arena, and in a knockout until its bracket is drawn.
    pub(crate) fn round_count(&self) -> Option<usize> {
        let is_known = self.head.settings.format == Format::Heats || !self.head.seeds.is_empty();
        is_known.then(|| self.head.settings.heat_rounds() + self.bracket_depth())
    }

    /// The rounds that have been raced to their end.
    pub(crate) fn rounds_completed(&self) -> usize {
        self.head.round - usize::from(self.head.stage == Stage::Round)
    }

    pub(crate) fn settle_rounds(
        &mut self,
        reports: &HashMap<RoomCode, Report>,
        rng: &mut impl CryptoRng,
    ) {
        if let Stage::Break { until } = self.head.stage {
            if self.now < until || self.head.paused_at.is_some() {
                return;
            }
            let round = self.head.round + 1;
            let has_begun = if self.is_heats_round(round) {
                self.begin_heats(round, rng)
            } else {
                self.begin_bracket_round(round)
            };
            if !has_begun {
                if until.max(self.awake_since) + DESERTED_MS <= self.now {
                    self.end(Phase::Over);
                }
                return;
            }
            (self.head.round, self.head.stage) = (round, Stage::Round);
            self.head.is_cut_short = false;
        }
        if self.is_heats_round(self.head.round) {
            self.start_heats_together(reports);
        } else {
            self.undecided()
                .into_iter()
                .for_each(|number| self.settle_series(number, reports, rng));
        }
        if self.undecided().is_empty() {
            self.head.stage = Stage::Break { until: self.now + self.head.settings.break_ms };
            if self.round_count() == Some(self.head.round) {
                self.end(Phase::Over);
            }
        }
    }

    /// Forgets the latest round, which then comes again after a break.
    pub(crate) fn rerun_round(&mut self, break_ms: Millis) {
        self.void_round();
        self.head.stage = Stage::Break { until: self.now + break_ms };
    }

    pub(crate) fn void_round(&mut self) {
        let own = self.matches.iter().filter(|(_, one)| one.round == self.head.round);
        let numbers: Vec<usize> = own.map(|(&number, _)| number).collect();
        numbers.into_iter().for_each(|number| self.drop_match(number));
        self.head.round -= 1;
    }
}
