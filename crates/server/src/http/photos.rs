//! Uploading a room's photo, and fetching it.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use serde::Serialize;
use tilerace_core::wire::ErrorCode;
use tilerace_core::{PhotoId, Picture};

use super::ApiError;
use super::extract::{Caller, Segment, receive};
use crate::app::App;
use crate::limits::Address;
use crate::photos::MAX_UPLOAD_BYTES;
use crate::players::SignIn;
use crate::store::Photo;

#[derive(Serialize)]
pub(super) struct Uploaded {
    picture: Picture,
}

pub(super) async fn upload(
    State(app): State<Arc<App>>,
    Segment(code): Segment,
    from: Address,
    Caller(SignIn { identity: caller, .. }): Caller,
    body: Body,
) -> Result<Json<Uploaded>, ApiError> {
    let room = app.limits.guess(from, || app.lobby.find(&code))?;
    room.read(|room| room.check_photo_from(caller.id))?;
    app.limits.photos.charge(from)?;
    let _upload = app.photos.begin_upload()?;
    let jpeg = app
        .photos
        .recode(receive(body, MAX_UPLOAD_BYTES, "A photo is at most 2 MB.").await?)
        .await?;
    let id = PhotoId::random(&mut rand::rng());
    room.show_photo(caller.id, app.photos.hold(Photo { id, jpeg })?)?;
    // The photo is shown whether or not it would survive a crash.
    let _ = app.journal.flush().await;
    Ok(Json(Uploaded { picture: Picture::Photo(id) }))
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
