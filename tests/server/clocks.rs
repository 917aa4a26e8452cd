//! A server whose date jumps, or differs from Redis's.

use std::time::{SystemTime, UNIX_EPOCH};

use crate::support::*;

const DAY_MS: u64 = 86_400_000;

#[tokio::test]
async fn dates_follow_a_clock_that_jumps_and_a_races_time_does_not() {
    let mut server = Server::start().await;
    let (command, date) = with_a_settable_date(&server, "+0");
    server.launch(command, &[]).await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    let deal = ada.meet(&mut bob).await;
    let today = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_millis() as u64;
    let days_ahead = |date: &Value| (date.as_u64().unwrap() + DAY_MS / 2 - today) / DAY_MS;

    date.set("+30d");
    let ([newcomer], _) = server.party(json!({})).await;
    assert_eq!(days_ahead(&server.profile(&newcomer).await["created_at"]), 30);
    let mut result = ada.beat(&mut bob, &deal).await;
    assert!(result["rated"] == true && result["standings"][0]["time_ms"].as_u64() < Some(60_000));

    // A room learns of the jump within a moment.
    while days_ahead(&server.replay(&result).await["started_at"]) != 30 {
        assert!(result["round"].as_u64() < Some(10), "the dates of races do not follow");
        let deal = Peer::start(&mut [&mut ada, &mut bob]).await;
        result = ada.beat(&mut bob, &deal).await;
    }
    let week = server.json("/api/leaderboard?size=3x3&by=time&period=week").await;
    assert_eq!(columns(&week["entries"], &["race"]), json!([[result["race"]]]));
}

#[tokio::test]
async fn a_node_whose_clock_differs_from_rediss_says_so() {
    let mut server = Server::on(Backend::Cluster, &[]).await;
    let (mut command, _) = with_a_settable_date(&server, "+5");
    let log = server.data.path().join("log");
    command.env("TILERACE_LOG_LEVEL", "warn").stderr(std::fs::File::create(&log).unwrap());
    server.launch(command, &[]).await;
    let is_warned = |log: &str| log.contains("clock differs from Redis's");
    eventually("the warning", async || {
        is_warned(&std::fs::read_to_string(&log).unwrap()).then_some(())
    })
    .await;

    let log = server.log_with(&[]).await;
    server.guest_on(0).await.create(json!({})).await;
    assert!(!is_warned(&log()), "{}", log());
}
