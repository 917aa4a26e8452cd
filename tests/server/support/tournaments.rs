//! A tournament, as its owner and its entrants reach it.

use super::photos::upload_to;
use super::{Peer, Server, Value, eventually, json, solve};

pub(crate) struct Cup {
    pub(crate) code: String,
    pub(crate) owner: Peer,
}

impl Cup {
    /// On boards of a few moves and with no breaks, unless the settings say otherwise.
    pub(crate) async fn create(server: &Server, mut settings: Value) -> Self {
        let owner = server.guest().await;
        let defaults = json!({"name": "Cup", "format": "heats", "size": "3x3", "shuffle": "walk:5", "break_ms": 0});
        for (field, value) in defaults.as_object().unwrap() {
            settings.as_object_mut().unwrap().entry(field).or_insert(value.clone());
        }
        let (status, made) =
            server.call("POST", "/api/tournaments", &owner.token(), settings).await;
        assert_eq!((status, &made["phase"]), (200, &json!("open")), "{made}");
        Self { code: made["code"].as_str().unwrap().into(), owner }
    }

    pub(crate) fn path(&self, rest: &str) -> String {
        format!("/api/tournaments/{}{rest}", self.code)
    }

    pub(crate) fn entry(&self) -> Value {
        json!({"type": "enter", "tournament": self.code})
    }

    /// Guests called P0, P1 and so on.
    pub(crate) async fn entrants<const N: usize>(&self, server: &Server) -> [Peer; N] {
        let mut peers = vec![];
        for number in 0..N {
            let (mut peer, mut entry) = (server.guest().await, self.entry());
            entry["name"] = json!(format!("P{number}"));
            peer.ask(entry, "tournament").await;
            peers.push(peer);
        }
        peers.try_into().ok().unwrap()
    }

    /// Replaces each socket with a new one that has entered again.
    pub(crate) async fn bring_back(&self, server: &Server, peers: &mut [Peer]) {
        for peer in peers {
            *peer = server.again(peer).await;
            peer.send(self.entry()).await;
        }
    }

    /// As the owner. It must succeed.
    pub(crate) async fn post(&self, server: &Server, rest: &str, body: Value) -> Value {
        let (status, answer) =
            server.call("POST", &self.path(rest), &self.owner.token(), body).await;
        assert_eq!(status, 200, "{answer}");
        answer
    }

    pub(crate) async fn upload(&self, server: &Server, photo: Vec<u8>) -> (u16, Value) {
        upload_to(server, &self.owner, &self.path("/photo"), photo).await
    }

    pub(crate) async fn start(&self, server: &Server) {
        assert_eq!(self.post(server, "/start", json!({})).await["phase"], "running");
    }

    pub(crate) async fn until(&self, server: &Server, wanted: impl Fn(&Value) -> bool) -> Value {
        eventually("the tournament", async || {
            server.get(&self.path("")).await.json::<Value>().await.ok().filter(&wanted)
        })
        .await
    }

    /// Once it is over: each place, name and points, as in "1 P2 6, 2 P0 4".
    pub(crate) async fn final_table(&self, server: &Server) -> String {
        let view = self.until(server, |view| view["phase"] == "over").await;
        let line = |row: &Value| {
            format!(
                "{} {} {}",
                row["place"],
                row["player"]["name"].as_str().unwrap(),
                row["points"]
            )
        };
        view["standings"].as_array().unwrap().iter().map(line).collect::<Vec<_>>().join(", ")
    }
}

impl Peer {
    /// Waits for a board, whether it is dealt now or was before this socket came.
    pub(crate) async fn next_board(&mut self) -> Value {
        let is_racing = |message: &Value| {
            let own = message["you"].as_u64().map(|seat| &message["seats"][seat as usize]);
            message["phase"] == "racing" && own.is_some_and(|own| own["solution"].is_string())
        };
        let message = self.until(|message| message["type"] == "deal" || is_racing(message)).await;
        message.get("board").unwrap_or(&message["deal"]).clone()
    }

    /// Solves, and waits to hear of it.
    pub(crate) async fn finish(&mut self, board: &Value) {
        self.play(1, 0, &solve(board)).await;
        self.skip_to("finished").await;
    }
}

/// Races one room's race, so that the racers finish in the order given. Returns the board.
pub(crate) async fn race_in_order(racers: &mut [Peer]) -> Value {
    let mut board = Value::Null;
    for racer in racers.iter_mut() {
        board = racer.next_board().await;
    }
    for (earlier, racer) in racers.iter_mut().enumerate() {
        // Each hears of every finish before their own.
        for _ in 0..earlier {
            racer.skip_to("finished").await;
        }
        racer.finish(&board).await;
    }
    for racer in racers {
        racer.skip_to("result").await;
    }
    board
}
