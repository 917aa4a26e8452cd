//! What other sites may do: read the public routes, and frame the pages that have no controls.

use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::{access, links};

/// The reads that need a token: all that are under the first two, and three more.
const PERSONAL_TREES: [&str; 2] = ["/api/account", "/api/admin"];
const PERSONAL: [&str; 3] = ["/api/rivals", "/api/challenges", "/api/races/{id}/analysis"];

const FRAMED_PAGES: [&str; 5] =
    ["/tv", "/r/{code}/overlay", "/t/{code}/overlay", "/t/{code}/embed", "/races/{id}/embed"];

macro_rules! own_files_only {
    () => {
        "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; base-uri 'self'; \
         form-action 'self'"
    };
}

/// How far a response is open to other sites.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Openness {
    Closed,
    Readable,
    Frameable,
}

impl Openness {
    /// The path is without the base path.
    pub(super) fn of(method: &Method, path: &str) -> Self {
        let is_personal = PERSONAL_TREES.iter().any(|route| path.starts_with(route))
            || PERSONAL.iter().any(|route| links::fits(path, route));
        match method.is_safe() {
            true if path.starts_with("/api/") && !is_personal => Self::Readable,
            true if FRAMED_PAGES.iter().any(|page| links::fits(path, page)) => Self::Frameable,
            _ => Self::Closed,
        }
    }

    /// The answer to a browser that asks whether it may send a token or the access code.
    pub(super) fn preflight(self, method: &Method, request: &HeaderMap) -> Option<Response> {
        let is_asked = method == Method::OPTIONS
            && request.contains_key(header::ACCESS_CONTROL_REQUEST_METHOD);
        (is_asked && self == Self::Readable).then(|| {
            let headers = [
                (header::ACCESS_CONTROL_ALLOW_METHODS, "GET".into()),
                (
                    header::ACCESS_CONTROL_ALLOW_HEADERS,
                    format!("authorization, {}", access::CODE_HEADER),
                ),
                (header::ACCESS_CONTROL_MAX_AGE, "86400".into()),
            ];
            (StatusCode::NO_CONTENT, headers).into_response()
        })
    }

    pub(super) fn add_headers(self, response: &mut HeaderMap) {
        let mut add = |name, value| response.insert(name, HeaderValue::from_static(value));
        if self == Self::Frameable {
            add(header::CONTENT_SECURITY_POLICY, own_files_only!());
        } else {
            add(
                header::CONTENT_SECURITY_POLICY,
                concat!(own_files_only!(), "; frame-ancestors 'none'"),
            );
            add(header::X_FRAME_OPTIONS, "DENY");
        }
        if self == Self::Readable {
            add(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*");
        }
    }
}
