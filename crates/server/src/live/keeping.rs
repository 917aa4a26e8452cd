//! Between live rooms and the store: saves go out, receipts come in, and a restart brings the
//! rooms back.

use std::sync::Arc;

use tilerace_core::room::{Room, Save};
use tilerace_core::wire::{ErrorCode, RaceResult, Refusal};
use tilerace_core::{Millis, PhotoId, RoomCode, Size};

use super::room::RoomHandle;
use super::{Rooms, Strain, no_such_room};
use crate::photos::{HeldPhoto, Photos};
use crate::players::Known;
use crate::stalls::Pulse;
use crate::store::{Epoch, Journal, RoomKey, Saved, StoredRoom};
use crate::{clock, telemetry};

/// What every room needs from the rest of the server.
pub(crate) struct Keeper {
    pub(crate) journal: Arc<Journal>,
    pub(crate) known: Arc<Known>,
    pub(crate) strain: Arc<Strain>,
    pub(crate) pulse: Arc<Pulse>,
}

/// What the store holds of a room beside its state.
#[derive(Default)]
pub(super) struct Kept {
    pub(super) epoch: Epoch,
    /// Whether the store is known to have the room.
    is_stored: bool,
    pub(super) photo: Option<HeldPhoto>,
    /// The photo that the store was last given.
    stored_photo: Option<PhotoId>,
    /// When the room last changed in this process.
    pub(super) saved_at: Millis,
}

impl Kept {
    pub(super) fn key(&self, code: RoomCode) -> RoomKey {
        RoomKey { code, epoch: self.epoch, is_stored: self.is_stored }
    }
}

impl Keeper {
    pub(super) fn save(&self, room: &RoomHandle, save: Save, kept: &mut Kept) {
        kept.saved_at = clock::now();
        let photo = kept.photo.as_ref().map(|held| &held.photo);
        let id = photo.map(|photo| photo.id);
        let changed = (std::mem::replace(&mut kept.stored_photo, id) != id).then(|| photo.cloned());
        let (key, room, known) = (kept.key(room.code()), room.clone(), self.known.clone());
        self.journal.save_room(key, save, changed, move |saved| {
            let Some(Saved { receipt, ratings }) = saved else {
                return room.with(|live, _| live.is_superseded = true);
            };
            // Pairing needs these even if the result has gone out without them.
            for (player, size, rating) in ratings {
                known.by_id(player).inspect(|identity| identity.set_rating(size, rating as f64));
            }
            room.with(|live, now| {
                live.kept.is_stored |= receipt.ticket > 0;
                live.room.saved(now, &receipt);
            });
        });
    }
}

pub(super) fn report_result(size: Size, result: &RaceResult) {
    tracing::info!(race = %result.race, %size, racers = result.standings.len(), rated = result.rated, saved = result.saved, "race ended");
    metrics::counter!(telemetry::RACES).increment(1);
}

impl Rooms {
    /// A stored room with everyone lost, not open yet.
    pub(crate) fn restore(
        &self,
        stored: StoredRoom,
        photos: &Photos,
    ) -> Result<RoomHandle, Refusal> {
        let StoredRoom { state, epoch, photo } = stored;
        let (now, offset_ms) = (clock::now(), clock::date_offset_ms());
        let room =
            Room::restore_with_date_offset(now, offset_ms, &state, self.timing, rand::make_rng())
                .map_err(|error| {
                tracing::warn!(%error, "a stored room cannot be read, and is left as it is");
                if error.is_from_a_later_version() {
                    needs_a_newer_server()
                } else {
                    no_such_room()
                }
            })?;
        let stored_photo = photo.as_ref().map(|photo| photo.id);
        let mut kept = Kept { epoch, is_stored: true, stored_photo, ..Kept::default() };
        // An exhibition's bots do not come back.
        if Room::is_all_house(&state) {
            self.keeper.journal.forget_room(kept.key(room.code()));
            return Err(no_such_room());
        }
        kept.photo = photo.map(|photo| photos.hold_restored(photo));
        Ok(RoomHandle::new(self.keeper.clone(), room, &[], kept))
    }
}

/// In the middle of a cluster's upgrade, another node will take such a room.
pub(crate) fn needs_a_newer_server() -> Refusal {
    ErrorCode::Busy.because("That room is waiting for an upgraded server. Try again in a moment.")
}
