//! Extractors whose refusals are the API's own errors.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::{ConnectInfo, FromRequestParts};
use axum::http::header;
use axum::http::request::Parts;
use serde::de::DeserializeOwned;
use tilerace_core::wire::ErrorCode;

use super::ApiError;
use crate::app::App;
use crate::limits::Address;
use crate::players::Identity;

pub(super) struct Query<T>(pub(super) T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, ApiError> {
        let query = axum::extract::Query::try_from_uri(&parts.uri);
        query
            .map(|query| Self(query.0))
            .map_err(|error| ErrorCode::BadValue.because(format!("{error}.")).into())
    }
}

/// The one variable part of a route. Text that is not UTF-8 reads as empty, and so finds nothing.
pub(super) struct Segment(pub(super) String);

impl<S: Send + Sync> FromRequestParts<S> for Segment {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, ApiError> {
        let path = axum::extract::Path::<String>::from_request_parts(parts, state).await;
        Ok(Self(path.map(|path| path.0).unwrap_or_default()))
    }
}

impl FromRequestParts<Arc<App>> for Address {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<App>) -> Result<Self, ApiError> {
        let peer = parts.extensions.get::<ConnectInfo<SocketAddr>>();
        let peer = peer.ok_or_else(|| ErrorCode::Busy.because("The request has no address."))?;
        Ok(Self::new(peer.ip()))
    }
}

/// The player whose token is in the Authorization header.
pub(super) struct Caller(pub(super) Arc<Identity>);

impl FromRequestParts<Arc<App>> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, ApiError> {
        let value = parts.headers.get(header::AUTHORIZATION).and_then(|value| value.to_str().ok());
        let token = value
            .and_then(|value| value.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        let identity = token.and_then(|(_, token)| app.players.find(token));
        let message = "This needs a player's token, sent as `Authorization: Bearer TOKEN`.";
        identity.map(Self).ok_or_else(|| ErrorCode::Unauthorized.because(message).into())
    }
}
