//! Every page is the same document, with a title and description of its own for link previews.
//! The client's router draws the view for its address.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::{MethodRouter, get};
use sha2::{Digest, Sha256};

use super::Services;
use super::extract::Segment;
use super::preview::{self, Preview};
use super::{assets, results};
use crate::limits::Address;

type Shared = State<Arc<Services>>;
type Routes = Router<Arc<Services>>;

pub(super) fn routes() -> Routes {
    let mut router = Router::new();
    for &(path, title, description) in preview::FIXED {
        let page = move |State(services): Shared, request| async move {
            page(&services, &request, &Preview::new(title, description))
        };
        router = add_page(router, path, get(page));
    }
    for (path, invited) in
        [("/r/{code}", true), ("/r/{code}/watch", false), ("/r/{code}/overlay", false)]
    {
        router = add_page(
            router,
            path,
            get(move |State(services): Shared, Segment(code), from: Address, request| async move {
                let view = services.limits.guess(from, services.lobby.view(&code)).await.ok();
                page(&services, &request, &Preview::of_room(view.as_ref(), invited))
            }),
        );
    }
    let router = add_page(router, "/races/{id}", get(replay));
    add_page(router, "/players/{id}", get(profile)).fallback(not_found)
}

/// The page's address with a slash at its end leads to it too.
fn add_page(router: Routes, path: &str, page: MethodRouter<Arc<Services>>) -> Routes {
    let router = router.route(path, page);
    if path == "/" { router } else { router.route(&format!("{path}/"), get(without_slash)) }
}

async fn without_slash(State(services): Shared, uri: Uri) -> Redirect {
    let (base, path) = (services.config.network.base_path(), uri.path().trim_end_matches('/'));
    let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
    Redirect::permanent(&format!("{base}{path}{query}"))
}

async fn replay(State(services): Shared, Segment(id): Segment, request: HeaderMap) -> Response {
    page(
        &services,
        &request,
        &Preview::of_replay(results::replay_of(&services, &id).await.ok().as_ref()),
    )
}

async fn profile(State(services): Shared, Segment(id): Segment, request: HeaderMap) -> Response {
    let profile = async { results::profile_of(&services, results::player_id(&id)?, None).await };
    let name = profile.await.map_or("A player".into(), |profile| profile.name);
    page(
        &services,
        &request,
        &Preview::new(format!("{name} · Tilerace"), "Ratings, best times and recent races."),
    )
}

fn page(services: &Services, request: &HeaderMap, preview: &Preview) -> Response {
    let html = document(services, preview);
    let bytes = html.as_bytes();
    assets::respond(request, "text/html", bytes, &Sha256::digest(bytes).into(), || {
        assets::gzip(bytes)
    })
}

async fn not_found(State(services): Shared) -> Response {
    let preview = Preview::new("Tilerace", "There is no such page.");
    (StatusCode::NOT_FOUND, Html(document(&services, &preview))).into_response()
}

fn document(services: &Services, preview: &Preview) -> String {
    let network = &services.config.network;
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
