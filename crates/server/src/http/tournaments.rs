//! Making, reading and running a tournament. Entering one is done on the socket.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use schemars::JsonSchema;
use serde::Deserialize;
use tilerace_core::PlayerId;
use tilerace_tournament::{Action, ActionForm, Paging, SettingsForm, View};

use super::extract::{Caller, Payload, Query, Reader, Segment};
use super::{ApiError, Services};
use crate::clock;
use crate::limits::Address;
use crate::store::TournamentLists;

const OWN_SHOWN: i64 = 30;

type Shared = State<Arc<Services>>;
type Answer = Result<Json<View>, ApiError>;

#[derive(Deserialize, JsonSchema)]
pub(super) struct Past {
    before: Option<i64>,
}

pub(super) async fn list(
    State(services): Shared,
    Reader(reader): Reader,
    Query(Past { before }): Query<Past>,
) -> Result<Json<TournamentLists>, ApiError> {
    let mut lists = services.store.listed_tournaments(before.unwrap_or(i64::MAX)).await?;
    if let Some(reader) = reader {
        lists.own = services.store.tournaments_of(reader, OWN_SHOWN).await?;
    }
    Ok(Json(lists))
}

pub(super) async fn create(
    State(services): Shared,
    from: Address,
    Caller(own): Caller,
    Payload(form): Payload<SettingsForm>,
) -> Answer {
    let settings = form.check(clock::date())?;
    Ok(Json(services.tournaments.create(from, &own.identity, settings).await?))
}

pub(super) async fn show(
    State(services): Shared,
    Segment(code): Segment,
    from: Address,
    Reader(reader): Reader,
    Query(paging): Query<Paging>,
) -> Answer {
    let all = &services.tournaments;
    Ok(Json(all.by_code(from, &code, reader, |code| all.view(code, paging, reader)).await?))
}

pub(super) async fn results(
    State(services): Shared,
    Segment(code): Segment,
    from: Address,
) -> Result<impl IntoResponse, ApiError> {
    let all = &services.tournaments;
    let read = async |code| Ok((code, all.results_csv(code).await?));
    let (code, sheet) = all.by_code(from, &code, None, read).await?;
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8".into()),
        (header::CONTENT_DISPOSITION, format!(r#"attachment; filename="results-{code}.csv""#)),
    ];
    Ok((headers, sheet))
}

pub(super) async fn start(
    State(services): Shared,
    Segment(code): Segment,
    from: Address,
    Caller(own): Caller,
) -> Answer {
    carry_out(&services, &code, from, own.identity.id, Action::Start).await
}

pub(super) async fn act(
    State(services): Shared,
    Segment(code): Segment,
    from: Address,
    Caller(own): Caller,
    Payload(form): Payload<ActionForm>,
) -> Answer {
    carry_out(&services, &code, from, own.identity.id, form.check()?).await
}

async fn carry_out(
    services: &Services,
    code: &str,
    from: Address,
    by: PlayerId,
    action: Action,
) -> Answer {
    let all = &services.tournaments;
    Ok(Json(all.by_code(from, code, Some(by), |code| all.act(code, by, action)).await?))
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct Appointment {
    key: String,
}

pub(super) async fn appoint(
    State(services): Shared,
    Segment(code): Segment,
    from: Address,
    Caller(own): Caller,
    Payload(Appointment { key }): Payload<Appointment>,
) -> Answer {
    let (all, referee) = (&services.tournaments, &own.identity);
    Ok(Json(
        all.by_code(from, &code, Some(referee.id), |code| all.appoint(code, referee, key)).await?,
    ))
}

pub(super) async fn run_again(
    State(services): Shared,
    Segment(code): Segment,
    from: Address,
    Caller(own): Caller,
) -> Answer {
    let (all, owner) = (&services.tournaments, &own.identity);
    Ok(Json(
        all.by_code(from, &code, Some(owner.id), |code| all.run_again(from, code, owner)).await?,
    ))
}

pub(super) async fn delete(
    State(services): Shared,
    Segment(code): Segment,
    from: Address,
    Caller(own): Caller,
) -> Result<StatusCode, ApiError> {
    let (all, by) = (&services.tournaments, own.identity.id);
    all.by_code(from, &code, Some(by), |code| all.delete(code, by)).await?;
    Ok(StatusCode::NO_CONTENT)
}
