//! Who is there to race, and whose invitations the caller takes.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::extract::{Caller, Payload, Query, Reader, Segment};
use super::{ApiError, Services, results};
use crate::limits::Address;
use crate::rivals::LobbyView;
use crate::store::{InvitationSettings, Rival};

type Shared = State<Arc<Services>>;
type Answer<T> = Result<Json<T>, ApiError>;

pub(super) async fn lobby(State(services): Shared, Reader(reader): Reader) -> Answer<LobbyView> {
    Ok(Json(services.rivals.lobby_view(reader).await?))
}

#[derive(Serialize, JsonSchema)]
pub(super) struct RivalList {
    players: Vec<Rival>,
}

pub(super) async fn recent(State(services): Shared, Caller(own): Caller) -> Answer<RivalList> {
    let met = services.store.recent_rivals(own.identity.id).await?;
    Ok(Json(RivalList { players: services.rivals.mark_online(met, Some(own.identity.id)).await? }))
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Search {
    name: String,
}

pub(super) async fn search(
    State(services): Shared,
    from: Address,
    Reader(reader): Reader,
    Query(Search { name }): Query<Search>,
) -> Answer<RivalList> {
    services.limits.searches.charge(from)?;
    let found = match name.parse() {
        Ok(part) => services.store.search_players(&part, reader).await?,
        Err(_) => Vec::new(),
    };
    Ok(Json(RivalList { players: services.rivals.mark_online(found, reader).await? }))
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Presence {
    /// False also for one who takes no invitations from the caller.
    online: bool,
    /// Whether the caller has blocked them.
    blocked: bool,
}

pub(super) async fn presence(
    State(services): Shared,
    Segment(id): Segment,
    Reader(reader): Reader,
) -> Answer<Presence> {
    let id = results::player_id(&id)?;
    let online = !services.rivals.online(vec![id], reader).await?.is_empty();
    let blocked = match reader {
        Some(reader) => services.store.has_blocked(reader, id).await?,
        None => false,
    };
    Ok(Json(Presence { online, blocked }))
}

pub(super) async fn settings(
    State(services): Shared,
    Caller(own): Caller,
) -> Answer<InvitationSettings> {
    Ok(Json(services.store.invitation_settings(own.identity.id).await?))
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct InvitationChoice {
    allowed: bool,
}

pub(super) async fn change_settings(
    State(services): Shared,
    Caller(own): Caller,
    Payload(choice): Payload<InvitationChoice>,
) -> Answer<InvitationSettings> {
    let id = own.identity.id;
    own.identity.ensure_stored(&services.journal).await?;
    services.store.allow_invitations(id, choice.allowed).await?;
    Ok(Json(services.store.invitation_settings(id).await?))
}

pub(super) async fn block(
    State(services): Shared,
    Segment(id): Segment,
    Caller(own): Caller,
) -> Result<StatusCode, ApiError> {
    let other = results::known_player(&services, &id).await?;
    own.identity.ensure_stored(&services.journal).await?;
    services.rivals.block(own.identity.id, other).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub(super) async fn unblock(
    State(services): Shared,
    Segment(id): Segment,
    Caller(own): Caller,
) -> Result<StatusCode, ApiError> {
    services.store.unblock(own.identity.id, results::player_id(&id)?).await?;
    Ok(StatusCode::NO_CONTENT)
}
