//! Between live rooms and the store: saves go out, receipts come in, and a restart brings the
//! rooms back.

use std::sync::Arc;

use tilerace_core::room::{Room, Save};
use tilerace_core::wire::RaceResult;
use tilerace_core::{PhotoId, Size};

use super::room::RoomHandle;
use super::{Rooms, Strain};
use crate::photos::{HeldPhoto, Photos};
use crate::players::Known;
use crate::stalls::Pulse;
use crate::store::{Epoch, Journal, StoredRoom};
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
    pub(super) photo: Option<HeldPhoto>,
    /// The photo that the store was last given.
    stored_photo: Option<PhotoId>,
}

impl Keeper {
    pub(super) fn save(&self, room: &RoomHandle, save: Save, kept: &mut Kept) {
        let photo = kept.photo.as_ref().map(|held| &held.photo);
        let id = photo.map(|photo| photo.id);
        let changed = (std::mem::replace(&mut kept.stored_photo, id) != id).then(|| photo.cloned());
        let (code, room) = (room.code(), room.clone());
        self.journal.save_room(code, kept.epoch, save, changed, move |receipt| {
            room.with(|live, now| match receipt {
                Some(receipt) => live.room.saved(now, &receipt),
                None => live.is_superseded = true,
            })
        });
    }

    /// Lets pairing know the new ratings.
    pub(super) fn note_result(&self, size: Size, result: &RaceResult) {
        tracing::info!(race = %result.race, %size, racers = result.standings.len(), rated = result.rated, saved = result.saved, "race ended");
        metrics::counter!(telemetry::RACES).increment(1);
        for standing in &result.standings {
            if let Some((change, identity)) =
                standing.rating.zip(self.known.by_id(standing.player.id))
            {
                identity.set_rating(size, change.after as f64);
            }
        }
    }
}

impl Rooms {
    /// A stored room with everyone lost, not open yet. None for one that does not come back.
    pub(crate) fn restore(&self, stored: StoredRoom, photos: &Photos) -> Option<RoomHandle> {
        let StoredRoom { state, epoch, photo } = stored;
        let (now, offset_ms) = (clock::now(), clock::date_offset_ms());
        let room = Room::restore_with_date_offset(
            now,
            offset_ms,
            &state,
            self.timing,
            rand::make_rng(),
        )
        .inspect_err(
            |error| tracing::warn!(%error, "a stored room cannot be read, and is left as it is"),
        )
        .ok()?;
        // An exhibition's bots do not come back.
        if Room::is_all_house(&state) {
            self.keeper.journal.forget_room(room.code(), epoch);
            return None;
        }
        let stored_photo = photo.as_ref().map(|photo| photo.id);
        let photo = photo.and_then(|photo| photos.hold(photo).ok());
        Some(RoomHandle::new(self.keeper.clone(), room, &[], Kept { epoch, photo, stored_photo }))
    }
}
