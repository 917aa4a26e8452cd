//! Between live rooms and the store: saves go out, receipts come in, and a restart brings the
//! rooms back.

use std::sync::Arc;

use tilerace_core::room::{Command, Room, Save};
use tilerace_core::wire::RaceResult;
use tilerace_core::{PhotoId, RoomCode, Size};

use super::places::Claim;
use super::room::RoomHandle;
use super::{Lobby, Strain};
use crate::photos::{HeldPhoto, Photos};
use crate::players::Known;
use crate::store::{Journal, StoredRoom};
use crate::{clock, telemetry};

/// What every room needs from the rest of the server.
pub(crate) struct Keeper {
    pub(crate) journal: Arc<Journal>,
    pub(crate) known: Arc<Known>,
    pub(crate) strain: Arc<Strain>,
}

/// A room's photo, and which one the store was last given.
#[derive(Default)]
pub(super) struct RoomPhoto {
    pub(super) held: Option<HeldPhoto>,
    stored: Option<PhotoId>,
}

impl Keeper {
    pub(super) fn save(&self, room: &RoomHandle, save: Save, photo: &mut RoomPhoto) {
        let current = photo.held.as_ref().map(|held| &held.photo);
        let id = current.map(|photo| photo.id);
        let changed = (std::mem::replace(&mut photo.stored, id) != id).then(|| current.cloned());
        let (code, room) = (room.code(), room.clone());
        self.journal.save_room(code, save, changed, move |receipt| {
            room.with(|live, now| live.room.saved(now, &receipt))
        });
    }

    pub(super) fn forget(&self, code: RoomCode) {
        self.journal.forget_room(code);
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

impl Lobby {
    /// Opens the rooms that were open when the server last stopped.
    pub(crate) fn restore(self: &Arc<Self>, stored: Vec<StoredRoom>, photos: &Photos) {
        let mut rooms = Vec::new();
        for StoredRoom { state, photo } in stored {
            match Room::restore(clock::now(), &state, self.timing, rand::make_rng()) {
                // An exhibition's bots do not come back.
                Ok(room) if Room::is_all_house(&state) => self.keeper.forget(room.code()),
                Ok(room) => rooms.push((room, photo)),
                Err(error) => {
                    tracing::warn!(%error, "a stored room cannot be read, and is left as it is")
                }
            }
        }
        // A crash between two writes can leave a player in two rooms. The race comes first.
        rooms.sort_by_key(|(room, _)| !room.is_asleep());
        let mut places = self.places.lock();
        for (room, photo) in rooms {
            let seated: Vec<_> =
                room.seated().filter(|player| !player.is_house()).map(|player| player.id).collect();
            let stored = photo.as_ref().map(|photo| photo.id);
            let photo = RoomPhoto { stored, held: photo.and_then(|photo| photos.hold(photo).ok()) };
            let room = RoomHandle::new(self.keeper.clone(), room, &[], photo);
            for player in seated {
                let claim = places.claims.entry(player).or_insert_with(|| Claim::restored(&room));
                if !claim.is_in(&room) {
                    let _ = room.command_for(player, Command::Leave);
                }
            }
            self.open(&room);
        }
    }
}
