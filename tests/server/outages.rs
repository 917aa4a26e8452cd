use crate::support::*;

on_both_databases!(races_go_on_without_the_store_and_their_results_arrive_once_it_is_back);

/// PostgreSQL is stopped. SQLite's files may not grow, which fails writes as a full disk does.
async fn set_store(server: &mut Server, working: bool) {
    let pid = server.pid().to_string();
    match &mut server.postgres {
        Some(postgres) if working => postgres.start().await,
        Some(postgres) => postgres.stop(),
        None => {
            let limit = if working { "--fsize=unlimited:" } else { "--fsize=0:" };
            let set = std::process::Command::new("prlimit").args(["--pid", &pid, limit]).status();
            assert!(set.expect("prlimit, from util-linux, is installed").success());
        }
    }
}

async fn races_go_on_without_the_store_and_their_results_arrive_once_it_is_back(backend: Backend) {
    let mut server = Server::on(backend, &[]).await;
    set_store(&mut server, false).await;
    let (mut ada, mut first_socket) = (server.guest().await, server.guest().await);
    let deal = ada.meet(&mut first_socket).await;
    let mut bob = server.again(&first_socket).await;
    bob.join(&bob.welcome["room"].clone()).await;
    ada.play_fairly(1, &solve(&deal["board"])).await;
    bob.send(json!({"type": "resign"})).await;
    assert_eq!(ada.skip_to("finished").await["saved"], false);
    let result = ada.skip_to("result").await;
    assert_eq!(json!([result["saved"], result["standings"][0]["rating"]]), json!([false, null]));
    assert_eq!(
        (
            server.get("/readyz").await.status().as_u16(),
            server.get("/healthz").await.status().as_u16()
        ),
        (503, 200)
    );

    set_store(&mut server, true).await;
    let room = ada.until(|room| room["result"]["saved"] == true).await;
    assert_eq!(room["result"]["standings"][0]["rating"]["after"], 1662);
    server.wait_for_status("/readyz", 200).await;
    server.restart(&[]).await;
    assert_eq!(server.replay(&result).await["standings"][0]["player"], ada.player());
    assert_eq!(server.profile(&ada).await["ratings"]["3x3"]["races"], 1);
}

#[tokio::test]
async fn a_token_that_cannot_be_checked_gets_busy_and_never_a_new_guest() {
    let mut server = Server::on(Backend::Postgres, &[]).await;
    let ([known], _) = server.party(json!({})).await;
    server.restart(&[]).await;
    set_store(&mut server, false).await;
    assert_eq!(server.get("/readyz").await.status(), 503);
    let mut peer = Peer::connect(&server.address).await;
    assert_eq!(
        peer.refused(json!({"type": "hello", "protocol": 1, "token": known.token()})).await,
        "busy"
    );
    set_store(&mut server, true).await;
    server.wait_for_status("/readyz", 200).await;
    assert_eq!(peer.greet(json!({"token": known.token()})).await.player(), known.player());
}

#[tokio::test]
async fn a_full_backlog_refuses_new_races_until_it_has_drained() {
    let mut server = Server::with(&["--max-backlog", "2"]).await;
    set_store(&mut server, false).await;
    let (_party, _) = server.party::<1>(json!({})).await;
    let mut late = server.guest().await;
    assert_eq!(late.refused(json!({"type": "queue", "size": "4x4"})).await, "busy");
    assert_eq!(late.refused(json!({"type": "create"})).await, "busy");
    set_store(&mut server, true).await;
    server.wait_for_status("/readyz", 200).await;
    late.queue("4x4").await;
}

#[tokio::test]
async fn a_racers_move_does_not_wait_behind_their_own_write() {
    let mut server = Server::start().await;
    let (mut host, mut friend, _) = server.racing().await;
    set_store(&mut server, false).await;
    // Had each name waited its two seconds for the store, this would outlast the test's patience.
    for number in 0..30 {
        host.send(json!({"type": "rename", "name": format!("Name {number}")})).await;
    }
    host.play(1, 0, "U").await;
    assert_eq!(patiently("the move", friend.skip_to("moved")).await["moves"], "U");
}

#[tokio::test]
async fn a_racer_in_a_countdown_does_not_wait_behind_their_own_write() {
    let mut server = Server::with(&["--countdown", "1h"]).await;
    let (mut host, mut friend, _) = server.seated().await;
    for peer in [&mut host, &mut friend] {
        peer.send(json!({"type": "ready"})).await;
    }
    host.skip_to("countdown").await;
    set_store(&mut server, false).await;
    for number in 0..30 {
        host.send(json!({"type": "rename", "name": format!("Name {number}")})).await;
    }
    let heard = patiently("the pong", host.pending()).await;
    assert!(heard.iter().any(|message| message["player"]["name"] == "Name 29"));
}
