//! The web client's files. A page loads them from `/assets/BUILD/`, where they never change. Those
//! without a build in their address are revalidated on every use.

use std::io::Write;
use std::sync::{Arc, LazyLock, OnceLock};

use axum::body::Bytes;
use axum::extract::{Path, RawQuery, State};
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};
use dashmap::DashMap;
use flate2::Compression;
use flate2::write::GzEncoder;
use html_escape::encode_double_quoted_attribute;
use serde_json::json;
use sha2::{Digest, Sha256};
use tilerace_web::Build;

use super::Services;
use crate::config::Config;

/// It lies in this crate so that the packaged crate builds. `docs/openapi.json` links to it.
const API_DESCRIPTION: &str = include_str!("../../openapi.json");
const MANIFEST: &str = "manifest.webmanifest";
const FOR_GOOD: HeaderValue = HeaderValue::from_static("public, max-age=31536000, immutable");
/// How often a request for another build's file is sent back through a cluster's balancer.
const MAX_TRIES: u8 = 8;

/// By build and path.
static GZIPPED: LazyLock<DashMap<String, Bytes>> = LazyLock::new(DashMap::new);

pub(super) async fn serve(
    State(services): State<Arc<Services>>,
    Path(path): Path<String>,
    RawQuery(query): RawQuery,
    request: HeaderMap,
) -> Response {
    let build = Build::current();
    let is_id = |id: &str| id.len() == build.id().len() && hex::decode(id).is_ok();
    match path.split_once('/').filter(|(id, _)| is_id(id)) {
        None if is_first_release_entry(&path) => file(&build, "outdated.js", &request),
        None if path == MANIFEST => manifest(&services, &build, &request),
        None => file(&build, &path, &request),
        Some((id, "index.html")) if id == build.id() => {
            generated(&request, "text/html", &blank_document(&services, &[], true))
        }
        Some((id, path)) if id == build.id() => {
            let mut response = file(&build, path, &request);
            if response.status() != StatusCode::NOT_FOUND {
                response.headers_mut().insert(header::CACHE_CONTROL, FOR_GOOD);
            }
            response
        }
        // A page that waits for an idle moment to reload may still need a picture.
        Some((_, path)) if path.starts_with("pictures/") => file(&build, path, &request),
        Some(_) if services.config.cluster.redis_url.is_some() => try_another_node(query),
        Some(_) => not_found(),
    }
}

pub(super) async fn service_worker(request: HeaderMap) -> Response {
    generated(&request, "text/javascript", &Build::current().service_worker())
}

pub(super) async fn api_description(
    State(services): State<Arc<Services>>,
    request: HeaderMap,
) -> Response {
    // A process has one base path, so the answer never changes.
    static PREPARED: OnceLock<(String, String, Bytes)> = OnceLock::new();
    let (text, version, gzipped) = PREPARED.get_or_init(|| {
        let text = description_under(services.config.network.base_path());
        let (version, gzipped) = (version_of(text.as_bytes()), gzip(text.as_bytes()));
        (text, version, gzipped)
    });
    respond(&request, "application/json", text.as_bytes(), version, || gzipped.clone())
}

