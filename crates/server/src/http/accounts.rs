//! The account's routes. A token travels only in the Authorization header.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use futures_util::{StreamExt, TryStreamExt, stream};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tilerace_core::wire::Refusal;
use tilerace_core::{Player, refusal};

use super::ApiError;
use super::Services;
use super::downloads::{Download, json_after};
use super::extract::{Caller, Payload};
use crate::limits::{Address, Client};
use crate::players::Identity;

const RACES_PER_EXPORT_QUERY: i64 = 20;
/// They are read in one piece. This is several a day for years.
const MAX_TOURNAMENTS_EXPORTED: i64 = 10_000;

type Shared = State<Arc<Services>>;

#[derive(Serialize, JsonSchema)]
pub(super) struct Account {
    player: Player,
    registered: bool,
}

impl Account {
    fn of(identity: &Identity) -> Json<Self> {
        Json(Self { player: identity.player(), registered: identity.is_registered() })
    }
}

pub(super) async fn show(Caller(own): Caller) -> Json<Account> {
    Account::of(&own.identity)
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Registration {
    name: Option<String>,
    password: String,
}

pub(super) async fn register(
    State(services): Shared,
    from: Address,
    Caller(own): Caller,
    Payload(form): Payload<Registration>,
) -> Result<Json<Account>, ApiError> {
    let name = form.name.as_deref().map(str::parse).transpose()?;
    to_the_end(async move {
        services
            .accounts
            .register(from, &own, name, form.password)
            .await
            .map(|()| Account::of(&own.identity))
    })
    .await
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Credentials {
    name: String,
    password: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct SignedIn {
    player: Player,
    token: String,
}

pub(super) async fn sign_in(
    State(services): Shared,
    from: Address,
    Payload(form): Payload<Credentials>,
) -> Result<Json<SignedIn>, ApiError> {
    let (player, token) =
        to_the_end(async move { services.accounts.sign_in(from, &form.name, form.password).await })
            .await?;
    Ok(Json(SignedIn { player, token }))
}

pub(super) async fn sign_out(
    State(services): Shared,
    Caller(own): Caller,
) -> Result<StatusCode, ApiError> {
    to_the_end(async move { services.accounts.sign_out(&own).await })
        .await
        .map(|()| StatusCode::NO_CONTENT)
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct PasswordChange {
    current: String,
    password: String,
}

pub(super) async fn change_password(
    State(services): Shared,
    from: Address,
    Caller(own): Caller,
    Payload(form): Payload<PasswordChange>,
) -> Result<StatusCode, ApiError> {
    to_the_end(async move {
        services.accounts.change_password(from, &own, form.current, form.password).await
    })
    .await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Deletion {
    #[serde(default)]
    password: String,
}

pub(super) async fn delete(
    State(services): Shared,
    from: Address,
    Caller(own): Caller,
    Payload(form): Payload<Deletion>,
) -> Result<StatusCode, ApiError> {
    to_the_end(async move { services.accounts.delete_account(from, &own, form.password).await })
        .await?;
    Ok(StatusCode::NO_CONTENT)
}

/// A handler is dropped when its client hangs up. A change that stopped there would be in the
/// store but not in memory, where a revoked token would live on.
async fn to_the_end<T: Send + 'static>(
    change: impl Future<Output = Result<T, Refusal>> + Send + 'static,
) -> Result<T, ApiError> {
    let failed = || refusal!(Busy, "change_failed", "The change failed. Try again.");
    Ok(tokio::spawn(change).await.map_err(|_| failed())??)
}

/// One JSON object, written a page of solves or races at a time however many there are.
pub(super) async fn export(
    State(services): Shared,
    from: Address,
    Caller(own): Caller,
) -> Result<impl IntoResponse, ApiError> {
    let id = own.identity.id;
    let client = Client::new(from, Some(id));
    let download = Download::begin(services.clone(), client).await?;
    let opening =
        json_after(r#"{"profile":"#, &super::results::profile_of(&services, id, None).await?);
    let entered = services.store.tournaments_of(id, MAX_TOURNAMENTS_EXPORTED).await?;
    let tournaments = json_after(r#","tournaments":"#, &entered);
    let challenges = json_after(r#","challenges":"#, &services.store.challenge_records(id).await?);
    let invitations =
        json_after(r#","invitations":"#, &services.store.invitation_settings(id).await?);
    let reports = json_after(r#","reports":"#, &services.store.reports_by(id).await?);
    let settings = json_after(r#","practice_settings":"#, &services.practice.settings(id).await?);
    let practice = super::practice::exported(services.clone(), client, id);
    let pages = stream::try_unfold(i64::MAX, move |before| {
        let services = services.clone();
        async move {
            let races = services.store.races_of(id, before, RACES_PER_EXPORT_QUERY, true).await?;
            let oldest = races.last().map(|race| race.started_at);
            Ok::<_, Refusal>(
                oldest.map(|oldest| (stream::iter(races).map(Ok::<_, Refusal>), oldest)),
            )
        }
    });
    let mut separator = "\n";
    let races = pages
        .try_flatten()
        .map_ok(move |race| download.clone().race(std::mem::replace(&mut separator, ",\n"), race))
        .try_flatten();
    let text = |text: &'static str| stream::iter([Ok(text.into())]);
    let body =
        stream::iter([opening, tournaments, challenges, invitations, reports, settings].map(Ok))
            .chain(text(r#","practice":["#))
            .chain(practice)
            .chain(text(r#"],"races":["#))
            .chain(races)
            .chain(text("]}\n"));
    let headers = [
        (header::CONTENT_TYPE, "application/json"),
        (header::CONTENT_DISPOSITION, r#"attachment; filename="tilerace.json""#),
    ];
    Ok((headers, Body::from_stream(body)))
}
