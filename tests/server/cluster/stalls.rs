use std::time::Duration;

use super::*;
use crate::interruptions::{assert_won_by_own_times, solve_at};

/// A race in a room on the first node, with one racer there and one on the second.
async fn race() -> (Server, Peer, Peer, Value) {
    let server = Server::on(Backend::Cluster, &["--max-stall", "1s"]).await;
    let (mut near, mut far) = (server.guest_on(0).await, server.guest_on(1).await);
    far.join(&near.create(json!({"board": BOARD})).await["code"]).await;
    let deal = Peer::start(&mut [&mut near, &mut far]).await;
    (server, near, far, deal)
}

/// The far racer solves first, and only the near one's solve gets through during the stall.
async fn the_faster_racer_wins(process: impl Fn(&mut Server) -> u32) {
    let (mut server, mut near, mut far, deal) = race().await;
    let process = process(&mut server);
    pause(process).await;
    solve_at(&mut far, &deal, 590).await;
    tokio::time::sleep(Duration::from_millis(1500)).await;
    solve_at(&mut near, &deal, 1170).await;
    tokio::time::sleep(Duration::from_millis(500)).await;
    signal(process, "CONT");
    let result = near.skip_to("result").await;
    assert_won_by_own_times(&server.replay(&result).await, &far, &near);
}

#[tokio::test]
async fn a_paused_redis_does_not_pick_the_winner() {
    the_faster_racer_wins(|server| server.redis().pid()).await;
}

#[tokio::test]
async fn nor_does_a_paused_node_that_only_passes_a_racers_moves_on() {
    the_faster_racer_wins(|server| server.processes[1].pid()).await;
}
