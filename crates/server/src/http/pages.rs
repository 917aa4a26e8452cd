//! Every page is the same document. The client's router draws the view for its address.

use std::sync::Arc;

use axum::Router;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;

use super::assets;
use crate::app::App;

const PATHS: &[&str] = &["/", "/r/{code}", "/r/{code}/watch", "/practice", "/learn"];

pub(super) fn routes() -> Router<Arc<App>> {
    PATHS
        .iter()
        .fold(Router::new(), |router, path| router.route(path, get(page)))
        .fallback(not_found)
}

async fn page(request: HeaderMap) -> Response {
    let Some(file) = tilerace_web::file("index.html") else {
        return StatusCode::INTERNAL_SERVER_ERROR.into_response();
    };
    assets::respond(&request, "text/html", &file.bytes, &file.sha256, || assets::gzip(&file.bytes))
}

async fn not_found() -> Response {
    let page = tilerace_web::file("index.html").map(|file| file.bytes).unwrap_or_default();
    (StatusCode::NOT_FOUND, Html(page)).into_response()
}
