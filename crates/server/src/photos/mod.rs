//! Hosts' own photos. Each lasts as long as its room shows it.

mod container;
mod recode;

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use parking_lot::Mutex;
use tilerace_core::wire::Refusal;
use tilerace_core::{PhotoId, refusal};

use crate::limits::{Address, Client, Portion, Quota, Shortage, Turn, Turns};
use crate::worker::{Priority, Worker};

pub(crate) const MAX_UPLOAD_BYTES: usize = 2 * 1024 * 1024;
/// Uploads that are being received or decoded. The others wait, unread.
const UPLOADS_AT_ONCE: usize = 8;
const UPLOAD_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub(crate) struct Photo {
    pub(crate) id: PhotoId,
    pub(crate) jpeg: Bytes,
}

type Shelf = Arc<Mutex<HashMap<PhotoId, Bytes>>>;

/// The photos of this process's rooms.
pub(crate) struct Photos {
    shelf: Shelf,
    memory: Quota,
}

/// Receives and decodes uploads, a few at a time.
pub(crate) struct Uploads {
    turns: Turns,
    decoder: Worker,
}

/// A photo is served until this is dropped.
pub(crate) struct HeldPhoto {
    pub(crate) photo: Photo,
    pub(crate) memory: Portion,
    shelf: Shelf,
}

impl Uploads {
    pub(crate) fn start() -> Result<Self, String> {
        let busy = || {
            refusal!(Busy, "photos_arriving", "Too many photos are arriving. Try again shortly.")
        };
        Ok(Self {
            turns: Turns::new(UPLOADS_AT_ONCE, UPLOAD_TIMEOUT, busy),
            decoder: Worker::start("photos", Priority::Low, ())?,
        })
    }

    pub(crate) async fn begin(&self, client: Client) -> Result<Turn, Refusal> {
        self.turns.wait(client).await
    }

    /// Turns an upload into a JPEG that holds nothing but its pixels.
    pub(crate) async fn recode(&self, turn: Turn, upload: Bytes) -> Result<Bytes, Refusal> {
        let jpeg = self.decoder.run(turn, move |()| recode::to_plain_jpeg(&upload)).await;
        jpeg.unwrap_or_else(|| Err(recode::damaged())).map(Bytes::from)
    }
}

impl Photos {
    pub(crate) fn new(max_total_bytes: usize) -> Self {
        Self { shelf: Shelf::default(), memory: Quota::new(max_total_bytes) }
    }

    pub(crate) fn hold(&self, photo: &Photo, from: Address) -> Result<HeldPhoto, Shortage> {
        Ok(self.shelve(photo.clone(), self.memory.take(Some(from), photo.jpeg.len())?))
    }

    /// A photo that comes back from the store is kept whether or not it fits.
    pub(crate) fn hold_restored(&self, photo: Photo) -> HeldPhoto {
        let memory = self.memory.take_anyway(photo.jpeg.len());
        self.shelve(photo, memory)
    }

    fn shelve(&self, photo: Photo, memory: Portion) -> HeldPhoto {
        self.shelf.lock().insert(photo.id, photo.jpeg.clone());
        HeldPhoto { photo, memory, shelf: self.shelf.clone() }
    }

    pub(crate) fn get(&self, id: PhotoId) -> Option<Bytes> {
        self.shelf.lock().get(&id).cloned()
    }
}

impl Drop for HeldPhoto {
    fn drop(&mut self) {
        self.shelf.lock().remove(&self.photo.id);
    }
}
