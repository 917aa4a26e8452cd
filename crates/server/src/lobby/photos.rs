//! A photo may arrive at any server, and be fetched from any. In a cluster Redis holds it until
//! the store does, and a node fetches another's photo once, however many ask for it.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use quick_cache::Weighter;
use quick_cache::sync::Cache;
use serde::{Deserialize, Serialize};
use tilerace_core::wire::Refusal;
use tilerace_core::{PhotoId, Picture, PlayerId, RoomCode, refusal};
use tokio::time::timeout;

use super::Lobby;
use super::locator::{Locator, RoomRef};
use super::messages::Message;
use super::questions::{Question, unless_closed};
use crate::cluster::{Member, encode, no_answer};
use crate::limits::{Address, Portion, Quota};
use crate::photos::Photo;
use crate::rooms::{RoomHandle, room_code};

const IN_TRANSIT_SECONDS: u64 = 60;
const CACHED_BYTES: usize = 16 << 20;
/// So few that the cache is not split into shards, each too small for a photo.
const EXPECTED_PHOTOS: usize = 32;
const FETCH_TIMEOUT: Duration = Duration::from_secs(5);

/// What travels beside a photo.
#[derive(Serialize, Deserialize)]
struct Upload {
    room: RoomCode,
    from: Address,
}

/// A photo, and its room if it is a room's.
type CachedPhoto = (Option<RoomCode>, Bytes);

/// Copies of the photos of other nodes' rooms, and of tournaments.
pub(super) struct PhotoCache {
    photos: Cache<PhotoId, CachedPhoto, BySize>,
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

impl Weighter<PhotoId, CachedPhoto> for BySize {
    fn weight(&self, _: &PhotoId, (_, jpeg): &CachedPhoto) -> u64 {
        jpeg.len() as u64
    }
}

impl AsRef<[u8]> for CountedJpeg {
    fn as_ref(&self) -> &[u8] {
        &self.jpeg
    }
}

impl Lobby {
    /// Whether a photo from this player would be taken.
    pub(crate) async fn check_photo(&self, code: &str, from: PlayerId) -> Result<(), Refusal> {
        self.locator().await?.ask(room_code(code)?, Question::CheckPhoto(from)).await
    }

    pub(crate) async fn upload_photo(
        &self,
        code: &str,
        host: PlayerId,
        from: Address,
        photo: Photo,
    ) -> Result<(), Refusal> {
        let (locator, room, id) = (self.locator().await?, room_code(code)?, photo.id.to_string());
        if let Some(member) = locator.directory.member() {
            let upload = encode(&Upload { room, from });
            member.call::<()>("set", ("upload", &id, upload, IN_TRANSIT_SECONDS)).await?;
            member.call::<()>("set", ("photo", &id, &photo.jpeg[..], IN_TRANSIT_SECONDS)).await?;
        }
        let shown = match locator.find(room).await {
            Ok(RoomRef::Local(room)) => self.show_photo(&room, host, from, photo).await,
            Ok(RoomRef::Remote(owner)) => {
                let show = Message::ShowPhoto { room, host, photo: photo.id };
                owner.ask(&show).await.unwrap_or_else(|| Err(no_answer()))
            }
            Err(refusal) => Err(refusal),
        };
        if let Some(member) = locator.directory.member() {
            member.call::<()>("delete", ("photo", &id)).await?;
            member.call::<()>("delete", ("upload", &id)).await?;
        }
        shown
    }

    async fn show_photo(
        &self,
        room: &RoomHandle,
        host: PlayerId,
        from: Address,
        photo: Photo,
    ) -> Result<(), Refusal> {
        room.show_photo(host, self.rooms.hold_photo(&photo, from)?)?;
        // The photo is shown whether or not it would survive a crash.
        let _ = self.journal.flush().await;
        Ok(())
    }

    /// It does nothing if the room has another picture by now.
    pub(crate) async fn remove_photo(&self, room: RoomCode, photo: PhotoId) -> Result<(), Refusal> {
        self.locator().await?.ask(room, Question::RemovePhoto(photo)).await.or_else(unless_closed)
    }

    /// The store and the cache follow a room late, so the room says whether a photo is still its own.
    pub(crate) async fn photo(&self, id: PhotoId) -> Result<Option<Bytes>, Refusal> {
        if let Some(own) = self.rooms.services.photos.get(id) {
            return Ok(Some(own));
        }
        let locator = self.locator().await?;
        let Some(member) = locator.directory.member() else { return Ok(None) };
        let Some((Some(room), jpeg)) = self.cached_photo(id, self.fetch_photo(member, id)).await?
        else {
            return Ok(None);
        };
        let picture: Option<Picture> =
            locator.ask(room, Question::Picture).await.or_else(unless_closed)?;
        Ok((picture == Some(Picture::Photo(id))).then_some(jpeg))
    }

    /// Runs `fetch` once, however many ask for the photo.
    pub(crate) async fn cached_photo(
        &self,
        id: PhotoId,
        fetch: impl Future<Output = Result<Option<(Option<RoomCode>, Vec<u8>)>, Refusal>>,
    ) -> Result<Option<CachedPhoto>, Refusal> {
        let busy = |_| {
            refusal!(Busy, "photos_leaving", "Too many photos are being sent. Try again shortly.")
        };
        // It fails with none if there is no such photo.
        let counted = async {
            let (room, jpeg) = fetch.await?.ok_or(None)?;
            let _memory = self.photos.memory.take(None, jpeg.len()).map_err(busy)?;
            Ok::<_, Option<Refusal>>((room, Bytes::from_owner(CountedJpeg { jpeg, _memory })))
        };
        let cached = self.photos.photos.get_or_insert_async(&id, counted);
        match timeout(FETCH_TIMEOUT, cached).await.map_err(|_| no_answer())? {
            Ok(found) => Ok(Some(found)),
            Err(refusal) => refusal.map_or(Ok(None), Err),
        }
    }

    async fn fetch_photo(
        &self,
        member: &Member,
        id: PhotoId,
    ) -> Result<Option<(Option<RoomCode>, Vec<u8>)>, Refusal> {
        let found = match self.in_transit(member, id).await? {
            Some((upload, jpeg)) => Some((upload.room, jpeg)),
            None => self.journal.storage.photo(id).await?,
        };
        Ok(found.map(|(room, jpeg)| (Some(room), jpeg)))
    }

    async fn in_transit(
        &self,
        member: &Member,
        id: PhotoId,
    ) -> Result<Option<(Upload, Vec<u8>)>, Refusal> {
        let text: Option<String> = member.call("get", ("upload", id.to_string())).await?;
        let Some(upload) = text.and_then(|text| serde_json::from_str(&text).ok()) else {
            return Ok(None);
        };
        // One at a time, since Redis cuts a subscriber off when 32 MB wait to be sent to it.
        let _turn = self.photos.reading.lock().await;
        let jpeg: Option<Vec<u8>> = member.call("get", ("photo", id.to_string())).await?;
        Ok(jpeg.map(|jpeg| (upload, jpeg)))
    }
}

/// Shows a photo that was uploaded to another node.
pub(super) async fn show_from_transit(
    locator: &Arc<Locator>,
    room: &RoomHandle,
    host: PlayerId,
    id: PhotoId,
) -> Result<(), Refusal> {
    let member = locator.directory.member().ok_or_else(no_answer)?;
    let (upload, jpeg) = locator.lobby.in_transit(member, id).await?.ok_or_else(no_answer)?;
    locator.lobby.show_photo(room, host, upload.from, Photo { id, jpeg: jpeg.into() }).await
}
