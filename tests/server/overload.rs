//! A server that cannot keep up.

use std::time::Duration;

use tokio::time::sleep;

use crate::support::{SOLUTION, Server, eventually, json, signal};

/// Takes most of the CPU away from a server, until it notices.
async fn starve(server: &Server) {
    eventually("the overload", async || {
        signal(server.pid(), "STOP");
        sleep(Duration::from_millis(400)).await;
        signal(server.pid(), "CONT");
        (server.get("/readyz").await.status() == 503).then_some(())
    })
    .await;
}

#[tokio::test]
async fn new_races_are_refused_while_a_running_one_goes_on_with_merged_moves() {
    let server = Server::with(&["--max-lag", "150ms"]).await;
    let (mut mover, mut rival, _) = server.racing().await;
    let mut newcomer = server.guest().await;
    starve(&server).await;

    assert_eq!(newcomer.refused(json!({"type": "queue", "size": "3x3"})).await, "busy");
    assert_eq!(newcomer.refused(json!({"type": "create"})).await, "busy");
    let letters = "LR".repeat(10) + SOLUTION;
    for seq in 0..letters.len() - 1 {
        mover.play(1, seq, &letters[seq..=seq]).await;
    }
    let (mut seen, mut messages) = (String::new(), 0);
    while seen.len() < letters.len() - 1 {
        let moved = rival.expect("moved").await;
        assert_eq!(moved["seq"], seen.len());
        seen += moved["moves"].as_str().unwrap();
        messages += 1;
    }
    assert!(messages < seen.len() / 2, "{messages} messages");

    // Moves that are held back come before the news that follows from them.
    mover.play(1, 0, &letters).await;
    assert_eq!(rival.expect("moved").await["moves"], "L");
    assert_eq!(rival.expect("finished").await["move_count"], letters.len());

    server.wait_for_status("/readyz", 200).await;
    newcomer.queue("3x3").await;
}
