use crate::accounts::{registered, sign_in};
use crate::support::*;

#[tokio::test]
async fn metrics_are_on_a_listener_of_their_own() {
    let server = Server::with(&["--metrics-listen", "127.0.0.1:0"]).await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    let result = ada.meet_and_beat(&mut bob).await;
    ada.refused(json!({"type": "join", "room": "nowhere"})).await;
    assert_eq!(server.get("/metrics").await.status(), 404);

    let url = server.banner.lines().find_map(|line| line.strip_prefix("Metrics are at ")).unwrap();
    let text = reqwest::get(url).await.unwrap().text().await.unwrap();
    let value = |name: &str| {
        text.lines()
            .find_map(|line| line.strip_prefix(&format!("tilerace_{name} "))?.parse::<u64>().ok())
    };
    for (name, expected) in [
        ("sockets", 2),
        ("rooms", 1),
        ("queued_players", 0),
        ("races_total", 1),
        ("moves_total", result["standings"][0]["move_count"].as_u64().unwrap()),
        ("queue_wait_seconds_count", 2),
        (r#"errors_total{code="no_such_room"}"#, 1),
    ] {
        assert_eq!(value(name), Some(expected), "{name} in\n{text}");
    }
    assert!(value("commit_seconds_count") >= Some(2));
    assert!(value("tasks") > Some(3), "two sockets, a room and this request each have one");
}

#[tokio::test]
async fn json_logs_are_one_object_a_line_and_hold_no_secret() {
    let mut server = Server::on(Backend::Postgres, &[]).await;
    let url = server.postgres.as_ref().unwrap().url().replace('@', ":database-secret@");
    let log = server.log_with(&["--log-format", "json", "--database-url", &url]).await;
    let (mut ada, mut bob) = (registered(&server, "Ada").await, server.guest().await);
    let result = ada.meet_and_beat(&mut bob).await;
    let code = ada.expect("room").await["code"].clone();
    server.postgres.as_mut().unwrap().stop();
    assert_eq!(sign_in(&server, "Ada", "a mistyped secret").await.0, 503);

    let lines: Vec<Value> = log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(
        lines.iter().any(|line| line["message"] == "race ended" && line["race"] == result["race"])
    );
    assert!(lines.iter().any(|line| line["level"] == "WARN"));
    for secret in ["secret", "horse", ada.token().as_str().unwrap(), code.as_str().unwrap()] {
        assert!(!log().contains(secret), "{secret}");
    }
}

#[tokio::test]
async fn a_crowd_of_failed_queries_does_not_flood_the_log() {
    let mut server = Server::on(Backend::Postgres, &[]).await;
    let log = server.log_with(&[]).await;
    server.postgres.as_mut().unwrap().stop();
    let hello = json!({"type": "hello", "protocol": 1, "token": "a".repeat(48)});
    let refusal = async |_| Peer::connect(&server.address).await.refused(hello.clone()).await;
    assert_eq!(futures_util::future::join_all((0..100).map(refusal)).await, ["busy"; 100]);
    assert!((1..60).contains(&log().matches("a query failed").count()), "{}", log());
}
