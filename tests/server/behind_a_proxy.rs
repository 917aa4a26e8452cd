//! The test itself is the proxy here. Its public addresses are only text in a header.

use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

use crate::support::*;

const PUBLIC: &str = "203.0.113.7";
const OTHER: &str = "203.0.113.8";

struct Forwarded(WebSocketStream<MaybeTlsStream<TcpStream>>);

impl Forwarded {
    async fn connect(server: &Server, from: &str) -> Self {
        let mut request = format!("ws://{}/ws", server.address).into_client_request().unwrap();
        request.headers_mut().insert("x-forwarded-for", from.parse().unwrap());
        Self(tokio_tungstenite::connect_async(request).await.unwrap().0)
    }

    /// The code of the answer if it is an error, and otherwise its type.
    async fn ask(&mut self, message: Value) -> String {
        self.0.send(Message::text(message.to_string())).await.unwrap();
        loop {
            if let Message::Text(text) =
                patiently("an answer", self.0.next()).await.unwrap().unwrap()
            {
                let answer: Value = serde_json::from_str(&text).unwrap();
                return answer
                    .get("code")
                    .filter(|_| answer["type"] == "error")
                    .unwrap_or(&answer["type"])
                    .as_str()
                    .unwrap()
                    .into();
            }
        }
    }

    async fn hello(server: &Server, from: &str) -> (String, Self) {
        let mut socket = Self::connect(server, from).await;
        (socket.ask(json!({"type": "hello", "protocol": 1})).await, socket)
    }
}

async fn status(server: &Server, path: &str, from: &str) -> u16 {
    let request = reqwest::Client::new().get(server.url(path)).header("x-forwarded-for", from);
    request.send().await.unwrap().status().as_u16()
}

#[tokio::test]
async fn everything_moves_under_the_base_path_and_health_stays_at_the_root_too() {
    let server = Server::with(&["--public-url", "https://example.org/games/tiles/"]).await;
    assert!(
        server.address.ends_with("/games/tiles")
            && server.banner.contains("Share it as https://example.org/games/tiles/")
    );
    let page = server.get("/r/ANY?x=1").await.text().await.unwrap();
    assert!(page.contains(r#"<base href="/games/tiles/"><meta name="public-url" content="https://example.org/games/tiles/">"#));
    let (mut host, _friend, _) = server.racing().await;
    host.play(1, 0, SOLUTION).await;
    host.expect("finished").await;

    let root = server.url("").replace("/games/tiles", "");
    for (path, status, ends_at) in [
        ("/", 200, "/games/tiles/"),
        ("/games/tiles", 200, "/games/tiles/"),
        ("/games/tiles/practice/", 200, "/games/tiles/practice"),
        ("/healthz", 200, "/healthz"),
        ("/games/tilesx/", 404, "/games/tilesx/"),
        ("/api/rooms", 404, "/api/rooms"),
    ] {
        let response = reqwest::get(format!("{root}{path}")).await.unwrap();
        assert_eq!((response.status().as_u16(), response.url().path()), (status, ends_at));
    }
}

#[tokio::test]
async fn forwarded_addresses_are_read_from_the_right_past_trusted_proxies_alone() {
    let server = Server::with(&[
        "--trusted-proxies",
        "127.0.0.1,198.51.100.0/24",
        "--requests-per-address-minute",
        "1",
    ])
    .await;
    assert_eq!(status(&server, "/api/rooms", PUBLIC).await, 200);
    for same_client in [
        PUBLIC.into(),
        format!("10.0.0.1, {PUBLIC}"),
        format!("{OTHER}, {PUBLIC}:5000, 198.51.100.3"),
        format!("junk,::ffff:{PUBLIC}"),
    ] {
        assert_eq!(status(&server, "/api/rooms", &same_client).await, 429, "{same_client}");
    }
    assert_eq!(
        [
            status(&server, "/healthz", PUBLIC).await,
            status(&server, "/assets/favicon.svg", PUBLIC).await
        ],
        [200; 2]
    );
    for (first, same_network) in [(OTHER, OTHER), ("2001:db8::1", "2001:db8::2")] {
        assert_eq!(
            [status(&server, "/", first).await, status(&server, "/", same_network).await],
            [200, 429]
        );
    }
    for private in ["192.168.1.5", "172.17.0.1", "fd00::1"].repeat(2) {
        assert_eq!(status(&server, "/api/rooms", private).await, 200);
    }
}

#[tokio::test]
async fn an_untrusted_peers_headers_are_ignored_with_one_warning() {
    let mut server = Server::start().await;
    let log = server.log_with(&["--requests-per-address-minute", "1"]).await;
    for _ in 0..3 {
        assert_eq!(status(&server, "/api/rooms", PUBLIC).await, 200);
    }
    assert_eq!(log().matches("--trusted-proxies").count(), 1);
}

#[tokio::test]
async fn one_address_has_only_so_many_sockets_guests_and_rooms() {
    let limits = [
        "--sockets-per-address",
        "1",
        "--guests-per-address-hour",
        "1",
        "--rooms-per-address-hour",
        "1",
    ];
    let server = Server::with(&[&["--trusted-proxies", "127.0.0.1"][..], &limits].concat()).await;
    let (answer, mut first) = Forwarded::hello(&server, PUBLIC).await;
    assert_eq!([answer, Forwarded::hello(&server, PUBLIC).await.0], ["welcome", "busy"]);
    let create = || json!({"type": "create"});
    assert_eq!([first.ask(create()).await, first.ask(create()).await], ["room", "slow_down"]);
    drop(first);
    let answer = eventually("the socket's place", async || {
        Some(Forwarded::hello(&server, PUBLIC).await.0).filter(|code| code != "busy")
    })
    .await;
    assert_eq!([answer, Forwarded::hello(&server, OTHER).await.0], ["slow_down", "welcome"]);
}

#[tokio::test]
async fn a_guesser_who_changes_sockets_or_routes_still_runs_out() {
    let server = Server::with(&["--trusted-proxies", "127.0.0.1"]).await;
    let (_party, code) = server.party::<1>(json!({})).await;
    let (_, mut socket) = Forwarded::hello(&server, PUBLIC).await;
    for _ in 0..3 {
        for _ in 0..120 {
            status(&server, "/r/AAAAAAAAA", PUBLIC).await;
        }
        // A guess comes back each second, so one may have by now.
        if socket.ask(json!({"type": "watch", "room": code})).await == "slow_down" {
            return;
        }
    }
    panic!("the guesser was never slowed");
}

#[tokio::test]
async fn a_class_of_200_behind_one_public_address_can_all_play() {
    let server = Server::with(&["--trusted-proxies", "127.0.0.1"]).await;
    let class = (0..200).map(|_| async {
        let (greeting, mut socket) = Forwarded::hello(&server, PUBLIC).await;
        assert_eq!([greeting, socket.ask(json!({"type": "create"})).await], ["welcome", "room"]);
        socket
    });
    assert_eq!(futures_util::future::join_all(class).await.len(), 200);
}

#[tokio::test]
async fn punctuation_after_a_link_is_forgiven_under_a_base_path() {
    crate::links::check_links(&Server::with(&["--base-path", "/tiles"]).await, "/tiles").await;
}
