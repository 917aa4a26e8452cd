//! Every page is the same document, with a title and description of its own for link previews.
//! The client's router draws the view for its address.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use sha2::{Digest, Sha256};

use super::assets;
use super::extract::Segment;
use super::preview::{self, Preview};
use crate::app::App;
use crate::limits::Address;

type AppState = State<Arc<App>>;

pub(super) fn routes() -> Router<Arc<App>> {
    let mut router = Router::new();
    for &(path, title, description) in preview::FIXED {
        let page = move |request| async move { page(&request, &Preview::new(title, description)) };
        router = router.route(path, get(page));
    }
    for (path, invited) in
        [("/r/{code}", true), ("/r/{code}/watch", false), ("/r/{code}/overlay", false)]
    {
        router = router.route(
            path,
            get(move |State(app): AppState, Segment(code), from: Address, request| async move {
                let room = app.limits.guess(from, || app.lobby.find(&code)).ok();
                let view = room.map(|room| room.read(|room| room.view(None)));
                page(&request, &Preview::of_room(view.as_ref(), invited))
            }),
        );
    }
    router.fallback(not_found)
}

fn page(request: &HeaderMap, preview: &Preview) -> Response {
    let html = document(preview);
    let bytes = html.as_bytes();
    assets::respond(request, "text/html", bytes, &Sha256::digest(bytes).into(), || {
        assets::gzip(bytes)
    })
}

async fn not_found() -> Response {
    let preview = Preview::new("Tilerace", "There is no such page.");
    (StatusCode::NOT_FOUND, Html(document(&preview))).into_response()
}

fn document(preview: &Preview) -> String {
    let file = tilerace_web::file("index.html").map(|file| file.bytes).unwrap_or_default();
    String::from_utf8_lossy(&file).replacen("<title>Tilerace</title>", &preview.to_html(), 1)
}
