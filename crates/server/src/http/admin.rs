//! The routes behind `/admin`, and a player's report to it.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tilerace_core::RaceId;

use super::extract::{Admin, Caller, Payload, Query, Segment};
use super::{ApiError, Services, results};
use crate::limits::{Address, Client};
use crate::moderation::{Case, OrderForm, ReportForm};
use crate::store::{Actor, AuditPage, DayOfUse, Entry, Evidence, Found, Notice};

type Shared = State<Arc<Services>>;
type Answer<T> = Result<Json<T>, ApiError>;

pub(super) async fn report(
    State(services): Shared,
    from: Address,
    Caller(own): Caller,
    Payload(form): Payload<ReportForm>,
) -> Result<StatusCode, ApiError> {
    services.reporting.report(from, &own.identity, form).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Queue {
    cases: Vec<Case>,
}

pub(super) async fn queue(State(services): Shared, _: Admin) -> Answer<Queue> {
    Ok(Json(Queue { cases: services.moderation.queue().await? }))
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Overview {
    live: Live,
    /// The last 30, oldest first. Empty until the server has first counted them: ask again.
    days: Vec<DayOfUse>,
    /// The latest count of the days failed, so they are missing or old. Asking again counts again.
    count_failed: bool,
    #[serde(flatten)]
    notice: Notice,
}

#[derive(Serialize, JsonSchema)]
struct Live {
    online: usize,
    waiting: usize,
    rooms: i64,
    tournaments: i64,
}

pub(super) async fn overview(State(services): Shared, _: Admin) -> Answer<Overview> {
    let census = services.lobby.census().await?;
    let (rooms, tournaments) = services.store.open_counts().await?;
    let live = Live { online: census.online, waiting: census.waiters.len(), rooms, tournaments };
    let (days, count_failed) = services.moderation.recent_use().await;
    services.enforcer.show_notice().await;
    Ok(Json(Overview { live, days, count_failed, notice: services.enforcer.notice() }))
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Search {
    /// An id, or a part of a name.
    text: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct FoundPlayers {
    players: Vec<Found>,
}

pub(super) async fn players(
    State(services): Shared,
    _: Admin,
    Query(Search { text }): Query<Search>,
) -> Answer<FoundPlayers> {
    Ok(Json(FoundPlayers { players: services.store.find_players(&text).await? }))
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct SuspectRace {
    race: Option<RaceId>,
}

pub(super) async fn evidence(
    State(services): Shared,
    Admin(admin): Admin,
    from: Address,
    Segment(id): Segment,
    Query(SuspectRace { race }): Query<SuspectRace>,
) -> Answer<Evidence> {
    let client = Client::new(from, Some(admin));
    Ok(Json(services.analyses.evidence(client, results::player_id(&id)?, race).await?))
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Earlier {
    /// The `cursor` of an earlier answer.
    after: Option<i64>,
}

pub(super) async fn log(
    State(services): Shared,
    _: Admin,
    Query(Earlier { after }): Query<Earlier>,
) -> Answer<AuditPage> {
    Ok(Json(services.store.audit_log(after).await?))
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Acted {
    /// Null if things were so already.
    entry: Option<Entry>,
}

pub(super) async fn act(
    State(services): Shared,
    Admin(admin): Admin,
    Payload(form): Payload<OrderForm>,
) -> Answer<Acted> {
    services.reporting.await_row(form.subject.as_deref().unwrap_or_default()).await?;
    let entry = services.moderation.carry_out(Actor::Admin(admin), form.check()?).await?;
    services.enforcer.catch_up().await;
    Ok(Json(Acted { entry }))
}
