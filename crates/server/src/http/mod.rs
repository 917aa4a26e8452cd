//! The routes.

mod assets;
mod error;
mod extract;
mod listener;
mod pages;
mod photos;
mod preview;
mod rooms;

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::{any, get, put};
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
        .route("/api/rooms", get(rooms::list))
        .route("/api/rooms/{code}/photo", put(photos::upload))
        .route("/api/photos/{id}", get(photos::fetch))
        .route("/api/qr", get(rooms::qr_code))
        .method_not_allowed_fallback(wrong_method)
        .route("/api/{*path}", any(no_such_route))
        .merge(pages::routes())
        .with_state(app)
}

async fn readiness(State(app): State<Arc<App>>) -> Result<&'static str, ApiError> {
    app.lobby.check_open()?;
    Ok("ready\n")
}

async fn wrong_method() -> (StatusCode, ApiError) {
    (
        StatusCode::METHOD_NOT_ALLOWED,
        ErrorCode::BadMessage.because("That route takes another method.").into(),
    )
}

async fn no_such_route() -> ApiError {
    ErrorCode::NotFound.because("The API has no such route.").into()
}
