//! The score: wins, the end of a series, and its podium.

use super::Room;
use super::seating::ORGANISER;
use crate::wire::{PodiumPlace, RaceResult};

impl Room {
    pub(super) fn count_wins(&mut self, result: &RaceResult) {
        for winner in result.standings.iter().filter(|standing| standing.place == 1) {
            if let Some(seat) = self.seats.get_mut(&winner.seat) {
                seat.wins += 1;
            }
        }
        self.podium = self.podium_if_won();
        self.series_over = self.podium.is_some();
    }

    /// Every racer's place, if one has won enough, and more than any other.
    pub(super) fn podium_if_won(&self) -> Option<Vec<PodiumPlace>> {
        let places = self.racers().map(|(number, seat)| PodiumPlace {
            seat: number,
            player: seat.player.clone(),
            wins: seat.wins,
            place: 1 + self.racers().filter(|(_, other)| other.wins > seat.wins).count(),
        });
        let mut podium: Vec<PodiumPlace> = places.collect();
        podium.sort_by_key(|one| one.place);
        let is_alone = podium.get(1).is_none_or(|second| second.place > 1);
        let first_to = self.settings.first_to;
        (first_to > 1 && podium.first()?.wins >= first_to && is_alone).then_some(podium)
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
