//! Between running rooms and the store: saves go out, receipts come in, and a new owner restores.

use std::sync::Arc;

use tilerace_core::room::{Room, Save};
use tilerace_core::wire::Refusal;
use tilerace_core::{Millis, PhotoId, Picture};

use super::{LoadMonitor, RoomHandle, Rooms};
use crate::clock;
use crate::directory::ownership::Found;
use crate::photos::{HeldPhoto, Photo, Photos};
use crate::players::PlayerCache;
use crate::stalls::Pulse;
use crate::store::{Fence, Journal, Saved, Stored};
use crate::webhook::Webhook;

/// What every room needs from the rest of the server.
pub(crate) struct RoomServices {
    pub(crate) journal: Arc<Journal>,
    pub(crate) players: Arc<PlayerCache>,
    pub(crate) photos: Photos,
    pub(crate) load: Arc<LoadMonitor>,
    pub(crate) pulse: Arc<Pulse>,
    pub(crate) webhook: Webhook,
    /// Shows the simulation each event before it is acted on.
    #[cfg(test)]
    pub(crate) tap: std::sync::OnceLock<Tap>,
}

#[cfg(test)]
type Tap = Box<dyn Fn(&Room, &tilerace_core::room::Event) + Send + Sync>;

/// What the store holds of a room beside its state.
#[derive(Default)]
pub(super) struct Persisted {
    pub(super) fence: Fence,
    pub(super) photo: Option<HeldPhoto>,
    /// The photo that the store was last given.
    stored_photo: Option<PhotoId>,
    /// When the room last changed in this process.
    pub(super) saved_at: Millis,
}

/// A room that is not running yet. Dropping it leaves no trace.
pub(crate) struct NewRoom {
    pub(crate) room: Room,
    pub(super) persisted: Persisted,
}

impl RoomServices {
    pub(super) fn save(&self, room: &RoomHandle, save: Save, persisted: &mut Persisted) {
        persisted.saved_at = clock::now();
        let photo = persisted.photo.as_ref().map(|held| &held.photo);
        let id = photo.map(|photo| photo.id);
        let changed =
            (std::mem::replace(&mut persisted.stored_photo, id) != id).then(|| photo.cloned());
        let (room, players, webhook) = (room.clone(), self.players.clone(), self.webhook.clone());
        self.journal.save_room(room.code(), persisted.fence, save, changed, move |saved| {
            let Some(Saved { receipt, ratings, bests, news }) = saved else {
                return room.with(|live, _| live.is_superseded = true);
            };
            // Pairing needs these even if the result has gone out without them.
            for (player, size, rating) in ratings {
                players.by_id(player).inspect(|identity| identity.set_rating(size, rating as f64));
            }
            bests.into_iter().for_each(|(race, size)| webhook.note_best(race, size));
            room.with(|live, now| {
                live.news.extend(news);
                live.persisted.fence.is_stored |= receipt.ticket > 0;
                live.room.saved(now, &receipt);
            });
        });
    }
}

impl Rooms {
    /// A stored room, with everyone in it lost.
    pub(crate) async fn restore(&self, stored: Stored) -> Result<Found<NewRoom>, Refusal> {
        let (Stored { state, fence }, RoomServices { journal, photos, .. }) =
            (stored, &*self.services);
        let (now, offset_ms) = (clock::now(), clock::date_offset_ms());
        let room = match Room::restore_with_date_offset(
            now,
            offset_ms,
            &state,
            self.timing,
            self.fork_rng(),
        ) {
            Ok(room) => room,
            Err(error) => {
                tracing::warn!(%error, "a stored room cannot be read, and is left as it is");
                return Ok(if error.is_from_a_later_version() {
                    Found::TooNew
                } else {
                    Found::Nowhere
                });
            }
        };
        // An exhibition's bots do not come back.
        if Room::is_all_house(&state) {
            journal.forget_room(room.code(), fence);
            return Ok(Found::Nowhere);
        }
        let mut persisted = Persisted { fence, ..Persisted::default() };
        if let Picture::Photo(id) = room.settings().picture
            && let Some((_, jpeg)) = journal.storage.photo(id).await?
        {
            persisted.photo = Some(photos.hold_restored(Photo { id, jpeg: jpeg.into() }));
            persisted.stored_photo = Some(id);
        }
        Ok(Found::Here(NewRoom { room, persisted }))
    }
}
