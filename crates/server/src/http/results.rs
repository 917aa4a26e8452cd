//! Replays, the feed of races, profiles and leaderboards.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tilerace_core::wire::{ErrorCode, Refusal};
use tilerace_core::{PlayerId, RaceId, refusal};

use super::ApiError;
use super::Services;
use super::downloads::Download;
use super::extract::{Query, Reader, Segment};
use crate::limits::{Address, Client};
use crate::store::{
    Feed, Highlight, Leaderboard, LeaderboardQuery, Profile, Replay, is_same_name, no_such_player,
    no_such_race,
};

const DEFAULT_RACES: i64 = 20;
const MAX_RACES: i64 = 50;

type Shared = State<Arc<Services>>;

pub(super) async fn replay(
    State(services): Shared,
    Segment(id): Segment,
    from: Address,
    Reader(reader): Reader,
) -> Result<Response, ApiError> {
    let replay = replay_of(&services, &id, reader).await?;
    if replay.is_complete() {
        return Ok(Json(replay).into_response());
    }
    // It is read again in its turn, so that it takes no memory while it waits.
    drop(replay);
    let download = Download::begin(services.clone(), Client::new(from, None)).await?;
    let body = Body::from_stream(download.race("", replay_of(&services, &id, reader).await?));
    Ok(([(header::CONTENT_TYPE, "application/json")], body).into_response())
}

pub(super) async fn replay_of(
    services: &Services,
    id: &str,
    reader: Option<PlayerId>,
) -> Result<Replay, Refusal> {
    services.store.replay_for(race_id(id)?, reader).await?.ok_or_else(no_such_race)
}

pub(super) fn race_id(text: &str) -> Result<RaceId, Refusal> {
    text.parse().map_err(|_| no_such_race())
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Versus {
    versus: Option<PlayerId>,
}

pub(super) async fn profile(
    State(services): Shared,
    Segment(id): Segment,
    Query(query): Query<Versus>,
) -> Result<Json<Profile>, ApiError> {
    Ok(Json(profile_of(&services, player_id(&id)?, query.versus).await?))
}

/// Only a player with a password has a name that is theirs alone.
pub(super) async fn profile_by_name(
    State(services): Shared,
    Segment(name): Segment,
) -> Result<Json<Profile>, ApiError> {
    let unknown = || refusal!(NotFound, "name", "No player with a password has that name.");
    let name = name.parse().map_err(|_| unknown())?;
    let owner = services.store.account_by_name(&name).await?;
    let owner = owner.filter(|owner| !owner.banned && is_same_name(&owner.player.name, &name));
    Ok(Json(profile_of(&services, owner.ok_or_else(unknown)?.player.id, None).await?))
}

pub(super) async fn profile_of(
    services: &Services,
    id: PlayerId,
    rival: Option<PlayerId>,
) -> Result<Profile, Refusal> {
    match services.store.profile(id, rival).await? {
        Some(profile) => Ok(profile),
        None => services
            .accounts
            .identities
            .visitor(id)
            .await?
            .map(|one| Profile::blank(&one))
            .ok_or_else(no_such_player),
    }
}

/// The id of a player who is stored, or is a visitor now.
pub(super) async fn known_player(services: &Services, text: &str) -> Result<PlayerId, Refusal> {
    let id = player_id(text)?;
    let is_known = services.store.account_by_id(id).await?.is_some()
        || services.accounts.identities.visitor(id).await?.is_some();
    is_known.then_some(id).ok_or_else(no_such_player)
}

pub(super) fn player_id(text: &str) -> Result<PlayerId, Refusal> {
    text.parse().map_err(|_| no_such_player())
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Paging {
    before: Option<i64>,
    limit: Option<i64>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct RacePage {
    races: Vec<Replay>,
    next_before: Option<i64>,
}

pub(super) async fn races(
    State(services): Shared,
    Segment(id): Segment,
    Reader(reader): Reader,
    Query(paging): Query<Paging>,
) -> Result<Json<RacePage>, ApiError> {
    let limit = paging.limit.unwrap_or(DEFAULT_RACES).clamp(1, MAX_RACES);
    let before = paging.before.unwrap_or(i64::MAX);
    let mut races = services.store.races_of(player_id(&id)?, before, limit + 1, false).await?;
    let has_more = races.len() > limit as usize;
    races.truncate(limit as usize);
    for race in races.iter_mut().filter(|_| reader.is_some()) {
        match services.store.unseal(race, reader).await {
            Err(refusal) if refusal.code == ErrorCode::Sealed => {}
            outcome => outcome?,
        }
    }
    Ok(Json(RacePage {
        next_before: races.last().filter(|_| has_more).map(|race| race.started_at),
        races,
    }))
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct FeedPaging {
    /// The `cursor` of the page before.
    after: Option<String>,
    limit: Option<i64>,
}

pub(super) async fn feed(
    State(services): Shared,
    Query(paging): Query<FeedPaging>,
) -> Result<Json<Feed>, ApiError> {
    let limit = paging.limit.unwrap_or(DEFAULT_RACES).clamp(1, MAX_RACES);
    let after = paging.after.as_deref().map(str::parse).transpose()?;
    Ok(Json(services.store.feed(after, limit as usize).await?))
}

pub(super) async fn leaderboard(
    State(services): Shared,
    Query(query): Query<LeaderboardQuery>,
) -> Result<Json<Leaderboard>, ApiError> {
    Ok(Json(services.store.leaderboard(&query).await?))
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Highlights {
    solves: Vec<Highlight>,
}

pub(super) async fn highlights(State(services): Shared) -> Result<Json<Highlights>, ApiError> {
    Ok(Json(Highlights { solves: services.store.highlights().await? }))
}
