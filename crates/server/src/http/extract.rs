//! Extractors whose refusals are the API's own errors.

use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{FromRequest, FromRequestParts, Request};
use axum::http::header;
use axum::http::request::Parts;
use serde::de::DeserializeOwned;
use tilerace_core::wire::{ErrorCode, Refusal};
use tilerace_core::{PlayerId, refusal};

use super::Services;
use super::{ApiError, fields};
use crate::accounts::SignIn;
use crate::limits::Address;

const MAX_JSON_BYTES: usize = 4096;
const BODY_TIMEOUT: Duration = Duration::from_secs(60);

pub(super) struct Query<T>(pub(super) T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, ApiError> {
        Ok(Self(fields::from_query(parts.uri.query().unwrap_or_default())?))
    }
}

/// A JSON body. None at all reads as `{}`.
pub(super) struct Payload<T>(pub(super) T);

impl<T: DeserializeOwned, S: Sync> FromRequest<S> for Payload<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, _: &S) -> Result<Self, ApiError> {
        let body = receive_json(request.into_body(), MAX_JSON_BYTES).await?;
        Ok(Self(fields::from_json(if body.is_empty() { b"{}" } else { &body })?))
    }
}

pub(super) async fn receive_json(body: Body, max_bytes: usize) -> Result<Bytes, Refusal> {
    let too_large = || {
        refusal!(
            TooLarge,
            "body",
            "A request's body is at most {kilobytes} KB.",
            kilobytes = max_bytes >> 10
        )
    };
    receive(body, max_bytes, too_large).await
}

/// A whole body, within limits of size and time.
pub(super) async fn receive(
    body: Body,
    max_bytes: usize,
    too_large: impl FnOnce() -> Refusal,
) -> Result<Bytes, Refusal> {
    match tokio::time::timeout(BODY_TIMEOUT, axum::body::to_bytes(body, max_bytes)).await {
        Ok(Ok(bytes)) => Ok(bytes),
        Ok(Err(_)) => Err(too_large()),
        Err(_) => Err(refusal!(BadMessage, "slow_body", "The body took over a minute to arrive.")),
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

impl FromRequestParts<Arc<Services>> for Address {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &Arc<Services>) -> Result<Self, ApiError> {
        let address = parts.extensions.get().copied();
        Ok(address.ok_or_else(|| refusal!(Busy, "no_address", "The request has no address."))?)
    }
}

/// The player whose token is in the Authorization header.
pub(super) struct Caller(pub(super) SignIn);

impl FromRequestParts<Arc<Services>> for Caller {
    type Rejection = ApiError;

    async fn from_request_parts(
        parts: &mut Parts,
        services: &Arc<Services>,
    ) -> Result<Self, ApiError> {
        let sign_in =
            services.accounts.identities.find(bearer_token(parts).unwrap_or_default()).await?;
        let unknown = || {
            refusal!(
                Unauthorized,
                "no_token",
                "You are not signed in. This needs a player's token, sent as `Authorization: Bearer TOKEN`."
            )
        };
        Ok(Self(sign_in.ok_or_else(unknown)?))
    }
}

/// A caller who has the use of `/admin` at this moment.
pub(super) struct Admin(pub(super) PlayerId);

impl FromRequestParts<Arc<Services>> for Admin {
    type Rejection = ApiError;

    async fn from_request_parts(
        parts: &mut Parts,
        services: &Arc<Services>,
    ) -> Result<Self, ApiError> {
        let Caller(SignIn { identity, .. }) = Caller::from_request_parts(parts, services).await?;
        services.moderation.check_admin(identity.id).await?;
        Ok(Self(identity.id))
    }
}

/// The caller of a route that anyone may read. A token that is unknown or banned counts as none.
pub(super) struct Reader(pub(super) Option<PlayerId>);

impl FromRequestParts<Arc<Services>> for Reader {
    type Rejection = ApiError;

    async fn from_request_parts(
        parts: &mut Parts,
        services: &Arc<Services>,
    ) -> Result<Self, ApiError> {
        let Some(token) = bearer_token(parts) else { return Ok(Self(None)) };
        match services.accounts.identities.find(token).await {
            Err(refusal) if refusal.code == ErrorCode::Banned => Ok(Self(None)),
            found => Ok(Self(found?.map(|own| own.identity.id))),
        }
    }
}

fn bearer_token(parts: &Parts) -> Option<&str> {
    let (scheme, token) =
        parts.headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token)
}
