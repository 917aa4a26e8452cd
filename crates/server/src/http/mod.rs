//! The routes.

mod assets;
mod error;
mod listener;
mod pages;

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::routing::{any, get};
use tilerace_core::wire::ErrorCode;

pub(crate) use error::ApiError;
pub(crate) use listener::{accept, bind};

use crate::app::App;
use crate::socket;

pub(crate) fn router(app: Arc<App>) -> Router {
    Router::new()
        .route("/ws", get(socket::upgrade))
        .route("/healthz", get("ok\n"))
        .route("/readyz", get(readiness))
        .route("/assets/{*path}", get(assets::serve))
        .route("/api/{*path}", any(no_such_route))
        .merge(pages::routes())
        .with_state(app)
}

async fn readiness(State(app): State<Arc<App>>) -> Result<&'static str, ApiError> {
    app.lobby.check_open()?;
    Ok("ready\n")
}

async fn no_such_route() -> ApiError {
    ErrorCode::NotFound.because("The API has no such route.").into()
}
