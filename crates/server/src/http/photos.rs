//! Uploading a room's photo, and fetching it.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use serde::Serialize;
use tilerace_core::wire::{ErrorCode, Refusal};
use tilerace_core::{PhotoId, Picture};

use super::ApiError;
use super::extract::{Caller, Segment};
use crate::app::App;
use crate::limits::Address;
use crate::photos::MAX_UPLOAD_BYTES;

const UPLOAD_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Serialize)]
pub(super) struct Uploaded {
    picture: Picture,
}

pub(super) async fn upload(
    State(app): State<Arc<App>>,
    Segment(code): Segment,
    from: Address,
    Caller(caller): Caller,
    body: Body,
) -> Result<Json<Uploaded>, ApiError> {
    let room = app.limits.guess(from, || app.lobby.find(&code))?;
    room.read(|room| room.check_photo_from(caller.id))?;
    app.limits.upload(from)?;
    let _upload = app.photos.begin_upload()?;
    let jpeg = app.photos.recode(receive(body).await?).await?;
    let photo = app.photos.hold(PhotoId::random(&mut rand::rng()), jpeg)?;
    let picture = Picture::Photo(photo.id);
    room.show_photo(caller.id, photo)?;
    Ok(Json(Uploaded { picture }))
}

async fn receive(body: Body) -> Result<Bytes, Refusal> {
    match tokio::time::timeout(UPLOAD_TIMEOUT, axum::body::to_bytes(body, MAX_UPLOAD_BYTES)).await {
        Ok(Ok(bytes)) => Ok(bytes),
        Ok(Err(_)) => Err(ErrorCode::TooLarge.because("A photo is at most 2 MB.")),
        Err(_) => Err(ErrorCode::BadMessage.because("The photo took over a minute to arrive.")),
    }
}

pub(super) async fn fetch(
    State(app): State<Arc<App>>,
    Segment(id): Segment,
) -> Result<impl IntoResponse, ApiError> {
    let jpeg = id.parse().ok().and_then(|id| app.photos.get(id));
    let jpeg = jpeg.ok_or_else(|| ErrorCode::NotFound.because("That photo went with its room."))?;
    let headers =
        [(header::CONTENT_TYPE, "image/jpeg"), (header::CACHE_CONTROL, "private, max-age=3600")];
    Ok((headers, jpeg))
}
