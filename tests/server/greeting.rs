use futures_util::FutureExt;

use tilerace_client::Client;
use tilerace_core::wire::Hello;

use crate::support::*;

#[tokio::test]
async fn hello_makes_a_guest_whose_token_brings_them_back() {
    let server = Server::start().await;
    let first = server.greet(json!({"name": "Zoë", "kind": "tab", "later_field": 1})).await;
    let (id, token) = (&first.player()["id"], &first.welcome["token"]);
    let player = json!({"id": id, "name": "Zoë", "kind": "tab"});
    let build = tilerace_web::Build::current();
    assert_eq!(
        first.welcome,
        json!({
            "type": "welcome", "player": player, "token": token, "room": null, "registered": false,
            "build": build.id(),
        })
    );
    assert!(id.is_string() && token.as_str().unwrap().len() >= 32);

    let back = server.greet(json!({"token": token, "name": "Ignored", "kind": "bot"})).await;
    assert_eq!(back.welcome, first.welcome);
}

#[tokio::test]
async fn an_unknown_token_makes_a_new_guest_with_a_token_of_the_servers_choosing() {
    let server = Server::start().await;
    let mut client = Client::connect(&format!("ws://{}/ws", server.address)).await.unwrap();
    let welcome = client.hello(Hello::default().with_token(Some("mine".into()))).await.unwrap();
    assert_ne!(welcome.token, "mine");
    assert_eq!(json!(welcome.player.kind), "person");
    assert!(welcome.player.name.as_str().contains(' '));
}

#[tokio::test]
async fn a_new_name_is_welcomed_and_shown_to_the_room_as_text() {
    let server = Server::start().await;
    let (mut host, mut friend, code) = server.seated().await;
    let name = "<b>\"小明\" 🧩\\";
    let welcome = host.ask(json!({"type": "rename", "name": name}), "welcome").await;
    assert_eq!((&welcome["player"]["name"], &welcome["room"]), (&json!(name), &code));
    assert_eq!(friend.expect("room").await["seats"][0]["player"]["name"], name);
}

#[tokio::test]
async fn ping_is_answered_with_its_number() {
    let server = Server::start().await;
    let mut guest = server.guest().await;
    for id in [json!(7), json!(1234.5), json!(u64::MAX)] {
        let pong = guest.ask(json!({"type": "ping", "id": id}), "pong").await;
        assert_eq!(pong, json!({"type": "pong", "id": id}));
    }
}

#[tokio::test]
async fn hello_comes_first_and_once() {
    let server = Server::start().await;
    let mut peer = Peer::connect(&server.address).await;
    assert_eq!(peer.refused(json!({"type": "ping", "id": 1})).await, "bad_message");
    assert_eq!(
        peer.refused(json!({"type": "move", "round": 1, "seq": 0, "moves": "U"})).await,
        "bad_message"
    );
    assert_eq!(peer.refused(json!({"type": "hello"})).await, "bad_message");
    assert_eq!(
        peer.refused(json!({"type": "hello", "protocol": 1, "name": ""})).await,
        "bad_value"
    );
    assert_eq!(
        peer.refused(json!({"type": "hello", "protocol": 1, "kind": "cat"})).await,
        "bad_value"
    );
    let mut peer = peer.greet(json!({})).await;
    assert_eq!(peer.refused(json!({"type": "hello", "protocol": 1})).await, "bad_message");
}

#[tokio::test]
async fn another_protocol_is_refused_and_closed() {
    let server = Server::start().await;
    let mut peer = Peer::connect(&server.address).await;
    assert_eq!(peer.refused(json!({"type": "hello", "protocol": 2})).await, "unsupported_protocol");
    assert_eq!(peer.close_code().await, Some(1008));
}

#[tokio::test]
async fn a_refused_hello_starts_the_wait_for_one_again() {
    let server = Server::with(&["--hello-timeout", "3s"]).await;
    let mut retrying = Peer::connect(&server.address).await;
    let mut silent = Peer::connect(&server.address).await;
    let retries = eventually("the end of the first wait", async || {
        let hello = json!({"type": "hello", "protocol": 1, "name": ""});
        assert_eq!(retrying.refused(hello).await, "bad_value");
        silent.client.receive_text().now_or_never()
    });
    assert!(retries.await.unwrap().contains("No hello came in time."));
    retrying.greet(json!({})).await;
}
