//! Every page is the same document, with a title and description of its own for link previews.
//! The client's router draws the view for its address.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use html_escape::encode_text;

use super::Services;
use super::extract::Segment;
use super::preview::{self, Preview};
use super::{access, assets, results};
use crate::limits::Address;
use crate::words::Text;

/// Each with whether it is the link to play.
const ROOM_PAGES: [(&str, bool); 3] =
    [("/r/{code}", true), ("/r/{code}/watch", false), ("/r/{code}/overlay", false)];
const TOURNAMENT_PAGES: [&str; 3] = ["/t/{code}", "/t/{code}/overlay", "/t/{code}/embed"];
const CHALLENGE_PAGE: &str = "/c/{id}";
const REPLAY_PAGES: [&str; 2] = ["/races/{id}", "/races/{id}/embed"];
const PROFILE_PAGE: &str = "/players/{id}";

type Shared = State<Arc<Services>>;
type Routes = Router<Arc<Services>>;

pub(super) fn routes() -> Routes {
    let mut router = Router::new();
    for &(path, title, description) in preview::FIXED {
        let page = move |State(services): Shared, request: Parts| async move {
            page(&services, &request, async { Preview::new(title, description) }).await
        };
        router = router.route(path, get(page));
    }
    for (path, invited) in ROOM_PAGES {
        let page = move |State(services): Shared, Segment(code), from: Address, request| async move {
            let view = services.limits.guess(from, services.lobby.view(&code));
            let preview = async { Preview::of_room(view.await.ok().as_ref(), invited) };
            page(&services, &request, preview).await
        };
        router = router.route(path, get(page));
    }
    router =
        TOURNAMENT_PAGES.iter().fold(router, |router, path| router.route(path, get(tournament)));
    router = REPLAY_PAGES.iter().fold(router, |router, path| router.route(path, get(replay)));
    router
        .route(CHALLENGE_PAGE, get(challenge))
        .route(PROFILE_PAGE, get(profile))
        .fallback(not_found)
}

/// The path of every page, where `{…}` stands for an id.
pub(super) fn paths() -> impl Iterator<Item = &'static str> {
    let fixed = preview::FIXED.iter().map(|&(path, ..)| path);
    fixed
        .chain(ROOM_PAGES.map(|(path, _)| path))
        .chain(TOURNAMENT_PAGES)
        .chain(REPLAY_PAGES)
        .chain([CHALLENGE_PAGE, PROFILE_PAGE])
}

async fn tournament(
    State(services): Shared,
    Segment(code): Segment,
    from: Address,
    request: Parts,
) -> Response {
    let preview = async {
        let all = &services.tournaments;
        let head = all.by_code(from, &code, None, |code| all.head(code)).await;
        Preview::of_tournament(head.ok().as_ref())
    };
    page(&services, &request, preview).await
}

async fn challenge(State(services): Shared, Segment(id): Segment, request: Parts) -> Response {
    let all = &services.challenges;
    let view = async { all.view(all.find(&id).await?, None, 0).await };
    page(&services, &request, async { Preview::of_challenge(view.await.ok().as_ref()) }).await
}

async fn replay(State(services): Shared, Segment(id): Segment, request: Parts) -> Response {
    let replay = results::replay_of(&services, &id, None);
    page(&services, &request, async { Preview::of_replay(replay.await.ok().as_ref()) }).await
}

async fn profile(State(services): Shared, Segment(id): Segment, request: Parts) -> Response {
    let profile = async { results::profile_of(&services, results::player_id(&id)?, None).await };
    page(&services, &request, async { Preview::of_profile(profile.await.ok().as_ref()) }).await
}

/// On a private server, nothing is looked up for a request that has no pass.
async fn page(
    services: &Services,
    request: &Parts,
    preview: impl Future<Output = Preview>,
) -> Response {
    let has_pass = access::has_pass(services, &request.headers);
    let preview = if has_pass { preview.await } else { Preview::of_site() };
    let html = document(services, request, preview, has_pass);
    varying(services, assets::generated(&request.headers, "text/html", &html))
}

async fn not_found(State(services): Shared, request: Parts) -> Response {
    let has_pass = access::has_pass(&services, &request.headers);
    let html = document(&services, &request, Preview::not_found(), has_pass);
    varying(&services, (StatusCode::NOT_FOUND, Html(html)).into_response())
}

/// Tells caches that the preview depends on the reader's language, and on any pass.
fn varying(services: &Services, mut response: Response) -> Response {
    let by = if services.access.is_some() { "accept-language, cookie" } else { "accept-language" };
    response.headers_mut().append(header::VARY, HeaderValue::from_static(by));
    response
}

fn document(services: &Services, request: &Parts, preview: Preview, has_pass: bool) -> String {
    let (words, site) =
        (preview::language_of(&request.headers, request.uri.query()), services.config.site.name());
    let needs_script = words.say(&Text::key("page.needsScript").with("site", site));
    let notice = format!(r#"<noscript><p class="notice">{}</p>"#, encode_text(&needs_script));
    let head = preview.into_html(words, site, &home_url(services, &request.headers));
    assets::blank_document(services, bundles_for(request.uri.path()), has_pass)
        .replacen("<noscript>", &notice, 1)
        .replacen("<title>Tilerace</title>", &head, 1)
}

/// A crawler takes no relative address for a picture. Without `--public-url` this is the address
/// that the request came by.
pub(super) fn home_url(services: &Services, request: &HeaderMap) -> String {
    let network = &services.config.network;
    network.public_url().unwrap_or_else(|| {
        let field = |name| request.get(name).and_then(|value| value.to_str().ok());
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
