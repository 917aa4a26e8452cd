//! A round in which everyone present races one board from one go.

use std::collections::HashMap;

use rand::CryptoRng;
use tilerace_core::{Millis, RoomCode};

use crate::bookings::Step;
use crate::matches::Kind;
use crate::{Report, Tournament};

const SEATS: usize = 16;

/// The longest that the go waits for entrants who are free to reach their seats.
pub(crate) fn seating_ms(entrants: usize) -> Millis {
    5000 + 10 * entrants as Millis
}

impl Tournament {
    /// Neighbours in the standings share a room, and the rooms are as even as can be. Returns
    /// false if nobody is there to race.
    pub(crate) fn begin_heats(&mut self, round: usize, rng: &mut impl CryptoRng) -> bool {
        if !self.entrants.iter().any(|entrant| entrant.is_free()) {
            return false;
        }
        let mut racers: Vec<usize> = self.standings().iter().map(|row| row.entrant).collect();
        racers.retain(|&i| self.entrants[i].is_active() && self.entrants[i].is_around(self.now));
        for rooms_left in (1..=racers.len().div_ceil(SEATS)).rev() {
            let heat = racers.drain(..racers.len().div_ceil(rooms_left)).collect();
            let number = self.add_match(round, Kind::Heat, heat);
            self.book(number, rng);
        }
        self.heats_board = Some(self.head.settings.shuffle.deal(self.head.settings.size, rng));
        true
    }

    pub(crate) fn start_heats_together(&mut self, reports: &HashMap<RoomCode, Report>) {
        let heats = self.undecided();
        let is_ready = |&number: &usize| {
            let Some(seated) = self.seated_for(number, reports) else { return false };
            let heat = &self.matches[&number];
            let is_awaited =
                |index: &usize| self.entrants[*index].is_free() && !seated.contains(index);
            heat.seated_by.is_some_and(|by| by <= self.now) || !heat.entrants.iter().any(is_awaited)
        };
        if heats.iter().all(is_ready) {
            heats.into_iter().for_each(|number| self.set_step(number, Step::Starting));
        }
    }
}
