//! Uploading the photo of a room or a tournament, and fetching it.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use schemars::JsonSchema;
use serde::Serialize;
use tilerace_core::wire::Refusal;
use tilerace_core::{PhotoId, Picture, PlayerId, refusal};

use super::ApiError;
use super::Services;
use super::extract::{Caller, Segment, receive};
use crate::accounts::SignIn;
use crate::limits::{Address, Client, Turn};
use crate::photos::{MAX_UPLOAD_BYTES, Photo};

#[derive(Serialize, JsonSchema)]
pub(super) struct Uploaded {
    picture: Picture,
}

pub(super) async fn upload(
    State(services): State<Arc<Services>>,
    Segment(code): Segment,
    from: Address,
    Caller(SignIn { identity: caller, .. }): Caller,
    body: Body,
) -> Result<Json<Uploaded>, ApiError> {
    services.limits.guess(from, services.lobby.check_photo(&code, caller.id)).await?;
    let (photo, _turn) = take_photo(&services, from, caller.id, body).await?;
    let picture = Picture::Photo(photo.id);
    services.lobby.upload_photo(&code, caller.id, from, photo).await?;
    Ok(Json(Uploaded { picture }))
}

pub(super) async fn upload_for_tournament(
    State(services): State<Arc<Services>>,
    Segment(code): Segment,
    from: Address,
    Caller(SignIn { identity: caller, .. }): Caller,
    body: Body,
) -> Result<Json<Uploaded>, ApiError> {
    let (all, by) = (&services.tournaments, caller.id);
    let check = |code| async move { all.check_photo(code, by).await.map(|()| code) };
    let code = all.by_code(from, &code, Some(by), check).await?;
    let (photo, _turn) = take_photo(&services, from, by, body).await?;
    let picture = Picture::Photo(photo.id);
    all.show_photo(code, by, photo).await?;
    Ok(Json(Uploaded { picture }))
}

/// The caller keeps the turn to the end, since the new photo takes memory before it counts as held.
async fn take_photo(
    services: &Services,
    from: Address,
    by: PlayerId,
    body: Body,
) -> Result<(Photo, Turn), Refusal> {
    services.limits.photos.charge(from)?;
    let turn = services.uploads.begin(Client::new(from, Some(by))).await?;
    let too_large = || {
        refusal!(
            TooLarge,
            "photo_bytes",
            "A photo is at most {megabytes} MB.",
            megabytes = MAX_UPLOAD_BYTES >> 20
        )
    };
    let upload = receive(body, MAX_UPLOAD_BYTES, too_large).await?;
    let jpeg = services.uploads.recode(turn.clone(), upload).await?;
    Ok((Photo { id: PhotoId::random(&mut rand::rng()), jpeg }, turn))
}

pub(super) async fn fetch(
    State(services): State<Arc<Services>>,
    Segment(id): Segment,
) -> Result<impl IntoResponse, ApiError> {
    let gone = || refusal!(NotFound, "photo", "That photo went with its room.");
    let id = id.parse().map_err(|_| gone())?;
    let jpeg = match services.lobby.photo(id).await? {
        Some(jpeg) => jpeg,
        None => services.tournaments.photo(id).await?.ok_or_else(gone)?,
    };
    let headers =
        [(header::CONTENT_TYPE, "image/jpeg"), (header::CACHE_CONTROL, "private, max-age=3600")];
    Ok((headers, jpeg))
}
