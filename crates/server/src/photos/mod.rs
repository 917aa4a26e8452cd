//! Hosts' own photos. Each lasts as long as its room shows it.

mod container;
mod recode;

use std::collections::HashMap;
use std::sync::Arc;

use axum::body::Bytes;
use parking_lot::Mutex;
use tilerace_core::PhotoId;
use tilerace_core::wire::{ErrorCode, Refusal};
use tokio::sync::{Semaphore, SemaphorePermit};

pub(crate) const MAX_UPLOAD_BYTES: usize = 2 * 1024 * 1024;
/// Uploads that are being received or wait for their turn to be decoded.
const MAX_UPLOADS: usize = 32;

#[derive(Clone)]
pub(crate) struct Photo {
    pub(crate) id: PhotoId,
    pub(crate) jpeg: Bytes,
}

pub(crate) struct Photos {
    shelf: Arc<Mutex<Shelf>>,
    max_total_bytes: usize,
    uploads: Semaphore,
    /// One decode at a time bounds both memory and the CPU that races could lose.
    decoder: Arc<Semaphore>,
}

#[derive(Default)]
struct Shelf {
    jpegs: HashMap<PhotoId, Bytes>,
    total_bytes: usize,
}

/// A photo is served until this is dropped.
pub(crate) struct HeldPhoto {
    pub(crate) photo: Photo,
    shelf: Arc<Mutex<Shelf>>,
}

impl Photos {
    pub(crate) fn new(max_total_bytes: usize) -> Self {
        let (uploads, decoder) = (Semaphore::new(MAX_UPLOADS), Arc::new(Semaphore::new(1)));
        Self { shelf: Arc::default(), max_total_bytes, uploads, decoder }
    }

    pub(crate) fn begin_upload(&self) -> Result<SemaphorePermit<'_>, Refusal> {
        let busy = |_| ErrorCode::Busy.because("Too many photos are arriving. Try again shortly.");
        self.uploads.try_acquire().map_err(busy)
    }

    /// Turns an upload into a JPEG that holds nothing but its pixels.
    pub(crate) async fn recode(&self, upload: Bytes) -> Result<Bytes, Refusal> {
        let turn = self.decoder.clone().acquire_owned().await;
        let decoding = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            recode::to_plain_jpeg(&upload)
        });
        decoding.await.unwrap_or_else(|_| Err(recode::damaged())).map(Bytes::from)
    }

    pub(crate) fn hold(&self, photo: Photo) -> Result<HeldPhoto, Refusal> {
        let mut shelf = self.shelf.lock();
        if shelf.total_bytes + photo.jpeg.len() > self.max_total_bytes {
            return Err(ErrorCode::Busy.because("The server has no space for another photo now."));
        }
        shelf.total_bytes += photo.jpeg.len();
        shelf.jpegs.insert(photo.id, photo.jpeg.clone());
        Ok(HeldPhoto { photo, shelf: self.shelf.clone() })
    }

    pub(crate) fn get(&self, id: PhotoId) -> Option<Bytes> {
        self.shelf.lock().jpegs.get(&id).cloned()
    }
}

impl Drop for HeldPhoto {
    fn drop(&mut self) {
        let mut shelf = self.shelf.lock();
        shelf.total_bytes -= shelf.jpegs.remove(&self.photo.id).map_or(0, |jpeg| jpeg.len());
    }
}
