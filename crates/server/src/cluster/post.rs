//! What a node has to send, and the questions to which it awaits an answer. Whoever hands
//! something in never waits.

use std::collections::{HashMap, VecDeque};
use std::mem;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use serde_json::Value;
use tilerace_core::Millis;
use tilerace_core::wire::Refusal;
use tokio::sync::{Notify, oneshot};
use tokio::time::Instant;

use super::letters::{Letter, NodeId, Question, encode};
use super::line::{Head, Line, Opened};
use super::redis::Channel;
use crate::clock;
use crate::live::Bulletin;
use crate::stalls::Pulse;

/// How many nodes that have gone are remembered, so as to ignore their last words.
const MAX_DEPARTED: usize = 1000;
/// Past this many unsent bulletins a new one is lost, as it might be in pub/sub.
const MAX_BULLETINS: usize = 100_000;

type Answer = Option<Result<Value, Refusal>>;

pub(super) struct Post {
    max_stall: Duration,
    state: Mutex<State>,
    /// There is something to collect before the last deadline.
    pub(super) wake: Notify,
}

#[derive(Default)]
struct State {
    peers: HashMap<NodeId, Peer>,
    departed: VecDeque<NodeId>,
    is_closed: bool,
    questions: u64,
    sack: Sack,
    alarm: Option<Millis>,
}

#[derive(Default)]
struct Peer {
    line: Line,
    asked: HashMap<u64, (oneshot::Sender<Answer>, Instant)>,
    smallest_round_trip_ms: Option<Millis>,
    /// Beats with each answer. There is none until a racer on that node needs it.
    pulse: Option<Arc<Pulse>>,
}

#[derive(Default)]
pub(super) struct Sack {
    pub(super) messages: Vec<(Channel, String)>,
    /// The nodes whose lines have broken at this end.
    pub(super) broken: Vec<NodeId>,
    pub(super) next_due: Option<Millis>,
}

impl State {
    fn peer(&mut self, node: NodeId) -> Option<&mut Peer> {
        let is_gone =
            self.is_closed || !self.peers.contains_key(&node) && self.departed.contains(&node);
        (!is_gone).then(|| self.peers.entry(node).or_default())
    }

    fn push(&mut self, to: NodeId, letter: String) {
        if let Some(peer) = self.peer(to)
            && peer.line.push(letter)
        {
            peer.asked.clear();
            self.sack.broken.push(to);
        }
    }
}

impl Post {
    pub(super) fn new(max_stall: Duration) -> Arc<Self> {
        Arc::new(Self { max_stall, state: Mutex::default(), wake: Notify::new() })
    }

    pub(super) fn send(&self, to: NodeId, letter: &Letter) {
        let letter = encode(letter);
        self.state.lock().push(to, letter);
        self.wake.notify_one();
    }

    /// None if the question is to be asked again, maybe of another node.
    pub(super) async fn ask(&self, to: NodeId, question: Question) -> Answer {
        let (sender, answer) = oneshot::channel();
        {
            let mut state = self.state.lock();
            state.questions += 1;
            let number = state.questions;
            state.push(to, encode(&Letter::Ask(number, question)));
            state.peer(to)?.asked.insert(number, (sender, Instant::now()));
        }
        self.wake.notify_one();
        answer.await.ok()?
    }

    pub(super) fn take_answer(&self, from: NodeId, number: u64, answer: Answer) {
        if let Some(peer) = self.state.lock().peers.get_mut(&from)
            && let Some((asker, asked_at)) = peer.asked.remove(&number)
        {
            let measured = asked_at.elapsed().as_millis() as Millis;
            peer.smallest_round_trip_ms =
                Some(measured.min(peer.smallest_round_trip_ms.unwrap_or(measured)));
            if let Some(stall) = peer.pulse.as_ref().and_then(|pulse| pulse.beat(clock::now())) {
                let ms = stall.end - stall.start;
                tracing::warn!(
                    ms,
                    "Redis or a node stalled; the races that it touched are unrated"
                );
            }
            let _ = asker.send(answer);
        }
    }

    /// None for a node that has gone.
    pub(super) fn pulse(&self, of: NodeId) -> Option<Arc<Pulse>> {
        let new = || Pulse::new(self.max_stall, clock::now());
        Some(self.state.lock().peer(of)?.pulse.get_or_insert_with(new).clone())
    }

    pub(super) fn round_trip_ms(&self, to: NodeId) -> Millis {
        self.state.lock().peers.get(&to).and_then(|peer| peer.smallest_round_trip_ms).unwrap_or(0)
    }

    pub(super) fn broadcast(&self, bulletin: &Bulletin) {
        let message = (Channel::Bulletins(bulletin.room), encode(bulletin));
        let messages = &mut self.state.lock().sack.messages;
        messages.extend((messages.len() < MAX_BULLETINS).then_some(message));
        self.wake.notify_one();
    }

    /// None for an envelope from a node that has gone.
    pub(super) fn open(&self, head: &Head, letters: usize) -> Option<Opened> {
        let mut state = self.state.lock();
        let peer = state.peer(head.from)?;
        let opened = peer.line.open(clock::now(), head, letters);
        if opened.broke {
            peer.asked.clear();
        }
        if peer.line.deadline().is_some_and(|due| state.alarm.is_none_or(|alarm| due < alarm)) {
            self.wake.notify_one();
        }
        Some(opened)
    }

    /// Takes all that is due to go out.
    pub(super) fn collect(&self, own: NodeId) -> Sack {
        let (mut state, now) = (self.state.lock(), clock::now());
        let mut sack = mem::take(&mut state.sack);
        for (&node, peer) in &mut state.peers {
            let envelopes = std::iter::from_fn(|| peer.line.next_envelope(now, own));
            sack.messages.extend(envelopes.map(|envelope| (Channel::Letters(node), envelope)));
        }
        sack.next_due = state.peers.values().filter_map(|peer| peer.line.deadline()).min();
        state.alarm = sack.next_due;
        sack
    }

    pub(super) fn peers(&self) -> Vec<NodeId> {
        self.state.lock().peers.keys().copied().collect()
    }

    /// Ends the line to a node for good, and with it every question on that line.
    pub(super) fn part_with(&self, node: NodeId) {
        let mut state = self.state.lock();
        state.peers.remove(&node);
        state.departed.push_front(node);
        state.departed.truncate(MAX_DEPARTED);
    }

    pub(super) fn close(&self) {
        *self.state.lock() = State { is_closed: true, ..State::default() };
    }
}
