//! Makes space for a new photo by taking those of rooms that nobody is in.

use tilerace_core::room::Room;
use tilerace_core::wire::{Refusal, SeatView};
use tilerace_core::{Millis, refusal};

use super::room::Live;
use super::{RoomHandle, Rooms};
use crate::limits::{Address, Shortage};
use crate::photos::{HeldPhoto, Photo};

impl Rooms {
    pub(crate) fn hold_photo(&self, photo: &Photo, from: Address) -> Result<HeldPhoto, Refusal> {
        let mut unused = None;
        loop {
            let shortage = match self.services.photos.hold(photo, from) {
                Ok(held) => return Ok(held),
                Err(shortage) => shortage,
            };
            let unused = unused.get_or_insert_with(|| self.with_unused_photos());
            if !unused.iter().any(|room| room.with(|live, now| live.give_up_photo(now, shortage))) {
                return Err(match shortage {
                    Shortage::Share(_) => refusal!(
                        Busy,
                        "photos_for_address",
                        "Rooms from your address have too many photos just now."
                    ),
                    _ => refusal!(
                        Busy,
                        "photo_space",
                        "The server has no space for another photo now."
                    ),
                });
            }
        }
    }

    /// Empty rooms come before those that keep a seat for someone, and then the longest unchanged.
    fn with_unused_photos(&self) -> Vec<RoomHandle> {
        let mut rooms = self.all();
        rooms.retain(|room| {
            room.with(|live, _| live.persisted.photo.is_some() && is_unused(&live.room))
        });
        rooms.sort_by_cached_key(|room| {
            room.with(|live, _| (live.room.seated().next().is_some(), live.persisted.saved_at))
        });
        rooms
    }
}

impl Live {
    /// Returns whether it did, which it does only if that helps.
    fn give_up_photo(&mut self, now: Millis, shortage: Shortage) -> bool {
        let helps = self.persisted.photo.as_ref().is_some_and(|held| held.memory.eases(shortage));
        if helps && is_unused(&self.room) {
            self.persisted.photo = None;
            self.room.remove_photo(now);
            return true;
        }
        false
    }
}

fn is_unused(room: &Room) -> bool {
    let view = room.view(None);
    let is_there = |seat: &SeatView| seat.connected && !seat.player.is_house();
    view.spectators == 0 && !room.is_under_way() && !view.people().any(is_there)
}
