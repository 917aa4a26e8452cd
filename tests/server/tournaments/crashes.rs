//! `kill -9` at each point of a tournament. `cluster/tournaments.rs` kills one node alone.

use std::time::{SystemTime, UNIX_EPOCH};

use crate::support::*;

on_both_databases!(it_goes_on_after_a_kill_in_a_countdown_in_a_race_and_in_a_break);

async fn it_goes_on_after_a_kill_in_a_countdown_in_a_race_and_in_a_break(backend: Backend) {
    let mut server = Server::on(backend, &["--countdown", "1m"]).await;
    let cup = Cup::create(&server, json!({"rounds": 2, "break_ms": 2000})).await;
    let mut peers = cup.entrants::<2>(&server).await;
    cup.start(&server).await;
    peers[0].skip_to("countdown").await;
    server.restart(&[]).await;
    cup.bring_back(&server, &mut peers).await;

    let board = peers[0].next_board().await;
    peers[0].finish(&board).await;
    server.restart(&[]).await;
    cup.bring_back(&server, &mut peers).await;
    assert_eq!(peers[1].next_board().await, board);
    peers[1].finish(&board).await;

    cup.until(&server, |view| view["standings"][0]["points"] == 2).await;
    server.restart(&[]).await;
    cup.bring_back(&server, &mut peers).await;
    race_in_order(&mut peers).await;
    assert_eq!(cup.final_table(&server).await, "1 P0 4, 2 P1 2");
    assert_eq!(server.count("races").await, 2);
}

#[tokio::test]
async fn a_start_that_passes_while_the_server_is_down_is_made_up_for() {
    let mut server = Server::start().await;
    let date = || SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_millis() as u64;
    let starts_at = date() + 3000;
    let cup =
        Cup::create(&server, json!({"format": "knockout", "first_to": 1, "starts_at": starts_at}))
            .await;
    let mut peers = cup.entrants::<2>(&server).await;
    server.kill().await;
    eventually("the start", async || (date() > starts_at).then_some(())).await;
    server.restart(&[]).await;
    cup.bring_back(&server, &mut peers).await;
    race_in_order(&mut peers).await;
    assert_eq!(cup.final_table(&server).await, "1 P0 1, 2 P1 0");
}
