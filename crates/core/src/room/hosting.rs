//! What only the host may do.

use super::{Room, Stage};
use crate::wire::{ErrorCode, Refusal, SettingsPatch};

impl Room {
    fn check_host(&self, seat: usize) -> Result<(), Refusal> {
        if self.host != Some(seat) {
            return Err(not_host());
        }
        Ok(())
    }

    fn check_between_races(&self) -> Result<(), Refusal> {
        if self.is_under_way() {
            return Err(ErrorCode::NotNow.because("That must wait until this race has ended."));
        }
        Ok(())
    }

    pub(super) fn configure(&mut self, seat: usize, patch: &SettingsPatch) -> Result<(), Refusal> {
        self.check_host(seat)?;
        self.check_between_races()?;
        let (settings, board) = self.settings.patched(patch)?;
        if self.is_mid_series() {
            let message = "Settings change between series. Finish this one, or reset the score.";
            return Err(ErrorCode::NotNow.because(message));
        }
        if settings.capacity < self.seats.len() {
            let message =
                format!("{} seats are taken, so there cannot be fewer.", self.seats.len());
            return Err(ErrorCode::BadValue.because(message));
        }
        if settings == self.settings && board.is_none() {
            return Ok(());
        }
        if settings.first_to != self.settings.first_to {
            self.reset_score();
        }
        // The last race's boards cannot stay on show in a room of another size.
        if settings.size != self.settings.size {
            self.clear_race(Stage::Waiting);
        }
        self.given_board = board.or(self.given_board.take().filter(|b| b.size() == settings.size));
        self.settings = settings;
        // Nobody is held to terms that they have not seen.
        self.seats.values_mut().for_each(|seat| seat.ready = false);
        self.changed = true;
        Ok(())
    }

    fn is_mid_series(&self) -> bool {
        self.settings.first_to > 1 && !self.series_over && self.seats.values().any(|s| s.wins > 0)
    }

    pub(super) fn reset_score(&mut self) {
        self.series_over = false;
        self.seats.values_mut().for_each(|seat| seat.wins = 0);
    }
}

pub(super) fn not_host() -> Refusal {
    ErrorCode::NotHost.because("Only the room's host can do that.")
}
