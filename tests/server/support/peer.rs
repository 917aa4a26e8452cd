use tilerace_client::{Client, Error};

use super::{Value, json, let_the_clocks_pass, patiently};

/// A client that speaks in literal JSON.
pub(crate) struct Peer {
    pub(crate) client: Client,
    pub(crate) welcome: Value,
}

fn typed(kind: &str, mut fields: Value) -> Value {
    fields["type"] = json!(kind);
    fields
}

impl Peer {
    pub(crate) async fn connect(address: &str) -> Self {
        let client = Client::connect(&format!("ws://{address}/ws")).await.unwrap();
        Self { client, welcome: Value::Null }
    }

    pub(crate) async fn greet(mut self, mut fields: Value) -> Self {
        fields["protocol"] = json!(1);
        self.welcome = self.ask(typed("hello", fields), "welcome").await;
        // Reading on answers the first ping frame, which sets the credit.
        self.pending().await;
        self
    }

    pub(crate) fn player(&self) -> Value {
        self.welcome["player"].clone()
    }

    pub(crate) async fn send(&mut self, message: Value) {
        self.client.send_text(&message.to_string()).await.unwrap();
    }

    /// The next message but for `audience`, which comes on a timer of its own.
    pub(crate) async fn next(&mut self) -> Value {
        loop {
            let message = self.next_of_any_type().await;
            if message["type"] != "audience" {
                return message;
            }
        }
    }

    pub(crate) async fn next_of_any_type(&mut self) -> Value {
        let text = patiently("a message", self.client.receive_text()).await.unwrap();
        let typed: tilerace_core::wire::ServerMessage = serde_json::from_str(&text).unwrap();
        let literal: Value = serde_json::from_str(&text).unwrap();
        assert_eq!(json!(typed), literal, "the typed client must read all of it");
        literal
    }

    /// The next message, which must be of this type. A `room` may come first at any time.
    pub(crate) async fn expect(&mut self, kind: &str) -> Value {
        let message = self.until(|m| m["type"] == kind || m["type"] != "room").await;
        assert_eq!(message["type"], kind, "{message}");
        message
    }

    pub(crate) async fn until(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.next().await;
            if wanted(&message) {
                return message;
            }
        }
    }

    pub(crate) async fn skip_to(&mut self, kind: &str) -> Value {
        self.until(|message| message["type"] == kind).await
    }

    pub(crate) async fn ask(&mut self, message: Value, answer: &str) -> Value {
        self.send(message).await;
        self.expect(answer).await
    }

    /// The code of the error that a message gets.
    pub(crate) async fn refused(&mut self, message: Value) -> String {
        let error = self.ask(message, "error").await;
        assert!(error["message"].as_str().unwrap().ends_with('.'), "{error}");
        error["code"].as_str().unwrap().into()
    }

    /// All that the server queued for this socket up to its last request.
    pub(crate) async fn pending(&mut self) -> Vec<Value> {
        self.send(json!({"type": "ping", "id": 0})).await;
        let mut messages = vec![];
        loop {
            match self.next().await {
                message if message["type"] == "pong" => return messages,
                message => messages.push(message),
            }
        }
    }

    pub(crate) async fn assert_quiet(&mut self) {
        assert_eq!(self.pending().await, [] as [Value; 0]);
    }

    pub(crate) async fn close_code(&mut self) -> Option<u16> {
        loop {
            match patiently("the close", self.client.receive_text()).await {
                Ok(_) => {}
                Err(Error::Closed(code)) => return code,
                Err(_) => return None,
            }
        }
    }

    /// Sends a request that a `room` answers, and returns the room as it then stands.
    pub(crate) async fn enter(&mut self, message: Value) -> Value {
        self.pending().await;
        self.ask(message, "room").await
    }

    pub(crate) async fn create(&mut self, settings: Value) -> Value {
        self.enter(typed("create", settings)).await
    }

    pub(crate) async fn join(&mut self, code: &Value) -> Value {
        self.enter(json!({"type": "join", "room": code})).await
    }

    pub(crate) async fn watch(&mut self, code: &Value) -> Value {
        let mut room = self.enter(json!({"type": "watch", "room": code})).await;
        // The tick of a room that it watched before may still bring a view of that one.
        while !room["code"].as_str().unwrap().eq_ignore_ascii_case(code.as_str().unwrap()) {
            room = self.expect("room").await;
        }
        room
    }

    pub(crate) async fn queue(&mut self, size: &str) {
        let queued = self.ask(json!({"type": "queue", "size": size}), "queued").await;
        assert_eq!(queued, json!({"type": "queued", "size": size}));
        let_the_clocks_pass().await;
    }

    pub(crate) async fn play(&mut self, round: u64, seq: usize, moves: &str) {
        self.send(json!({"type": "move", "round": round, "seq": seq, "moves": moves})).await;
    }

    /// Readies everyone and returns the `deal`.
    pub(crate) async fn start(peers: &mut [&mut Self]) -> Value {
        for peer in peers.iter_mut() {
            peer.send(json!({"type": "ready"})).await;
        }
        let mut deal = Value::Null;
        for peer in peers {
            deal = peer.skip_to("deal").await;
        }
        deal
    }
}