fn description_under(base: &str) -> String {
    if base.is_empty() {
        return API_DESCRIPTION.into();
    }
    API_DESCRIPTION.replacen('{', &format!(r#"{{"servers": [{{"url": "{base}"}}],"#), 1)
}

/// The installed app goes by the site's name.
fn manifest(services: &Services, build: &Build, request: &HeaderMap) -> Response {
    let text = String::from_utf8_lossy(build.file(MANIFEST).unwrap_or_default());
    let named = text.replace(r#""Tilerace""#, &json!(services.config.site.name()).to_string());
    generated(request, "application/manifest+json", &named)
}

/// The document of every page, before it has a title. It preloads the named `bundles`.
pub(super) fn blank_document(services: &Services, bundles: &[&str], has_pass: bool) -> String {
    let Config { network, site, .. } = &services.config;
    let access = site.access_code.as_ref().map(|_| if has_pass { "private" } else { "needed" });
    let facts = [
        ("public-url", network.public_url()),
        ("site-name", site.site_name.clone()),
        ("contact-url", site.contact_url.clone()),
        ("privacy-url", site.privacy_url.clone()),
        ("access", access.map(Into::into)),
    ];
    let mut base = format!(r#"<base href="{}/">"#, network.base_path());
    for (name, value) in facts {
        let content = value.as_deref().map(encode_double_quoted_attribute);
        base.extend(content.map(|content| format!(r#"<meta name="{name}" content="{content}">"#)));
    }
    Build::refreshed().document(bundles).replacen(r#"<base href="/">"#, &base, 1)
}

/// Whether an open tab of the first release, which knows no builds, might `import()` this.
fn is_first_release_entry(path: &str) -> bool {
    let is_view = path.starts_with("js/views/") && path.ends_with(".js");
    is_view || ["js/main.js", "js/settings/dialog.js"].contains(&path)
}

/// While nodes are upgraded one by one, a page may have come from a node with another build.
fn try_another_node(query: Option<String>) -> Response {
    let tries = query.and_then(|query| query.strip_prefix("try=")?.parse().ok()).unwrap_or(0);
    match tries {
        ..MAX_TRIES => Redirect::temporary(&format!("?try={}", tries + 1)).into_response(),
        _ => not_found(),
    }
}

fn not_found() -> Response {
    (StatusCode::NOT_FOUND, "There is no such file.\n").into_response()
}

fn file(build: &Build, path: &str, request: &HeaderMap) -> Response {
    let Some(bytes) = build.file(path) else { return not_found() };
    let content_type = mime_guess::from_path(path).first_or_octet_stream();
    let key = format!("{}/{path}", build.id());
    let gzipped = || GZIPPED.entry(key).or_insert_with(|| gzip(bytes)).clone();
    respond(request, content_type.as_ref(), bytes, build.id(), gzipped)
}

/// Answers with text that was made for this request.
pub(super) fn generated(request: &HeaderMap, content_type: &str, text: &str) -> Response {
    let bytes = text.as_bytes();
    respond(request, content_type, bytes, &version_of(bytes), || gzip(bytes))
}

fn version_of(bytes: &[u8]) -> String {
    hex::encode(&Sha256::digest(bytes)[..12])
}

/// Answers with a body or its compressed form, or with 304 if the client has it.
fn respond(
    request: &HeaderMap,
    content_type: &str,
    body: &[u8],
    version: &str,
    gzipped: impl FnOnce() -> Bytes,
) -> Response {
    // Weak, because one tag stands for both encodings.
    let tag = format!("\"{version}\"");
    let charset = if content_type.starts_with("text/") { "; charset=utf-8" } else { "" };
    let headers = [
        (header::CONTENT_TYPE, format!("{content_type}{charset}")),
        (header::ETAG, format!("W/{tag}")),
        (header::CACHE_CONTROL, "no-cache".into()),
        (header::VARY, "accept-encoding".into()),
    ];
    if items(request, header::IF_NONE_MATCH).any(|item| item.ends_with(&tag)) {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else if items(request, header::ACCEPT_ENCODING).any(allows_gzip) {
        (headers, [(header::CONTENT_ENCODING, "gzip")], gzipped()).into_response()
    } else {
        (headers, body.to_vec()).into_response()
    }
}

fn items(request: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let values = request.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    values.flat_map(|value| value.split(',')).map(str::trim)
}

fn allows_gzip(item: &str) -> bool {
    let (coding, weight) = item.split_once(';').unwrap_or((item, ""));
    coding.trim() == "gzip" && weight.trim().trim_start_matches("q=").parse() != Ok(0.0)
}

fn gzip(bytes: &[u8]) -> Bytes {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    let written = encoder.write_all(bytes).and_then(|()| encoder.finish());
    written.expect("writing to memory cannot fail").into()
}
