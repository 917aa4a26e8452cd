//! How a request shows that it may use a private server: a browser by its cookie, and a program by
//! the code in a header.

use std::sync::Arc;

use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{AppendHeaders, IntoResponse};
use percent_encoding::percent_decode;
use schemars::JsonSchema;
use serde::Deserialize;
use tilerace_core::wire::Refusal;

use super::extract::Payload;
use super::{ApiError, Services, pages};
use crate::limits::Address;

pub(super) const CODE_HEADER: &str = "x-access-code";
/// The longest that browsers keep a cookie.
const COOKIE_SECONDS: u64 = 400 * 24 * 60 * 60;
/// A browser sends a host's cookies to all of its ports, so each server names its own by this much
/// of the pass.
const NAMING_CHARS: usize = 6;

/// Whether the server is public, or the request has its cookie.
pub(super) fn has_pass(services: &Services, request: &HeaderMap) -> bool {
    let lines = request.get_all(header::COOKIE).into_iter();
    let cookies = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
    let mut values =
        cookies.filter_map(|cookie| Some(str::from_utf8(cookie).ok()?.split_once('=')?.1));
    services.access.as_ref().is_none_or(|access| values.any(|value| access.is_pass(value.trim())))
}

pub(super) async fn admit(
    services: &Services,
    from: Address,
    request: &HeaderMap,
) -> Result<(), Refusal> {
    let Some(access) = services.access.as_ref().filter(|_| !has_pass(services, request)) else {
        return Ok(());
    };
    let code =
        request.get(CODE_HEADER).map(|code| percent_decode(code.as_bytes()).decode_utf8_lossy());
    access.check(from, code.as_deref()).await
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct AccessCode {
    code: String,
}

pub(super) async fn enter(
    State(services): State<Arc<Services>>,
    from: Address,
    request: HeaderMap,
    Payload(AccessCode { code }): Payload<AccessCode>,
) -> Result<impl IntoResponse, ApiError> {
    let mut cookie = None;
    if let Some(access) = &services.access {
        access.check(from, Some(&code)).await?;
        let (pass, base) = (access.pass(), services.config.network.base_path());
        let is_https = request.get(header::ORIGIN).map_or_else(
            || pages::home_url(&services, &request).starts_with("https:"),
            |origin| origin.as_bytes().starts_with(b"https:"),
        );
        let (name, secure) = (&pass[..NAMING_CHARS], if is_https { "; Secure" } else { "" });
        cookie = Some(format!(
            "tilerace_{name}={pass}; Path={base}/; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Lax{secure}"
        ));
    }
    Ok((StatusCode::NO_CONTENT, AppendHeaders(cookie.map(|cookie| (header::SET_COOKIE, cookie)))))
}
