//! Typed messages to and from other nodes. On the bus each is one line: its topic, the number of
//! the question (0 if no answer is wanted), and JSON.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tilerace_core::Millis;
use tilerace_core::wire::Refusal;
use tokio::time::timeout;

use super::bus::Bus;
use super::{NodeId, encode, no_answer};
use crate::stalls::Pulse;

const ANSWER: &str = "answer";
const PING: &str = "ping";

/// The messages of one service. A change that an older node would misread needs a new
/// `PEER_VERSION`.
pub(crate) trait Topic: Serialize + DeserializeOwned + Sync {
    const NAME: &str;
}

/// Another node. Whatever is sent to it arrives in order, unless the channel is reset.
#[derive(Clone)]
pub(crate) struct Peer {
    pub(crate) id: NodeId,
    pub(super) bus: Arc<Bus>,
}

/// The way back to the sender of a message.
pub(crate) struct Reply {
    pub(crate) peer: Peer,
    number: u64,
}

type Handler<T> = Box<dyn Fn(T, &str) + Send + Sync>;

/// What the services do with what arrives. A handler must not wait; it may start a task.
#[derive(Default)]
pub(crate) struct Handlers {
    topics: HashMap<&'static str, Handler<Reply>>,
    /// Each with the start of its pub/sub channels' names.
    broadcasts: Vec<(&'static str, Handler<()>)>,
    resets: Vec<Box<dyn Fn(NodeId) + Send + Sync>>,
}

impl Peer {
    pub(crate) fn send<M: Topic>(&self, message: &M) {
        self.bus.send(self.id, format!("{} 0 {}", M::NAME, encode(message)));
    }

    /// None if the question is to be asked again, maybe of another node.
    pub(crate) async fn ask<T: DeserializeOwned, M: Topic>(
        &self,
        question: &M,
    ) -> Option<Result<T, Refusal>> {
        let json = encode(question);
        let asking = self.bus.ask(self.id, |number| format!("{} {number} {json}", M::NAME));
        let Ok(answer) = timeout(self.bus.lease.long_timeout(), asking).await else {
            return Some(Err(no_answer()));
        };
        serde_json::from_str(&answer?).unwrap_or_else(|_| Some(Err(no_answer())))
    }

    /// The answer, if the node gives one at once.
    pub(crate) async fn ask_briefly<T: DeserializeOwned, M: Topic>(
        &self,
        question: &M,
    ) -> Option<T> {
        timeout(self.bus.lease.short_timeout(), self.ask(question)).await.ok()??.ok()
    }

    /// Waits, briefly, until the node has read all that was sent to it, and its replies have come.
    pub(crate) async fn ping(&self) {
        let asking = self.bus.ask(self.id, |number| format!("{PING} {number} null"));
        let _ = timeout(self.bus.lease.short_timeout(), asking).await;
    }

    /// Turns true just before the handlers hear that the node has left.
    pub(crate) fn is_gone(&self) -> bool {
        self.bus.is_gone(self.id)
    }

    /// Shows stalls on the way to the node. None if the node has gone.
    pub(crate) fn pulse(&self) -> Option<Arc<Pulse>> {
        self.bus.pulse(self.id)
    }

    pub(crate) fn round_trip_ms(&self) -> Millis {
        self.bus.round_trip_ms(self.id)
    }
}

impl Reply {
    pub(crate) fn answer(self, answer: Result<impl Serialize, Refusal>) {
        self.send(&encode(&answer));
    }

    /// Says that what the question is about has another owner.
    pub(crate) fn redirect(self) {
        self.send("null");
    }

    fn send(self, json: &str) {
        self.peer.bus.send(self.peer.id, format!("{ANSWER} {} {json}", self.number));
    }
}

impl Handlers {
    pub(crate) fn on<M: Topic>(&mut self, handle: impl Fn(Reply, M) + Send + Sync + 'static) {
        let read =
            move |reply, json: &str| _ = serde_json::from_str(json).map(|m| handle(reply, m));
        self.topics.insert(M::NAME, Box::new(read));
    }

    pub(crate) fn on_broadcast<M: DeserializeOwned>(
        &mut self,
        prefix: &'static str,
        handle: impl Fn(M) + Send + Sync + 'static,
    ) {
        let read = move |(), json: &str| _ = serde_json::from_str(json).map(&handle);
        self.broadcasts.push((prefix, Box::new(read)));
    }

    /// For when a node has gone, or messages to or from it have been dropped.
    pub(crate) fn on_reset(&mut self, handle: impl Fn(NodeId) + Send + Sync + 'static) {
        self.resets.push(Box::new(handle));
    }

    pub(super) fn message(&self, peer: Peer, line: &str) -> Option<()> {
        let (topic, rest) = line.split_once(' ')?;
        let (number, json) = rest.split_once(' ')?;
        let reply = Reply { peer, number: number.parse().ok()? };
        match topic {
            ANSWER => reply.peer.bus.take_answer(reply.peer.id, reply.number, json),
            PING => reply.answer(Ok(())),
            _ => self.topics.get(topic)?(reply, json),
        }
        Some(())
    }

    pub(super) fn broadcast(&self, channel: &str, json: &str) {
        let theirs = self.broadcasts.iter().filter(|(prefix, _)| channel.starts_with(prefix));
        theirs.for_each(|(_, handle)| handle((), json));
    }

    pub(super) fn reset(&self, node: NodeId) {
        self.resets.iter().for_each(|handle| handle(node));
    }
}
