//! Analyses and hints, for players who are not in the middle of a race.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tilerace_core::refusal;
use tilerace_core::wire::Refusal;
use tilerace_records::practice::PlayedBoard;

use super::Services;
use super::extract::{Caller, Payload, Segment};
use super::practice::Solves;
use super::{ApiError, results};
use crate::accounts::SignIn;
use crate::analysis::{Best, Progress, Solve};
use crate::limits::{Address, Client};
use crate::practice;

type Shared = State<Arc<Services>>;

/// Asked before the work and after it, since a race may be dealt in between.
async fn check_not_racing(services: &Services, caller: &SignIn) -> Result<(), Refusal> {
    if services.lobby.seating(caller.identity.id).await?.is_some_and(|seat| seat.is_racing) {
        return Err(refusal!(InRace, "hints", "Hints and analysis wait until your race is over."));
    }
    Ok(())
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Working {
    working: bool,
    /// The share of the 4x4 tables that is built, if that is what the analysis waits for.
    tables_built: Option<f64>,
}

pub(super) async fn analysis(
    State(services): Shared,
    Segment(id): Segment,
    from: Address,
    Caller(caller): Caller,
) -> Result<Response, ApiError> {
    check_not_racing(&services, &caller).await?;
    let (reader, race) = (Some(caller.identity.id), results::race_id(&id)?);
    let replay = results::replay_of(&services, &id, reader);
    let progress = services.analyses.analysis(Client::new(from, reader), race, replay).await?;
    // The analysis may have been made for someone else.
    services.store.check_unsealed(race, reader).await?;
    check_not_racing(&services, &caller).await?;
    Ok(answer(progress))
}

pub(super) async fn of_solve(
    State(services): Shared,
    from: Address,
    Caller(caller): Caller,
    body: Solves<PlayedBoard>,
) -> Result<Response, ApiError> {
    check_not_racing(&services, &caller).await?;
    let client = Client::new(from, Some(caller.identity.id));
    let (body, turn) = body.receive(&services, client).await?;
    let read = move || practice::read(&body).and_then(Solve::checked);
    let solve = services.practice.apart(&turn, read).await??;
    let begun = services.analyses.begin_solve(client, solve).await?;
    drop(turn);
    let progress = services.analyses.progress(begun).await?;
    check_not_racing(&services, &caller).await?;
    Ok(answer(progress))
}

fn answer(progress: Progress) -> Response {
    match progress {
        Progress::Done(json) => {
            ([(header::CONTENT_TYPE, "application/json")], json).into_response()
        }
        Progress::Working(tables_built) => {
            (StatusCode::ACCEPTED, Json(Working { working: true, tables_built })).into_response()
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "HintRequest")]
pub(super) struct Question {
    board: String,
}

pub(super) async fn hint(
    State(services): Shared,
    from: Address,
    Caller(caller): Caller,
    Payload(question): Payload<Question>,
) -> Result<Json<Best>, ApiError> {
    check_not_racing(&services, &caller).await?;
    let best = services
        .analyses
        .hint(Client::new(from, Some(caller.identity.id)), question.board.parse()?)
        .await?;
    check_not_racing(&services, &caller).await?;
    Ok(Json(best))
}
