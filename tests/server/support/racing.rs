//! Whole races, for tests of what comes of them.

use super::{Peer, Server, Value, json, solve};

/// Takes the least time that the fair-play rules allow, and gives a `move` that claims all of it.
pub(crate) async fn fair_solve(round: u64, moves: &str) -> Value {
    let ms = (moves.len() as u64).saturating_sub(10) * 1000 / 70 + 1;
    tokio::time::sleep(std::time::Duration::from_millis(ms + 1)).await;
    json!({"type": "move", "round": round, "seq": 0, "moves": moves, "at": vec![ms; moves.len()]})
}

impl Server {
    pub(crate) async fn named(&self, name: &str) -> Peer {
        self.greet(json!({"name": name})).await
    }

    /// Calls the API as a player, and gives the status and the body.
    pub(crate) async fn call(
        &self,
        method: &str,
        path: &str,
        token: &Value,
        body: Value,
    ) -> (u16, Value) {
        let request = reqwest::Client::new().request(method.parse().unwrap(), self.url(path));
        let response =
            request.bearer_auth(token.as_str().unwrap_or("")).json(&body).send().await.unwrap();
        (response.status().as_u16(), response.json().await.unwrap_or_default())
    }

    pub(crate) async fn profile(&self, peer: &Peer) -> Value {
        self.json(&format!("/api/players/{}", peer.id())).await
    }

    pub(crate) async fn replay(&self, result: &Value) -> Value {
        self.json(&format!("/api/races/{}", result["race"].as_str().unwrap())).await
    }
}

impl Peer {
    pub(crate) fn id(&self) -> String {
        self.welcome["player"]["id"].as_str().unwrap().into()
    }

    pub(crate) fn token(&self) -> Value {
        self.welcome["token"].clone()
    }

    /// Pairs two in a 3x3 quick match, and gives the `deal`.
    pub(crate) async fn meet(&mut self, rival: &mut Self) -> Value {
        for peer in [&mut *self, &mut *rival] {
            peer.pending().await;
            peer.queue("3x3").await;
        }
        rival.skip_to("deal").await;
        self.skip_to("deal").await
    }

    /// Sends a solution no sooner than a person could have made it.
    pub(crate) async fn play_fairly(&mut self, round: u64, moves: &str) {
        self.send(fair_solve(round, moves).await).await;
    }

    /// Solves a deal while the rival resigns, and gives the `result`.
    pub(crate) async fn beat(&mut self, rival: &mut Self, deal: &Value) -> Value {
        self.play_fairly(deal["round"].as_u64().unwrap(), &solve(&deal["board"])).await;
        rival.send(json!({"type": "resign"})).await;
        rival.skip_to("result").await;
        self.skip_to("result").await
    }

    pub(crate) async fn meet_and_beat(&mut self, rival: &mut Self) -> Value {
        let deal = self.meet(rival).await;
        self.beat(rival, &deal).await
    }
}
