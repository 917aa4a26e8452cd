//! The webhook, against a receiver on loopback.

use axum::extract::Request;
use axum::http::StatusCode;
use hmac::{Hmac, KeyInit, Mac};
use tokio::sync::{mpsc, oneshot};

use crate::admin::text;
use crate::support::*;

on_both_databases!(a_record_is_posted_signed_and_tried_again);

/// A post that waits for the test to give its answer.
struct Post {
    body: String,
    signature: Option<String>,
    reply: oneshot::Sender<StatusCode>,
}

struct Receiver {
    url: String,
    posts: mpsc::UnboundedReceiver<Post>,
}

impl Receiver {
    async fn start() -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/hook/s3cret", listener.local_addr().unwrap());
        let (sender, posts) = mpsc::unbounded_channel();
        let take = move |request: Request| async move {
            let signature = request.headers().get("x-tilerace-signature");
            let signature = signature.map(|value| value.to_str().unwrap().into());
            let body = axum::body::to_bytes(request.into_body(), 1 << 16).await.unwrap();
            let (reply, status) = oneshot::channel();
            let _ = sender.send(Post {
                body: String::from_utf8(body.into()).unwrap(),
                signature,
                reply,
            });
            status.await.unwrap_or(StatusCode::NO_CONTENT)
        };
        let routes = axum::Router::new().route("/hook/s3cret", axum::routing::post(take));
        tokio::spawn(async { axum::serve(listener, routes).await });
        Self { url, posts }
    }

    async fn post(&mut self) -> Post {
        patiently("a post", self.posts.recv()).await.unwrap()
    }

    async fn event(&mut self) -> Value {
        serde_json::from_str(&self.post().await.body).unwrap()
    }
}

async fn a_record_is_posted_signed_and_tried_again(backend: Backend) {
    let mut receiver = Receiver::start().await;
    let flags = [
        "--webhook-url",
        &receiver.url,
        "--webhook-secret",
        "key",
        "--public-url",
        "https://tiles.test",
    ];
    let server = Server::on(backend, &flags).await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    let result = ada.meet_and_beat(&mut bob).await;
    let first = receiver.post().await;

    // While the receiver keeps that post waiting, Bob sets a best of his own that is no record.
    server.execute("UPDATE bests SET time_ms = 0").await;
    let deal = Peer::start(&mut [&mut ada, &mut bob]).await;
    assert!(bob.beat(&mut ada, &deal).await["standings"][0]["best"].is_object());
    first.reply.send(StatusCode::BAD_GATEWAY).unwrap();
    let Post { body, signature, .. } = receiver.post().await;
    assert_eq!(body, first.body);
    let expected = Hmac::<sha2::Sha256>::new_from_slice(b"key").unwrap().chain_update(&body);
    assert_eq!(
        signature.unwrap(),
        format!("sha256={}", hex::encode(expected.finalize().into_bytes()))
    );
    let (event, race): (Value, _) = (serde_json::from_str(&body).unwrap(), text(&result["race"]));
    let time_ms = &result["standings"][0]["time_ms"];
    assert_eq!(
        event,
        json!({
            "type": "record", "id": text(&event["id"]), "at": event["at"].as_u64().unwrap(),
            "url": format!("https://tiles.test/races/{race}"),
            "record": {"race": race, "size": "3x3", "player": ada.player(), "time_ms": time_ms},
        })
    );

    Cup::create(&server, json!({})).await;
    let cup = Cup::create(&server, json!({"listed": true})).await;
    assert_eq!(
        receiver.event().await["tournament"],
        json!({
            "code": cup.code, "name": "Cup", "format": "heats", "size": "3x3", "phase": "open",
            "starts_at": null, "entrants": 0, "podium": [],
        })
    );
}

#[tokio::test]
async fn discord_hears_of_each_phase_of_a_tournament_and_no_name_is_markup() {
    let mut receiver = Receiver::start().await;
    let mut server = Server::start().await;
    let log =
        server.log_with(&["--webhook-url", &receiver.url, "--webhook-format", "discord"]).await;
    let settings = json!({"name": "@everyone **a.b**", "listed": true, "rounds": 1});
    let cup = Cup::create(&server, settings).await;
    let refused = receiver.post().await;
    refused.reply.send(StatusCode::NOT_FOUND).unwrap();
    let mut entrants: [Peer; 2] = cup.entrants(&server).await;
    cup.start(&server).await;
    race_in_order(&mut entrants).await;

    let title = r"**\@everyone \*\*a\.b\*\***";
    let post = |words: &str| json!({"content": format!("{title} {words}"), "allowed_mentions": {"parse": []}});
    assert_eq!(
        serde_json::from_str::<Value>(&refused.body).unwrap(),
        post("(3x3) is open for entries")
    );
    assert_eq!(receiver.event().await, post("(3x3) has begun, with 2 entrants"));
    assert_eq!(receiver.event().await, post("is over\n1\\. P0\n2\\. P1"));
    assert!(log().contains("404 Not Found") && !log().contains("s3cret"), "{}", log());
}

#[tokio::test]
async fn a_webhook_that_cannot_work_is_refused_without_its_url_being_shown() {
    for (url, cause) in [
        ("ftp://127.0.0.1/s3cret", "must look like"),
        ("http://127.0.0.1/s3cret", "--webhook-secret"),
    ] {
        let said = complaint(tilerace().args(["--webhook-url", url])).await;
        assert!(said.contains(cause) && !said.contains("s3cret"), "{said}");
    }
}
