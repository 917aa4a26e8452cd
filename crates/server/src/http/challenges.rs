//! Making and reading challenges. An attempt at one is made on the socket.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tilerace_core::{PlayerId, Size};

use super::extract::{Caller, Payload, Query, Reader, Segment};
use super::{ApiError, Services, results};
use crate::challenges::ChallengeView;
use crate::limits::Address;
use crate::store::{Challenge, OwnChallenge};

const DEFAULT_ENTRIES: i64 = 100;
const MAX_ENTRIES: i64 = 200;

type Shared = State<Arc<Services>>;
type Answer = Result<Json<ChallengeView>, ApiError>;

async fn view(
    services: &Services,
    challenge: Challenge,
    reader: Option<PlayerId>,
    limit: Option<i64>,
) -> Answer {
    let limit = limit.unwrap_or(DEFAULT_ENTRIES).clamp(0, MAX_ENTRIES);
    Ok(Json(services.challenges.view(challenge, reader, limit).await?))
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct NewChallenge {
    size: String,
    /// The id of a player to address it to.
    rival: Option<String>,
}

pub(super) async fn create(
    State(services): Shared,
    from: Address,
    Caller(own): Caller,
    Payload(form): Payload<NewChallenge>,
) -> Answer {
    let (size, mut rival) = (form.size.parse()?, None);
    if let Some(id) = form.rival {
        rival = Some(results::known_player(&services, &id).await?);
    }
    let challenge = services.challenges.create(from, &own.identity, size, rival).await?;
    view(&services, challenge, Some(own.identity.id), None).await
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Entries {
    limit: Option<i64>,
}

pub(super) async fn show(
    State(services): Shared,
    Segment(id): Segment,
    Reader(reader): Reader,
    Query(Entries { limit }): Query<Entries>,
) -> Answer {
    view(&services, services.challenges.find(&id).await?, reader, limit).await
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct DailyQuery {
    #[serde(default)]
    size: Size,
    #[schemars(with = "Option<String>")]
    day: Option<Date>,
    limit: Option<i64>,
}

pub(super) async fn daily(
    State(services): Shared,
    Reader(reader): Reader,
    Query(DailyQuery { size, day, limit }): Query<DailyQuery>,
) -> Answer {
    view(&services, services.challenges.daily(size, day).await?, reader, limit).await
}

#[derive(Serialize, JsonSchema)]
pub(super) struct OwnChallenges {
    challenges: Vec<OwnChallenge>,
}

pub(super) async fn list(
    State(services): Shared,
    Caller(own): Caller,
) -> Result<Json<OwnChallenges>, ApiError> {
    Ok(Json(OwnChallenges { challenges: services.store.challenges_of(own.identity.id).await? }))
}

pub(super) async fn mark_seen(
    State(services): Shared,
    Segment(id): Segment,
    Caller(own): Caller,
) -> Result<StatusCode, ApiError> {
    let challenge = services.challenges.find(&id).await?;
    services.store.mark_seen(challenge.id, own.identity.id).await?;
    Ok(StatusCode::NO_CONTENT)
}
