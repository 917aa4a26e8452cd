//! Every page is the same document, with a title and description of its own for link previews.
//! The client's router draws the view for its address.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use sha2::{Digest, Sha256};

use super::extract::Segment;
use super::preview::{self, Preview};
use super::{assets, results};
use crate::app::App;
use crate::limits::Address;

type AppState = State<Arc<App>>;

pub(super) fn routes() -> Router<Arc<App>> {
    let mut router = Router::new();
    for &(path, title, description) in preview::FIXED {
        let page = move |State(app): AppState, request| async move {
            page(&app, &request, &Preview::new(title, description))
        };
        router = router.route(path, get(page));
    }
    for (path, invited) in
        [("/r/{code}", true), ("/r/{code}/watch", false), ("/r/{code}/overlay", false)]
    {
        router = router.route(
            path,
            get(move |State(app): AppState, Segment(code), from: Address, request| async move {
                let view = app.limits.guess(from, app.venue.view(&code)).await.ok();
                page(&app, &request, &Preview::of_room(view.as_ref(), invited))
            }),
        );
    }
    router
        .route("/races/{id}", get(replay))
        .route("/players/{id}", get(profile))
        .fallback(not_found)
}

async fn replay(State(app): AppState, Segment(id): Segment, request: HeaderMap) -> Response {
    page(&app, &request, &Preview::of_replay(results::replay_of(&app, &id).await.ok().as_ref()))
}

async fn profile(State(app): AppState, Segment(id): Segment, request: HeaderMap) -> Response {
    let profile = async { results::profile_of(&app, results::player_id(&id)?, None).await };
    let name = profile.await.map_or("A player".into(), |profile| profile.name);
    page(
        &app,
        &request,
        &Preview::new(format!("{name} · Tilerace"), "Ratings, best times and recent races."),
    )
}

fn page(app: &App, request: &HeaderMap, preview: &Preview) -> Response {
    let html = document(app, preview);
    let bytes = html.as_bytes();
    assets::respond(request, "text/html", bytes, &Sha256::digest(bytes).into(), || {
        assets::gzip(bytes)
    })
}

async fn not_found(State(app): AppState) -> Response {
    let preview = Preview::new("Tilerace", "There is no such page.");
    (StatusCode::NOT_FOUND, Html(document(&app, &preview))).into_response()
}

fn document(app: &App, preview: &Preview) -> String {
    let network = &app.config.network;
    let mut base = format!(r#"<base href="{}/">"#, network.base_path());
    base.extend(
        network.public_url().map(|url| format!(r#"<meta name="public-url" content="{url}">"#)),
    );
    let file = tilerace_web::file("index.html").map(|file| file.bytes).unwrap_or_default();
    String::from_utf8_lossy(&file).replacen(r#"<base href="/">"#, &base, 1).replacen(
        "<title>Tilerace</title>",
        &preview.to_html(),
        1,
    )
}
