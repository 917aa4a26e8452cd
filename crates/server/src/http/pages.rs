//! Every page is the same document, with a title and description of its own for link previews.
//! The client's router draws the view for its address.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use html_escape::encode_text;

use super::Services;
use super::extract::Segment;
use super::preview::{self, Preview};
use super::{assets, results};
use crate::limits::Address;
use crate::words::Text;

/// Each with whether it is the link to play.
const ROOM_PAGES: [(&str, bool); 3] =
    [("/r/{code}", true), ("/r/{code}/watch", false), ("/r/{code}/overlay", false)];
const TOURNAMENT_PAGES: [&str; 2] = ["/t/{code}", "/t/{code}/overlay"];
const CHALLENGE_PAGE: &str = "/c/{id}";
const REPLAY_PAGE: &str = "/races/{id}";
const PROFILE_PAGE: &str = "/players/{id}";

type Shared = State<Arc<Services>>;
type Routes = Router<Arc<Services>>;

pub(super) fn routes() -> Routes {
    let mut router = Router::new();
    for &(path, title, description) in preview::FIXED {
        let page = move |State(services): Shared, request: Parts| async move {
            page(&services, &request, &Preview::new(title, description))
        };
        router = router.route(path, get(page));
    }
    for (path, invited) in ROOM_PAGES {
        let page = move |State(services): Shared, Segment(code), from: Address, request| async move {
            let view = services.limits.guess(from, services.lobby.view(&code)).await.ok();
            page(&services, &request, &Preview::of_room(view.as_ref(), invited))
        };
        router = router.route(path, get(page));
    }
    router =
        TOURNAMENT_PAGES.iter().fold(router, |router, path| router.route(path, get(tournament)));
    router
        .route(CHALLENGE_PAGE, get(challenge))
        .route(REPLAY_PAGE, get(replay))
        .route(PROFILE_PAGE, get(profile))
        .fallback(not_found)
}

/// The path of every page, where `{…}` stands for an id.
pub(super) fn paths() -> impl Iterator<Item = &'static str> {
    let fixed = preview::FIXED.iter().map(|&(path, ..)| path);
    fixed.chain(ROOM_PAGES.map(|(path, _)| path)).chain(TOURNAMENT_PAGES).chain([
        CHALLENGE_PAGE,
        REPLAY_PAGE,
        PROFILE_PAGE,
    ])
}

async fn tournament(
    State(services): Shared,
    Segment(code): Segment,
    from: Address,
    request: Parts,
) -> Response {
    let all = &services.tournaments;
    let head = all.by_code(from, &code, None, |code| all.head(code)).await;
    page(&services, &request, &Preview::of_tournament(head.ok().as_ref()))
}

async fn challenge(State(services): Shared, Segment(id): Segment, request: Parts) -> Response {
    let all = &services.challenges;
    let view = async { all.view(all.find(&id).await?, None, 0).await };
    page(&services, &request, &Preview::of_challenge(view.await.ok().as_ref()))
}

async fn replay(State(services): Shared, Segment(id): Segment, request: Parts) -> Response {
    page(
        &services,
        &request,
        &Preview::of_replay(results::replay_of(&services, &id, None).await.ok().as_ref()),
    )
}

async fn profile(State(services): Shared, Segment(id): Segment, request: Parts) -> Response {
    let profile = async { results::profile_of(&services, results::player_id(&id)?, None).await };
    page(&services, &request, &Preview::of_profile(profile.await.ok().as_ref()))
}

fn page(services: &Services, request: &Parts, preview: &Preview) -> Response {
    let html = document(services, request, preview);
    by_language(assets::generated(&request.headers, "text/html", &html))
}

async fn not_found(State(services): Shared, request: Parts) -> Response {
    let html = document(&services, &request, &Preview::not_found());
    by_language((StatusCode::NOT_FOUND, Html(html)).into_response())
}

/// Tells caches that the preview depends on the reader's language.
fn by_language(mut response: Response) -> Response {
    response.headers_mut().append(header::VARY, HeaderValue::from_static("accept-language"));
    response
}

fn document(services: &Services, request: &Parts, preview: &Preview) -> String {
    let words = preview::language_of(&request.headers, request.uri.query());
    let needs_script = words.say(&Text::key("page.needsScript"));
    let notice = format!(r#"<noscript><p class="notice">{}</p>"#, encode_text(&needs_script));
    assets::blank_document(services, bundles_for(request.uri.path()))
        .replacen("<noscript>", &notice, 1)
        .replacen(
            "<title>Tilerace</title>",
            &preview.to_html(words, &home_url(services, request)),
            1,
        )
}

/// A crawler takes no relative address for a picture. Without `--public-url` this is the address
/// that the request came by.
fn home_url(services: &Services, request: &Parts) -> String {
    let network = &services.config.network;
    network.public_url().unwrap_or_else(|| {
        let field = |name| request.headers.get(name).and_then(|value| value.to_str().ok());
        let scheme = if field("x-forwarded-proto") == Some("https") { "https" } else { "http" };
        format!("{scheme}://{}{}/", field("host").unwrap_or("localhost"), network.base_path())
    })
}

/// What a page needs beside the first bundle, so that the browser asks for it all at once.
fn bundles_for(path: &str) -> &'static [&'static str] {
    match path {
        "/" => &[],
        _ if path.starts_with("/r/") && !path.ends_with("/overlay") => &["rest.css", "race.js"],
        _ => &["rest.css", "race.js", "rest.js"],
    }
}
