//! What every request passes through before it is routed, and every response after.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Router;
use axum::http::{HeaderName, HeaderValue, Request, StatusCode, Uri, header};
use axum::response::{IntoResponse, Redirect, Response};
use hyper::body::Incoming;
use hyper::service::Service;
use hyper_util::service::TowerToHyperService;

use super::cross_origin::Openness;
use super::links::clean_address;
use super::{ApiError, Services, access};
use crate::limits::Address;

const HEALTH_PATHS: [&str; 2] = ["/healthz", "/readyz"];

/// Each is added unless the route has set it.
const SAFE_HEADERS: [(&str, &str); 5] = [
    ("x-content-type-options", "nosniff"),
    // A room's address is its secret.
    ("referrer-policy", "no-referrer"),
    ("cross-origin-resource-policy", "same-origin"),
    ("permissions-policy", "camera=(), microphone=(), geolocation=()"),
    ("cache-control", "no-store"),
];

#[derive(Clone)]
pub(crate) struct Gate {
    services: Arc<Services>,
    routes: TowerToHyperService<Router>,
}

impl Gate {
    pub(crate) fn new(services: Arc<Services>) -> Self {
        Self { routes: TowerToHyperService::new(super::router(services.clone())), services }
    }

    pub(crate) async fn answer(self, peer: IpAddr, request: Request<Incoming>) -> Response {
        let uri = within(self.services.config.network.base_path(), request.uri());
        let openness = Openness::of(request.method(), uri.as_ref().map_or("", Uri::path));
        let mut response = match openness.preflight(request.method(), request.headers()) {
            Some(response) => response,
            None => self.route(peer, uri, request).await,
        };
        openness.add_headers(response.headers_mut());
        let advice = match response.status() {
            StatusCode::TOO_MANY_REQUESTS => Some((header::RETRY_AFTER, "10")),
            StatusCode::UNAUTHORIZED => Some((header::WWW_AUTHENTICATE, "Bearer")),
            _ => None,
        };
        let advice = advice.map(|(name, value)| (name, HeaderValue::from_static(value)));
        response.headers_mut().extend(advice);
        for (name, value) in SAFE_HEADERS {
            response
                .headers_mut()
                .entry(HeaderName::from_static(name))
                .or_insert(HeaderValue::from_static(value));
        }
        response
    }

    /// `uri` is the request's own less the base path, or none if it lies outside that.
    async fn route(
        &self,
        peer: IpAddr,
        uri: Option<Uri>,
        mut request: Request<Incoming>,
    ) -> Response {
        let network = &self.services.config.network;
        if request.method().is_safe()
            && let Some(address) = clean_address(network.base_path(), request.uri())
        {
            return Redirect::permanent(&address).into_response();
        }
        let Some(uri) = uri else {
            return outside(network.base_path(), request.uri());
        };
        let from = Address::resolve(peer, request.headers(), &network.trusted_proxies);
        // These cost next to nothing, and a class that opens the page together fetches them all.
        let is_free = uri.path().starts_with("/assets/")
            || ["/healthz", "/service-worker.js"].contains(&uri.path());
        if !is_free && let Err(refusal) = self.services.limits.requests.charge(from) {
            return ApiError::from(refusal).into_response();
        }
        // The socket asks for the access code in `hello`, and a page shows nothing without it.
        if uri.path().starts_with("/api/")
            && uri.path() != "/api/access"
            && let Err(refusal) = access::admit(&self.services, from, request.headers()).await
        {
            return ApiError::from(refusal).into_response();
        }
        *request.uri_mut() = uri;
        request.extensions_mut().insert(from);
        let Ok(response) = self.routes.call(request).await;
        response
    }
}

/// An address less the base path. Health checks are answered with or without it.
fn within(base: &str, uri: &Uri) -> Option<Uri> {
    if base.is_empty() || HEALTH_PATHS.contains(&uri.path()) {
        return Some(uri.clone());
    }
    let rest = uri.path_and_query()?.as_str().strip_prefix(base)?;
    rest.starts_with('/').then(|| rest.parse().ok())?
}

fn outside(base: &str, uri: &Uri) -> Response {
    if uri.path() == "/" || uri.path() == base {
        return Redirect::temporary(&format!("{base}/")).into_response();
    }
    let hint = format!("Tilerace is under {base}/. A proxy must pass that part of the path on.\n");
    (StatusCode::NOT_FOUND, hint).into_response()
}
