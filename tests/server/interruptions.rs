//! An outage of the server's does not pick the winner.

use std::time::Duration;

use crate::support::*;

on_both_databases!(
    racers_who_solve_while_the_server_is_down_get_their_own_times,
    a_crash_in_the_countdown_starts_no_clock_and_records_nothing,
);

/// Solves a deal in one message that claims this time.
pub(crate) async fn solve_at(racer: &mut Peer, deal: &Value, ms: u64) {
    let moves = solve(&deal["board"]);
    let at = vec![ms; moves.len()];
    racer.send(json!({"type": "move", "round": 1, "seq": 0, "moves": moves, "at": at})).await;
}

pub(crate) fn assert_won_by_own_times(replay: &Value, winner: &Peer, loser: &Peer) {
    let standings = columns(&replay["standings"], &["player", "place", "time_ms"]);
    assert_eq!(
        json!([replay["interrupted"], replay["rated"], standings]),
        json!([true, false, [[winner.player(), 1, 590], [loser.player(), 2, 1170]]])
    );
}

async fn racers_who_solve_while_the_server_is_down_get_their_own_times(backend: Backend) {
    let mut server = Server::on(backend, &[]).await;
    let (mut fast, mut slow) = (server.guest().await, server.guest().await);
    let deal = fast.meet(&mut slow).await;
    server.kill().await;
    // The outage itself, in which both solve.
    tokio::time::sleep(Duration::from_millis(1200)).await;
    server.restart(&[]).await;
    for (racer, ms) in [(&mut slow, 1170), (&mut fast, 590)] {
        *racer = server.again(racer).await;
        racer.join(&racer.welcome["room"].clone()).await;
        solve_at(racer, &deal, ms).await;
        if ms == 1170 {
            racer.pending().await;
        }
    }
    assert_eq!(slow.skip_to("finished").await["time_ms"], 590);
    assert_won_by_own_times(&server.replay(&slow.skip_to("result").await).await, &fast, &slow);
}

async fn a_crash_in_the_countdown_starts_no_clock_and_records_nothing(backend: Backend) {
    let mut server = Server::on(backend, &["--countdown", "2s"]).await;
    let (mut ada, mut bob) = (server.guest().await, server.guest().await);
    ada.queue("3x3").await;
    bob.queue("3x3").await;
    ada.skip_to("countdown").await;
    eventually("the room's save", async || (server.count("rooms").await == 1).then_some(())).await;
    server.kill().await;
    // The outage outlasts the countdown.
    tokio::time::sleep(Duration::from_secs(2)).await;
    server.restart(&["--reconnect-grace", "3s"]).await;
    let mut ada = server.again(&ada).await;
    let room = ada.join(&ada.welcome["room"].clone()).await;
    assert_eq!(
        json!([room["phase"], room["deal"], room["elapsed_ms"]]),
        json!(["waiting", null, null])
    );
    ada.send(json!({"type": "leave"})).await;
    eventually("the room to close", async || (server.count("rooms").await == 0).then_some(()))
        .await;
    assert_eq!(server.count("races").await, 0);
}

#[tokio::test]
async fn a_paused_server_unrates_its_race_and_times_nobody_out() {
    let server = Server::with(&["--max-stall", "1s", "--reconnect-grace", "2s"]).await;
    let (mut fast, mut slow) = (server.guest().await, server.guest().await);
    let deal = fast.meet(&mut slow).await;
    let (token, code) = (fast.token(), server.json("/api/rooms").await["rooms"][0]["code"].clone());
    drop(fast);
    slow.until(|room| room["seats"][0]["connected"] == false).await;
    pause(server.pid()).await;
    solve_at(&mut slow, &deal, 1170).await;
    // The stall itself, which outlasts the grace.
    tokio::time::sleep(Duration::from_secs(3)).await;
    signal(server.pid(), "CONT");

    let mut fast = server.greet(json!({"token": token})).await;
    assert_eq!(fast.join(&code).await["unrated"], "interrupted");
    solve_at(&mut fast, &deal, 590).await;
    assert_won_by_own_times(&server.replay(&slow.skip_to("result").await).await, &fast, &slow);
}
