//! A photo may arrive at any node, and be fetched from any. Until the store has it, Redis does.
//! A node fetches another's photo once, however many ask for it.

use std::time::Duration;

use axum::body::Bytes;
use quick_cache::Weighter;
use quick_cache::sync::Cache;
use serde::{Deserialize, Serialize};
use tilerace_core::wire::{ErrorCode, Refusal};
use tilerace_core::{PhotoId, Picture, PlayerId, RoomCode};
use tokio::time::timeout;

use super::letters::{RoomQuestion, encode};
use super::place::unless_closed;
use super::term::{Term, no_answer};
use crate::limits::{Address, Portion, Quota};
use crate::live::RoomHandle;
use crate::photos::Photo;

const IN_TRANSIT_SECONDS: u64 = 60;
const CACHED_BYTES: usize = 16 << 20;
/// So few that the cache is not split into shards, each too small for a photo.
const EXPECTED_PHOTOS: usize = 32;
const FETCH_PATIENCE: Duration = Duration::from_secs(5);

/// What travels beside a photo.
#[derive(Serialize, Deserialize)]
struct Upload {
    room: RoomCode,
    from: Address,
}

/// Copies of other nodes' photos.
pub(super) struct PhotoCache {
    photos: Cache<PhotoId, (RoomCode, Bytes), BySize>,
    /// Also counts a copy that has left the cache, and that a slow reader still holds.
    memory: Quota,
    /// Held while a photo is read from Redis.
    reading: tokio::sync::Mutex<()>,
}

#[derive(Clone)]
struct BySize;

struct CountedJpeg {
    jpeg: Vec<u8>,
    _memory: Portion,
}

impl PhotoCache {
    pub(super) fn new() -> Self {
        let photos = Cache::with_weighter(EXPECTED_PHOTOS, CACHED_BYTES as u64, BySize);
        Self { photos, memory: Quota::new(2 * CACHED_BYTES), reading: Default::default() }
    }
}

impl Weighter<PhotoId, (RoomCode, Bytes)> for BySize {
    fn weight(&self, _: &PhotoId, (_, jpeg): &(RoomCode, Bytes)) -> u64 {
        jpeg.len() as u64
    }
}

impl AsRef<[u8]> for CountedJpeg {
    fn as_ref(&self) -> &[u8] {
        &self.jpeg
    }
}

impl Term {
    pub(crate) async fn check_photo(&self, room: RoomCode, from: PlayerId) -> Result<(), Refusal> {
        self.ask_room(room, RoomQuestion::CheckPhoto(from)).await
    }

    pub(crate) async fn upload_photo(
        &self,
        room: RoomCode,
        host: PlayerId,
        from: Address,
        photo: Photo,
    ) -> Result<(), Refusal> {
        let (id, upload) = (photo.id.to_string(), encode(&Upload { room, from }));
        self.call::<()>("set", ("upload", &id, upload, IN_TRANSIT_SECONDS)).await?;
        self.call::<()>("set", ("photo", &id, &photo.jpeg[..], IN_TRANSIT_SECONDS)).await?;
        let shown = self.ask_room(room, RoomQuestion::ShowPhoto(host, photo.id)).await;
        self.call::<()>("delete", ("photo", &id)).await?;
        self.call::<()>("delete", ("upload", &id)).await.and(shown)
    }

    /// On the room's owner.
    pub(super) async fn show_photo(
        &self,
        room: &RoomHandle,
        host: PlayerId,
        id: PhotoId,
    ) -> Result<(), Refusal> {
        // A node of the first release sends the photo alone.
        let from = self.upload(id).await?.map(|upload| upload.from);
        let jpeg = self.in_transit(id).await?.ok_or_else(no_answer)?.into();
        self.app.show_photo(room, host, from, Photo { id, jpeg }).await
    }

    /// The store and the cache follow a room late, so the room has the last word.
    pub(crate) async fn photo(&self, id: PhotoId) -> Result<Option<Bytes>, Refusal> {
        let cached = self.node.photos.photos.get_or_insert_async(&id, self.fetch_photo(id));
        let (room, jpeg) = match timeout(FETCH_PATIENCE, cached).await.map_err(|_| no_answer())? {
            Ok(found) => found,
            Err(refusal) => return refusal.map_or(Ok(None), Err),
        };
        let picture = self.view(room).await.map(|view| Some(view.settings.picture));
        Ok((picture.or_else(unless_closed)? == Some(Picture::Photo(id))).then_some(jpeg))
    }

    /// Fails with none if there is no such photo.
    async fn fetch_photo(&self, id: PhotoId) -> Result<(RoomCode, Bytes), Option<Refusal>> {
        let uploaded = match self.upload(id).await? {
            Some(upload) => self.in_transit(id).await?.map(|jpeg| (upload.room, jpeg)),
            None => None,
        };
        let (room, jpeg) = match uploaded {
            Some(found) => found,
            None => self.app.store.photo(id).await?.ok_or(None)?,
        };
        let busy =
            |_| ErrorCode::Busy.because("Too many photos are being sent. Try again shortly.");
        let _memory = self.node.photos.memory.take(None, jpeg.len()).map_err(busy)?;
        Ok((room, Bytes::from_owner(CountedJpeg { jpeg, _memory })))
    }

    async fn upload(&self, id: PhotoId) -> Result<Option<Upload>, Refusal> {
        let text: Option<String> = self.call("get", ("upload", id.to_string())).await?;
        Ok(text.and_then(|text| serde_json::from_str(&text).ok()))
    }

    /// One at a time, since Redis cuts a subscriber off when 32 MB wait to be sent to it.
    async fn in_transit(&self, id: PhotoId) -> Result<Option<Vec<u8>>, Refusal> {
        let _turn = self.node.photos.reading.lock().await;
        self.call("get", ("photo", id.to_string())).await
    }
}
