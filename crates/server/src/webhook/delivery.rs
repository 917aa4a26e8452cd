//! Posts events one at a time, in order, and tries a few more times when that fails.

use std::time::Duration;

use axum::http::{Request, Response, StatusCode, Uri, header};
use hmac::{Hmac, KeyInit, Mac};
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy::Client;
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::rt::TokioExecutor;
use sha2::Sha256;
use tokio::sync::mpsc::Receiver;
use tokio::time::{sleep, timeout};

use super::event::Event;
use crate::clock;
use crate::config::{Config, WebhookFormat};

const TIMEOUT: Duration = Duration::from_secs(10);
/// The wait before each try after the first.
const RETRIES: [Duration; 4] =
    [Duration::from_millis(500), Duration::from_secs(4), Duration::from_secs(15), LONGEST_WAIT];
const LONGEST_WAIT: Duration = Duration::from_secs(60);

pub(super) struct Courier {
    client: Client<HttpsConnector<HttpConnector>, String>,
    url: Uri,
    format: WebhookFormat,
    secret: Option<String>,
    home: Option<String>,
}

/// Why a post has failed. It never names the URL, which may hold a secret.
struct Failure {
    cause: String,
    /// How long the receiver asks us to wait, or none if another try cannot help.
    retry_after: Option<Duration>,
}

impl Courier {
    pub(super) fn new(url: Uri, config: &Config) -> Result<Self, String> {
        #[expect(
            deprecated,
            reason = "sqlx and redis use ring, and a second provider is slow to build"
        )]
        let provider = rustls::crypto::ring::default_provider();
        let connector = HttpsConnectorBuilder::new()
            .with_provider_and_webpki_roots(provider)
            .map_err(|error| format!("The webhook cannot use TLS: {error}."))?;
        let connector = connector.https_or_http().enable_http1().build();
        Ok(Self {
            client: Client::builder(TokioExecutor::new())
                .pool_max_idle_per_host(0)
                .build(connector),
            url,
            format: config.webhook.webhook_format,
            secret: config.webhook.webhook_secret.clone(),
            home: config.network.public_url(),
        })
    }

    pub(super) async fn deliver_all(self, mut events: Receiver<Event>) {
        while let Some(event) = events.recv().await {
            let (id, home) = (hex::encode(rand::random::<[u8; 12]>()), self.home.as_deref());
            let body = match self.format {
                WebhookFormat::Json => event.to_json(&id, clock::date(), home),
                WebhookFormat::Discord => event.to_discord(home),
            };
            let body = body.to_string();
            if let Err(cause) = with_retries(|| self.post(&body)).await {
                tracing::warn!(cause, "the webhook has not taken an event, which is dropped");
            }
        }
    }

    async fn post(&self, body: &str) -> Result<(), Failure> {
        let mut request = Request::post(&self.url)
            .header(header::CONTENT_TYPE, "application/json")
            .header(header::USER_AGENT, concat!("Tilerace/", env!("CARGO_PKG_VERSION")));
        if let Some(secret) = &self.secret {
            request = request.header("x-tilerace-signature", signature(secret, body));
        }
        let failed = |cause: String| Failure { cause, retry_after: Some(Duration::ZERO) };
        let request = request.body(body.into()).map_err(|error| failed(error.to_string()))?;
        match timeout(TIMEOUT, self.client.request(request)).await {
            Ok(Ok(response)) => judge(&response),
            Ok(Err(error)) => Err(failed(root_cause(&error))),
            Err(_) => Err(failed("it does not answer".into())),
        }
    }
}

async fn with_retries<F: Future<Output = Result<(), Failure>>>(
    mut post: impl FnMut() -> F,
) -> Result<(), String> {
    let mut waits = RETRIES.into_iter();
    loop {
        let Err(Failure { cause, retry_after }) = post().await else { return Ok(()) };
        let Some((own, asked)) = waits.next().zip(retry_after) else { return Err(cause) };
        sleep(asked.clamp(own, LONGEST_WAIT)).await;
    }
}

/// A redirect is not followed.
fn judge<B>(response: &Response<B>) -> Result<(), Failure> {
    let status = response.status();
    if status.is_success() {
        return Ok(());
    }
    let may_pass = status.is_server_error()
        || matches!(status, StatusCode::TOO_MANY_REQUESTS | StatusCode::REQUEST_TIMEOUT);
    let asked = response
        .headers()
        .get(header::RETRY_AFTER)
        .and_then(|value| Duration::try_from_secs_f64(value.to_str().ok()?.parse().ok()?).ok());
    let retry_after = may_pass.then(|| asked.unwrap_or_default());
    Err(Failure { cause: format!("it answers {status}"), retry_after })
}

fn signature(secret: &str, body: &str) -> String {
    let key = Hmac::<Sha256>::new_from_slice(secret.as_bytes()).expect("a key may have any length");
    format!("sha256={}", hex::encode(key.chain_update(body).finalize().into_bytes()))
}

fn root_cause(error: &dyn std::error::Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}

#[cfg(test)]
mod tests {
    use tokio::time::Instant;

    use super::*;

    /// When each try was made, in milliseconds, at a receiver that always answers the same.
    async fn tries_at(status: u16, retry_after: &str) -> Vec<u128> {
        let response = Response::builder().status(status).header("retry-after", retry_after);
        let (response, began, mut tries) = (response.body(()).unwrap(), Instant::now(), vec![]);
        let _ = with_retries(|| {
            tries.push(began.elapsed().as_millis());
            std::future::ready(judge(&response))
        })
        .await;
        tries
    }

    #[tokio::test(start_paused = true)]
    async fn retries_are_bounded_in_number_and_in_time() {
        assert_eq!(tries_at(204, "").await, [0]);
        assert_eq!(tries_at(404, "").await, [0]);
        assert_eq!(tries_at(301, "").await, [0]);
        assert_eq!(tries_at(503, "-1").await, [0, 500, 4500, 19_500, 79_500]);
        assert_eq!(tries_at(429, "5.5").await, [0, 5500, 11_000, 26_000, 86_000]);
        assert_eq!(tries_at(429, "86400").await, [0, 60_000, 120_000, 180_000, 240_000]);
    }

    #[test]
    fn the_signature_is_that_of_rfc_4231() {
        assert_eq!(
            signature("Jefe", "what do ya want for nothing?"),
            "sha256=5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843"
        );
    }
}
