//! The web client's files, compressed once and revalidated on every use, so that an upgrade
//! never leaves a stale client.

use std::io::Write;
use std::sync::LazyLock;

use axum::body::Bytes;
use axum::extract::Path;
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::response::{IntoResponse, Response};
use dashmap::DashMap;
use flate2::Compression;
use flate2::write::GzEncoder;

static GZIPPED: LazyLock<DashMap<[u8; 32], Bytes>> = LazyLock::new(DashMap::new);

pub(super) async fn serve(Path(path): Path<String>, request: HeaderMap) -> Response {
    let Some(file) = tilerace_web::file(&path) else {
        return (StatusCode::NOT_FOUND, "There is no such file.\n").into_response();
    };
    let content_type = mime_guess::from_path(&path).first_or_octet_stream();
    let gzipped = || GZIPPED.entry(file.sha256).or_insert_with(|| gzip(&file.bytes)).clone();
    respond(&request, content_type.as_ref(), &file.bytes, &file.sha256, gzipped)
}

/// Answers with a body or its compressed form, or with 304 if the client has it.
pub(super) fn respond(
    request: &HeaderMap,
    content_type: &str,
    body: &[u8],
    sha256: &[u8; 32],
    gzipped: impl FnOnce() -> Bytes,
) -> Response {
    // Weak, because one tag stands for both encodings.
    let tag = format!("\"{}\"", hex::encode(&sha256[..12]));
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

pub(super) fn gzip(bytes: &[u8]) -> Bytes {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::best());
    let written = encoder.write_all(bytes).and_then(|()| encoder.finish());
    written.expect("writing to memory cannot fail").into()
}
