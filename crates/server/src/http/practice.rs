//! The practice that an account keeps.

use std::marker::PhantomData;
use std::sync::Arc;

use axum::Json;
use axum::body::{Body, Bytes};
use axum::extract::{FromRequest, Request, State};
use axum::http::header;
use axum::response::IntoResponse;
use futures_util::{Stream, stream};
use schemars::JsonSchema;
use serde::Deserialize;
use tilerace_core::PlayerId;
use tilerace_core::wire::Refusal;

use super::downloads::json_after;
use super::extract::{Caller, Payload, Query, receive_json};
use super::{ApiError, Services};
use crate::accounts::{SignIn, no_password};
use crate::limits::{Address, Client, Turn};
use crate::practice::{Changes, MAX_BODY_BYTES, Receipt, Settings, Upload};

type Shared = State<Arc<Services>>;

/// A JSON body of solves, in the shape of `T`. It is left unread until the caller's turn.
pub(super) struct Solves<T>(Body, PhantomData<fn() -> T>);

impl<T, S: Sync> FromRequest<S> for Solves<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, _: &S) -> Result<Self, ApiError> {
        Ok(Self(request.into_body(), PhantomData))
    }
}

impl<T> Solves<T> {
    pub(super) async fn receive(
        self,
        services: &Services,
        client: Client,
    ) -> Result<(Bytes, Turn), Refusal> {
        let turn = services.practice.turn(client).await?;
        Ok((receive_json(self.0, MAX_BODY_BYTES).await?, turn))
    }
}

/// A guest lives in one browser, and so does their practice.
fn with_password(own: &SignIn) -> Result<PlayerId, Refusal> {
    let id = own.identity.is_registered().then_some(own.identity.id);
    id.ok_or_else(no_password)
}

pub(super) async fn add(
    State(services): Shared,
    from: Address,
    Caller(own): Caller,
    solves: Solves<Upload<'static>>,
) -> Result<Json<Receipt>, ApiError> {
    let id = with_password(&own)?;
    let (body, turn) = solves.receive(&services, Client::new(from, Some(id))).await?;
    Ok(Json(services.practice.add((from, id), &turn, body).await?))
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Since {
    #[serde(default)]
    after: i64,
}

pub(super) async fn changes(
    State(services): Shared,
    from: Address,
    Caller(own): Caller,
    Query(Since { after }): Query<Since>,
) -> Result<impl IntoResponse, ApiError> {
    let id = with_password(&own)?;
    let turn = services.practice.turn(Client::new(from, Some(id))).await?;
    let json = services.practice.changes(id, after, &turn, |page| json_after("", &page)).await?;
    Ok((
        [(header::CONTENT_TYPE, "application/json")],
        Bytes::from_owner(Page { json, _turn: turn }),
    ))
}

/// It keeps its turn until it has been sent, so slow readers cannot pile pages up in memory.
struct Page {
    json: Bytes,
    _turn: Turn,
}

impl AsRef<[u8]> for Page {
    fn as_ref(&self) -> &[u8] {
        &self.json
    }
}

pub(super) async fn settings(
    State(services): Shared,
    Caller(own): Caller,
) -> Result<Json<Settings>, ApiError> {
    Ok(Json(services.practice.settings(with_password(&own)?).await?))
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct PracticeChoice {
    on_profile: bool,
}

pub(super) async fn change_settings(
    State(services): Shared,
    Caller(own): Caller,
    Payload(choice): Payload<PracticeChoice>,
) -> Result<Json<Settings>, ApiError> {
    let id = with_password(&own)?;
    services.store.show_practice(id, choice.on_profile).await?;
    Ok(Json(services.practice.settings(id).await?))
}

/// The sessions and solves of an export, as the items of a JSON list, a page at a time.
pub(super) fn exported(
    services: Arc<Services>,
    client: Client,
    id: PlayerId,
) -> impl Stream<Item = Result<Bytes, Refusal>> {
    stream::try_unfold(Some((0, "\n")), move |next| {
        let services = services.clone();
        async move {
            let Some((after, mut separator)) = next else { return Ok(None) };
            let write = move |Changes { entries, cursor, more, .. }| {
                let mut text = Vec::new();
                for entry in
                    entries.iter().filter(|one| one.session.is_some() || one.solve.is_some())
                {
                    text.extend(json_after(std::mem::replace(&mut separator, ",\n"), entry));
                }
                Some((text.into(), more.then_some((cursor, separator))))
            };
            let turn = services.practice.turn(client).await?;
            services.practice.changes(id, after, &turn, write).await
        }
    })
}
