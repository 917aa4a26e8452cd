//! What only a cluster can do or suffer. `tests/on-cluster` runs the other tests on one too.

mod audience;
mod challenges;
mod failover;
mod guessing;
mod lost_messages;
mod pairing;
mod redis_away;
mod stalls;
mod starting;
mod tournaments;

use crate::support::*;

async fn cluster() -> Server {
    Server::on(Backend::Cluster, &[]).await
}

/// A race on [`BOARD`] in which each racer has made the first move of [`SOLUTION`].
struct Race {
    code: Value,
    racers: [Peer; 2],
    spectator: Peer,
}

impl Race {
    /// The room is on the first node. The racers are on the given ones, and the spectator is on the last.
    async fn start(server: &Server, nodes: [usize; 2]) -> Self {
        let mut founder = server.guest_on(0).await;
        let code = founder.create(json!({"board": BOARD})).await["code"].clone();
        founder.ask(json!({"type": "leave"}), "left").await;
        let [mut first, mut second] =
            [server.guest_on(nodes[0]).await, server.guest_on(nodes[1]).await];
        first.join(&code).await;
        second.join(&code).await;
        let mut spectator = server.guest_on(2).await;
        spectator.watch(&code).await;
        Peer::start(&mut [&mut first, &mut second]).await;
        first.play(1, 0, "U").await;
        second.skip_to("moved").await;
        second.play(1, 0, "U").await;
        first.skip_to("moved").await;
        spectator.until(|message| message["type"] == "moved" && message["seat"] == 1).await;
        Self { code, racers: [first, second], spectator }
    }

    /// Waits until the race has come back from the store, and has each racer send the first move again.
    async fn resume(&mut self) {
        let is_restored = |room: &Value| {
            room["phase"] == "racing"
                && columns(&room["seats"], &["move_count"]) == json!([[0], [0]])
        };
        let [first, second] = &mut self.racers;
        for peer in [first, second, &mut self.spectator] {
            let room = peer.until(is_restored).await;
            assert_eq!(json!([room["round"], room["deal"]]), json!([1, BOARD]));
        }
        for racer in &mut self.racers {
            racer.play(1, 0, "U").await;
        }
    }

    /// Both solve. Everyone gets the same result, and the store has that one and every move.
    async fn finish(&mut self, server: &Server) -> Value {
        for racer in &mut self.racers {
            racer.play(1, 1, "LL").await;
        }
        let result = self.spectator.skip_to("result").await;
        for racer in &mut self.racers {
            assert_eq!(racer.skip_to("result").await, result);
        }
        assert_eq!(result["saved"], true);
        let replay = server.replay(&result).await;
        assert_eq!(columns(&replay["standings"], &["solution"]), json!([[SOLUTION], [SOLUTION]]));
        assert_eq!(server.count("races").await, 1);
        replay
    }
}

async fn epoch(server: &Server) -> i64 {
    sqlx::query_scalar("SELECT epoch FROM rooms")
        .fetch_one(&mut server.database().await)
        .await
        .unwrap()
}
