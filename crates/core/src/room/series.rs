//! The score: wins, the end of a series, and its podium.

use std::cmp::Reverse;

use super::Room;
use super::seating::{ORGANISER, Seat};
use crate::wire::{PodiumPlace, RaceResult};

impl Room {
    pub(super) fn count_wins(&mut self, result: &RaceResult) {
        let winners = result.standings.iter().filter(|standing| standing.place == 1);
        // A tournament races a draw again.
        let is_void = self.fixture.is_some() && winners.clone().count() > 1;
        for winner in winners.filter(|_| !is_void) {
            if let Some(seat) = self.seats.get_mut(&winner.seat) {
                seat.wins += 1;
            }
        }
        self.podium = self.podium_if_won(result);
        self.series_over = self.podium.is_some();
    }

    /// Every racer's place, if one has won enough, and more than any other. Those with equal wins
    /// are placed by the last race.
    pub(super) fn podium_if_won(&self, last: &RaceResult) -> Option<Vec<PodiumPlace>> {
        let rank = |seat: &Seat| {
            let raced = last.standings.iter().find(|one| one.player.id == seat.player.id);
            (Reverse(seat.wins), raced.map_or(usize::MAX, |one| one.place))
        };
        let places = self.racers().map(|(number, seat)| PodiumPlace {
            seat: number,
            player: seat.player.clone(),
            wins: seat.wins,
            place: 1 + self.racers().filter(|(_, other)| rank(other) < rank(seat)).count(),
        });
        let mut podium: Vec<PodiumPlace> = places.collect();
        podium.sort_by_key(|one| one.place);
        let (most, first_to) = (podium.first()?.wins, self.settings.first_to);
        let is_alone = podium.get(1).is_none_or(|second| second.wins < most);
        (first_to > 1 && most >= first_to && is_alone).then_some(podium)
    }

    /// The seat of the series' winner, while they hold one.
    pub(super) fn series_winner(&self) -> Option<usize> {
        self.seat_of(self.podium.as_ref()?.first()?.player.id).filter(|&seat| seat != ORGANISER)
    }

    pub(super) fn is_in_mid_series(&self) -> bool {
        self.settings.first_to > 1
            && !self.series_over
            && self.racers().any(|(_, seat)| seat.wins > 0)
    }

    pub(super) fn reset_score(&mut self) {
        (self.series_over, self.podium) = (false, None);
        self.seats.values_mut().for_each(|seat| seat.wins = 0);
        self.changed = true;
    }
}
