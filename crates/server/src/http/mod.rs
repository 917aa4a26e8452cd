//! The routes.

mod access;
mod accounts;
mod admin;
mod analysis;
mod assets;
mod challenges;
mod cross_origin;
#[cfg(test)]
mod description;
mod downloads;
mod error;
mod extract;
mod fields;
mod gate;
mod links;
mod listener;
mod pages;
mod photos;
mod practice;
mod preview;
mod results;
mod rivals;
mod rooms;
mod tournaments;

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, delete, get, post, put};
use tilerace_core::{client_bug, refusal};

pub(crate) use downloads::Downloads;
pub(crate) use error::ApiError;
pub(crate) use gate::Gate;
pub(crate) use listener::{accept, bind, reachable};

use crate::access::Access;
use crate::accounts::Accounts;
use crate::analysis::Analyses;
use crate::challenges::Challenges;
use crate::config::Config;
use crate::limits::{Address, Limits};
use crate::lobby::Lobby;
use crate::moderation::{Enforcer, Moderation, Reporting};
use crate::photos::Uploads;
use crate::practice::Practice;
use crate::rivals::Rivals;
use crate::socket::Sockets;
use crate::store::{Journal, Store};
use crate::tournaments::Tournaments;

/// What the routes call.
pub(crate) struct Services {
    pub(crate) config: Config,
    pub(crate) store: Arc<Store>,
    pub(crate) journal: Arc<Journal>,
    pub(crate) lobby: Arc<Lobby>,
    pub(crate) accounts: Arc<Accounts>,
    pub(crate) tournaments: Arc<Tournaments>,
    pub(crate) challenges: Arc<Challenges>,
    pub(crate) rivals: Arc<Rivals>,
    pub(crate) sockets: Arc<Sockets>,
    pub(crate) limits: Arc<Limits>,
    /// None on a public server.
    pub(crate) access: Option<Arc<Access>>,
    pub(crate) moderation: Moderation,
    pub(crate) enforcer: Arc<Enforcer>,
    pub(crate) reporting: Reporting,
    pub(crate) analyses: Analyses,
    pub(crate) practice: Practice,
    pub(crate) uploads: Uploads,
    pub(crate) downloads: Downloads,
}

fn router(services: Arc<Services>) -> Router {
    Router::new()
        .route("/ws", get(open_socket))
        .route("/healthz", get("ok\n"))
        .route("/readyz", get(readiness))
        .route("/assets/{*path}", get(assets::serve))
        .route("/service-worker.js", get(assets::service_worker))
        .route("/api/openapi.json", get(assets::api_description))
        .route("/api/access", post(access::enter))
        .route("/api/rooms", get(rooms::list))
        .route("/api/rooms/{code}", get(rooms::show))
        .route("/api/rooms/{code}/photo", put(photos::upload))
        .route("/api/photos/{id}", get(photos::fetch))
        .route("/api/tournaments", get(tournaments::list).post(tournaments::create))
        .route("/api/tournaments/{code}", get(tournaments::show).delete(tournaments::delete))
        .route("/api/tournaments/{code}/results.csv", get(tournaments::results))
        .route("/api/tournaments/{code}/start", post(tournaments::start))
        .route("/api/tournaments/{code}/actions", post(tournaments::act))
        .route("/api/tournaments/{code}/referees", post(tournaments::appoint))
        .route("/api/tournaments/{code}/again", post(tournaments::run_again))
        .route("/api/tournaments/{code}/photo", put(photos::upload_for_tournament))
        .route("/api/daily", get(challenges::daily))
        .route("/api/challenges", get(challenges::list).post(challenges::create))
        .route("/api/challenges/{id}", get(challenges::show))
        .route("/api/challenges/{id}/seen", post(challenges::mark_seen))
        .route("/api/lobby", get(rivals::lobby))
        .route("/api/rivals", get(rivals::recent))
        .route("/api/players", get(rivals::search))
        .route("/api/players/{id}/presence", get(rivals::presence))
        .route("/api/account/invitations", get(rivals::settings).put(rivals::change_settings))
        .route("/api/account/blocks/{id}", put(rivals::block).delete(rivals::unblock))
        .route("/api/highlights", get(results::highlights))
        .route("/api/qr", get(rooms::qr_code))
        .route("/api/races", get(results::feed))
        .route("/api/races/{id}", get(results::replay))
        .route("/api/races/{id}/analysis", get(analysis::analysis))
        .route("/api/analysis", post(analysis::of_solve))
        .route("/api/hint", post(analysis::hint))
        .route("/api/players/{id}", get(results::profile))
        .route("/api/players/{id}/races", get(results::races))
        .route("/api/names/{name}", get(results::profile_by_name))
        .route("/api/leaderboard", get(results::leaderboard))
        .route(
            "/api/account",
            get(accounts::show).post(accounts::register).delete(accounts::delete),
        )
        .route("/api/account/password", put(accounts::change_password))
        .route("/api/account/export", get(accounts::export))
        .route("/api/account/practice", get(practice::changes).post(practice::add))
        .route(
            "/api/account/practice/settings",
            get(practice::settings).put(practice::change_settings),
        )
        .route("/api/sessions", post(accounts::sign_in))
        .route("/api/sessions/current", delete(accounts::sign_out))
        .route("/api/reports", post(admin::report))
        .route("/api/admin/queue", get(admin::queue))
        .route("/api/admin/overview", get(admin::overview))
        .route("/api/admin/players", get(admin::players))
        .route("/api/admin/players/{id}/evidence", get(admin::evidence))
        .route("/api/admin/log", get(admin::log))
        .route("/api/admin/actions", post(admin::act))
        .method_not_allowed_fallback(wrong_method)
        .route("/api/{*path}", any(no_such_route))
        .merge(pages::routes())
        .with_state(services)
}

/// A refusal names the one version that is spoken, as RFC 6455 asks.
async fn open_socket(services: State<Arc<Services>>, from: Address, request: Request) -> Response {
    let has_pass = access::has_pass(&services, request.headers());
    services.sockets.clone().upgrade(from, has_pass, request).unwrap_or_else(|refusal| {
        ([(header::SEC_WEBSOCKET_VERSION, "13")], ApiError::from(refusal)).into_response()
    })
}

async fn readiness(State(services): State<Arc<Services>>) -> Result<&'static str, ApiError> {
    services.lobby.rooms.check_able()?;
    services.lobby.check_reach().await?;
    services.journal.check_health()?;
    services.store.ping().await?;
    Ok("ready\n")
}

async fn wrong_method() -> (StatusCode, ApiError) {
    (
        StatusCode::METHOD_NOT_ALLOWED,
        client_bug!(BadMessage, "That route takes another method.").into(),
    )
}

async fn no_such_route() -> ApiError {
    refusal!(NotFound, "route", "The API has no such route.").into()
}
