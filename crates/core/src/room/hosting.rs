//! What only the host may do.

use super::{Room, Settings, Stage, Unseating};
use crate::wire::{ErrorCode, Refusal, SettingsPatch};
use crate::{Board, PhotoId, Picture, PlayerId};

/// Past this many removed players the earliest is forgiven, which bounds the list.
const MAX_REMOVED: usize = 1000;

#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub enum HostCommand {
    Configure(Box<SettingsPatch>),
    /// Makes an uploaded photo the room's picture.
    ShowPhoto(PhotoId),
    /// Starts the countdown for those who are ready.
    Start,
    Lock(bool),
    /// Takes a player's seat away for good.
    Remove(PlayerId),
    ResetScore,
}

impl Room {
    pub(super) fn obey_host(&mut self, seat: usize, command: HostCommand) -> Result<(), Refusal> {
        self.check_host(Some(seat))?;
        match command {
            HostCommand::Configure(patch) => {
                self.check_between_series()?;
                let (settings, board) = self.settings.patched(&patch)?;
                self.configure(settings, board)?;
            }
            HostCommand::ShowPhoto(photo) => {
                self.check_between_series()?;
                let picture = Picture::Photo(photo);
                self.configure(Settings { picture, ..self.settings.clone() }, None)?;
            }
            HostCommand::Start => {
                self.check_between_races()?;
                if self.seats.values().filter(|seat| seat.ready).count() < 2 {
                    return Err(ErrorCode::NotNow.because("A race needs two who are ready."));
                }
                self.start_countdown();
            }
            HostCommand::Lock(locked) => self.locked = locked,
            HostCommand::Remove(player) => self.remove(seat, player)?,
            HostCommand::ResetScore => {
                self.check_between_races()?;
                self.reset_score();
            }
        }
        self.changed = true;
        Ok(())
    }

    /// Whether a photo from this player would be taken, so that no other is worth decoding.
    pub fn check_photo_from(&self, player: PlayerId) -> Result<(), Refusal> {
        self.check_host(self.seat_of(player))?;
        self.check_between_series()?;
        if self.settings.listed { Err(listed_photo()) } else { Ok(()) }
    }

    pub fn check_host(&self, seat: Option<usize>) -> Result<(), Refusal> {
        if seat.is_some() && seat == self.host { Ok(()) } else { Err(not_host()) }
    }

    fn check_between_races(&self) -> Result<(), Refusal> {
        if self.is_under_way() {
            return Err(ErrorCode::NotNow.because("That must wait until this race has ended."));
        }
        Ok(())
    }

    fn check_between_series(&self) -> Result<(), Refusal> {
        self.check_between_races()?;
        if self.settings.first_to > 1
            && !self.series_over
            && self.seats.values().any(|s| s.wins > 0)
        {
            let message = "Settings change between series. Finish this one, or reset the score.";
            return Err(ErrorCode::NotNow.because(message));
        }
        Ok(())
    }

    fn configure(&mut self, settings: Settings, board: Option<Board>) -> Result<(), Refusal> {
        if settings.capacity < self.seats_in_use() {
            let message =
                format!("{} seats are taken, so there cannot be fewer.", self.seats_in_use());
            return Err(ErrorCode::BadValue.because(message));
        }
        if settings.listed && matches!(settings.picture, Picture::Photo(_)) {
            return Err(listed_photo());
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
        self.keeps_board &= board.is_none();
        self.given_board = board.or(self.given_board.take().filter(|b| b.size() == settings.size));
        self.settings = settings;
        // Nobody is held to terms that they have not seen.
        self.seats.values_mut().for_each(|seat| seat.ready = false);
        Ok(())
    }

    fn remove(&mut self, host: usize, player: PlayerId) -> Result<(), Refusal> {
        let Some(seat) = self.seat_of(player).filter(|&seat| seat != host) else {
            return Err(ErrorCode::BadValue.because("That is no other seated player's id."));
        };
        if self.removed.len() == MAX_REMOVED {
            self.removed.pop_front();
        }
        // The host may want that bot again, and it does not come unasked.
        self.removed.extend(Some(player).filter(|_| !self.seats[&seat].player.is_house()));
        self.resign(seat, None);
        self.unseat(seat, Unseating::Removed);
        Ok(())
    }

    pub(super) fn reset_score(&mut self) {
        self.series_over = false;
        self.seats.values_mut().for_each(|seat| seat.wins = 0);
        self.changed = true;
    }
}

pub fn not_host() -> Refusal {
    ErrorCode::NotHost.because("Only the room's host can do that.")
}

fn listed_photo() -> Refusal {
    ErrorCode::BadValue.because("A listed room is open to strangers, so it cannot show a photo.")
}
