//! Uploading a room's photo, and fetching it.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use schemars::JsonSchema;
use serde::Serialize;
use tilerace_core::{PhotoId, Picture, refusal};

use super::ApiError;
use super::Services;
use super::extract::{Caller, Segment, receive};
use crate::accounts::SignIn;
use crate::limits::{Address, Client};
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
    services.limits.photos.charge(from)?;
    let turn = services.uploads.begin(Client::new(from, Some(caller.id))).await?;
    let too_large = || {
        refusal!(
            TooLarge,
            "photo_bytes",
            "A photo is at most {megabytes} MB.",
            megabytes = MAX_UPLOAD_BYTES >> 20
        )
    };
    let upload = receive(body, MAX_UPLOAD_BYTES, too_large).await?;
    // The turn is kept to the end, since the new photo takes memory before it counts as held.
    let jpeg = services.uploads.recode(turn.clone(), upload).await?;
    let id = PhotoId::random(&mut rand::rng());
    services.lobby.upload_photo(&code, caller.id, from, Photo { id, jpeg }).await?;
    Ok(Json(Uploaded { picture: Picture::Photo(id) }))
}

pub(super) async fn fetch(
    State(services): State<Arc<Services>>,
    Segment(id): Segment,
) -> Result<impl IntoResponse, ApiError> {
    let gone = || refusal!(NotFound, "photo", "That photo went with its room.");
    let jpeg = services.lobby.photo(id.parse().map_err(|_| gone())?).await?.ok_or_else(gone)?;
    let headers =
        [(header::CONTENT_TYPE, "image/jpeg"), (header::CACHE_CONTROL, "private, max-age=3600")];
    Ok((headers, jpeg))
}
