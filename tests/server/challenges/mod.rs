//! Challenges, the daily board and time trials.

mod attempts;
mod days;
mod links;
mod seal;

use crate::support::*;

impl Server {
    /// A route's answer to a player.
    pub(crate) async fn read_as(&self, peer: &Peer, path: &str) -> Value {
        let (status, body) = self.call("GET", path, &peer.token(), Value::Null).await;
        assert_eq!(status, 200, "{path}: {body}");
        body
    }

    pub(crate) async fn challenge(&self, owner: &Peer, form: Value) -> Value {
        let (status, body) = self.call("POST", "/api/challenges", &owner.token(), form).await;
        assert_eq!(status, 200, "{body}");
        body
    }
}

impl Peer {
    /// Gives the `deal`.
    async fn begin_attempt(&mut self, challenge: &Value) -> Value {
        self.send(attempt(challenge)).await;
        self.skip_to("deal").await
    }

    async fn solve_alone(&mut self, deal: &Value) -> Value {
        self.play_fairly(deal["round"].as_u64().unwrap(), &solve(&deal["board"])).await;
        self.skip_to("result").await
    }

    /// Gives the `result`.
    pub(crate) async fn solve_challenge(&mut self, challenge: &Value) -> Value {
        let deal = self.begin_attempt(challenge).await;
        self.solve_alone(&deal).await
    }

    async fn give_up(&mut self, challenge: &Value) -> Value {
        self.begin_attempt(challenge).await;
        self.send(json!({"type": "resign"})).await;
        self.skip_to("result").await
    }
}

fn attempt(challenge: &Value) -> Value {
    json!({"type": "attempt", "challenge": challenge["id"]})
}

fn path_of(challenge: &Value) -> String {
    format!("/api/challenges/{}", challenge["id"].as_str().unwrap())
}

async fn server_at_noon(backend: Backend) -> Server {
    Server::on(backend, &["--time-zone", &zone_at_noon()]).await
}
