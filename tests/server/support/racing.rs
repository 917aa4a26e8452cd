//! Whole races, for tests of what comes of them.

use super::{Peer, Server, Value, json, solve};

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

    /// Solves a deal while the rival resigns, and gives the `result`.
    pub(crate) async fn beat(&mut self, rival: &mut Self, deal: &Value) -> Value {
        self.play(deal["round"].as_u64().unwrap(), 0, &solve(&deal["board"])).await;
        rival.send(json!({"type": "resign"})).await;
        rival.skip_to("result").await;
        self.skip_to("result").await
    }

    pub(crate) async fn meet_and_beat(&mut self, rival: &mut Self) -> Value {
        let deal = self.meet(rival).await;
        self.beat(rival, &deal).await
    }
}
