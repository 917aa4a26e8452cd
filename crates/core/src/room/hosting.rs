//! What only the host may do.

use super::seating::{ORGANISER, Seat};
use super::{Room, Settings, Stage, Unseating, seats_taken};
use crate::wire::{Refusal, SettingsPatch};
use crate::{Board, PhotoId, Picture, PlayerId, refusal};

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
    /// Times out everyone who is still racing.
    EndRace {
        round: Option<u64>,
    },
    /// Whether the host runs the room without racing.
    HostOnly(bool),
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
                    return Err(refusal!(
                        NotNow,
                        "too_few_ready",
                        "A race needs two who are ready."
                    ));
                }
                self.start_countdown();
            }
            HostCommand::Lock(locked) => self.locked = locked,
            HostCommand::Remove(player) => self.remove(seat, player)?,
            HostCommand::ResetScore => {
                self.check_between_races()?;
                self.reset_score();
            }
            HostCommand::EndRace { round } => return self.stop_race(round),
            HostCommand::HostOnly(on) => self.set_host_only(seat, on)?,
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
        if seat.is_some() && seat == self.acting_host() { Ok(()) } else { Err(not_host()) }
    }

    fn check_between_races(&self) -> Result<(), Refusal> {
        if self.is_under_way() {
            return Err(refusal!(
                NotNow,
                "race_under_way",
                "That must wait until this race has ended."
            ));
        }
        Ok(())
    }

    fn check_between_series(&self) -> Result<(), Refusal> {
        self.check_between_races()?;
        if self.is_in_mid_series() {
            return Err(refusal!(
                NotNow,
                "series_under_way",
                "Settings change between series. Finish this one, or reset the score."
            ));
        }
        Ok(())
    }

    fn configure(&mut self, settings: Settings, board: Option<Board>) -> Result<(), Refusal> {
        if settings.capacity < self.seats_in_use() {
            return Err(refusal!(
                BadValue,
                "seats_in_use",
                "{count} seats are taken, so there cannot be fewer.",
                count = self.seats_in_use()
            ));
        }
        if settings.listed {
            self.check_unsealed()?;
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
        self.was_listed |= settings.listed;
        self.settings = settings;
        // Nobody is held to terms that they have not seen.
        self.seats.values_mut().for_each(|seat| seat.ready = false);
        Ok(())
    }

    fn stop_race(&mut self, round: Option<u64>) -> Result<(), Refusal> {
        match &mut self.stage {
            _ if round.is_some_and(|round| round != self.round) => {}
            Stage::Racing(race) => race.stop(),
            _ => return Err(refusal!(NotNow, "no_race", "No race has been dealt that could end.")),
        }
        Ok(())
    }

    fn set_host_only(&mut self, number: usize, on: bool) -> Result<(), Refusal> {
        if self.host != Some(number) {
            return Err(refusal!(
                NotHost,
                "acting_host",
                "You are host only until the host is back."
            ));
        }
        self.check_between_races()?;
        if on == (number == ORGANISER) {
            return Ok(());
        }
        if !on && self.seats_in_use() >= self.settings.capacity {
            return Err(seats_taken());
        }
        let to = if on { ORGANISER } else { self.first_free_seat() };
        if let Some(seat) = self.seats.remove(&number) {
            self.seats.insert(to, Seat { ready: false, ..seat });
            self.host = Some(to);
        }
        Ok(())
    }

    fn remove(&mut self, host: usize, player: PlayerId) -> Result<(), Refusal> {
        let Some(seat) = self.seat_of(player).filter(|&seat| seat != host) else {
            return Err(refusal!(BadValue, "not_seated", "That is no other seated player's id."));
        };
        if self.host == Some(seat) {
            return Err(refusal!(
                BadValue,
                "absent_host",
                "The host who is away cannot be removed."
            ));
        }
        if self.removed.len() == MAX_REMOVED {
            self.removed.pop_front();
        }
        // The host may want that bot again, and it does not come unasked.
        self.removed.extend(Some(player).filter(|_| !self.seats[&seat].player.is_house()));
        self.resign(seat, None);
        self.unseat(seat, Unseating::Removed);
        Ok(())
    }
}

pub fn not_host() -> Refusal {
    refusal!(NotHost, "host_alone", "Only the room's host can do that.")
}

fn listed_photo() -> Refusal {
    refusal!(
        BadValue,
        "listed_photo",
        "A listed room is open to strangers, so it cannot show a photo."
    )
}
