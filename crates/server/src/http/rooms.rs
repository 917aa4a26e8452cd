//! The live list, a room's state, and QR codes for rooms' links.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use qrcode::QrCode;
use qrcode::render::svg;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tilerace_core::client_bug;
use tilerace_core::wire::RoomView;

use super::ApiError;
use super::Services;
use super::extract::{Query, Segment};
use crate::limits::Address;

const DEFAULT_PAGE: usize = 24;
const MAX_PAGE: usize = 100;
const MAX_LINK_BYTES: usize = 300;

#[derive(Deserialize, JsonSchema)]
pub(super) struct Paging {
    offset: Option<usize>,
    limit: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct RoomPage {
    rooms: Vec<RoomView>,
    total: usize,
    next_offset: Option<usize>,
}

pub(super) async fn list(
    State(services): State<Arc<Services>>,
    Query(paging): Query<Paging>,
) -> Result<Json<RoomPage>, ApiError> {
    let offset = paging.offset.unwrap_or(0);
    let limit = paging.limit.unwrap_or(DEFAULT_PAGE).clamp(1, MAX_PAGE);
    let (rooms, total) = services.lobby.list(offset, limit).await?;
    Ok(Json(RoomPage {
        rooms,
        total,
        next_offset: offset.checked_add(limit).filter(|&next| next < total),
    }))
}

pub(super) async fn show(
    State(services): State<Arc<Services>>,
    Segment(code): Segment,
    from: Address,
) -> Result<Json<RoomView>, ApiError> {
    Ok(Json(services.limits.guess(from, services.lobby.view_as_spectator(&code)).await?))
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Link {
    url: String,
    /// Adds a private server's access code to the link, as its fragment.
    #[serde(default)]
    access: bool,
}

/// The page names the link, because only it knows the address that people reach the server by.
/// The server adds the access code, which would reach a proxy's log if it came in the query.
pub(super) async fn qr_code(
    State(services): State<Arc<Services>>,
    Query(Link { mut url, access }): Query<Link>,
) -> Result<impl IntoResponse, ApiError> {
    let is_link =
        url.len() <= MAX_LINK_BYTES && (url.starts_with("http://") || url.starts_with("https://"));
    let access = services.access.as_ref().filter(|_| access);
    if let Some(access) = access {
        url.truncate(url.find('#').unwrap_or(url.len()));
        url.extend(
            ["#access="].into_iter().chain(utf8_percent_encode(&access.code, NON_ALPHANUMERIC)),
        );
    }
    let Some(code) = is_link.then(|| QrCode::new(&url).ok()).flatten() else {
        return Err(client_bug!(
            BadValue,
            "A QR code holds an http or https link of at most {MAX_LINK_BYTES} bytes."
        )
        .into());
    };
    let caching = if access.is_some() { "no-store" } else { "private, max-age=86400" };
    let headers = [(header::CONTENT_TYPE, "image/svg+xml"), (header::CACHE_CONTROL, caching)];
    Ok((headers, code.render::<svg::Color>().build()))
}
