//! What a node has to send, and the questions to which it awaits an answer. A sender never waits.

use std::collections::{HashMap, VecDeque};
use std::mem;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tilerace_core::Millis;
use tokio::sync::{Notify, oneshot};
use tokio::time::Instant;

use super::channel::{Channel, Head, Opened};
use super::{Lease, NodeId, redis};
use crate::clock;
use crate::stalls::Pulse;

/// How many nodes that have gone are remembered, so as to ignore their last messages.
const MAX_DEPARTED: usize = 1000;
/// Past this many unsent broadcasts a new one is lost, as it might be in pub/sub.
const MAX_BROADCASTS: usize = 100_000;

pub(super) struct Bus {
    pub(super) lease: Arc<Lease>,
    max_stall: Duration,
    state: Mutex<State>,
    /// There is something to collect before the last deadline.
    pub(super) wake: Notify,
}

#[derive(Default)]
struct State {
    routes: HashMap<NodeId, Route>,
    departed: VecDeque<NodeId>,
    questions: u64,
    due: Due,
    alarm: Option<Millis>,
}

/// The way to one other node.
#[derive(Default)]
struct Route {
    channel: Channel,
    asked: HashMap<u64, (oneshot::Sender<String>, Instant)>,
    smallest_round_trip_ms: Option<Millis>,
    /// Beats with each answer. There is none until a racer on that node needs it.
    pulse: Option<Arc<Pulse>>,
}

#[derive(Default)]
pub(super) struct Due {
    /// Each with the name of its pub/sub channel.
    pub(super) texts: Vec<(String, String)>,
    /// The nodes whose reliable channels have overflowed at this end.
    pub(super) broken: Vec<NodeId>,
    pub(super) next_at: Option<Millis>,
}

impl State {
    fn route(&mut self, node: NodeId) -> Option<&mut Route> {
        let is_gone = !self.routes.contains_key(&node) && self.departed.contains(&node);
        (!is_gone).then(|| self.routes.entry(node).or_default())
    }

    fn push(&mut self, to: NodeId, message: String) {
        if let Some(route) = self.route(to)
            && route.channel.push(message)
        {
            route.asked.clear();
            self.due.broken.push(to);
        }
    }
}

impl Bus {
    pub(super) fn new(lease: Arc<Lease>, max_stall: Duration) -> Arc<Self> {
        Arc::new(Self { lease, max_stall, state: Mutex::default(), wake: Notify::new() })
    }

    pub(super) fn send(&self, to: NodeId, message: String) {
        self.state.lock().push(to, message);
        self.wake.notify_one();
    }

    /// Sends the question that `write` makes for its number. None if no answer can come any more.
    pub(super) async fn ask(
        &self,
        to: NodeId,
        write: impl FnOnce(u64) -> String,
    ) -> Option<String> {
        let (sender, answer) = oneshot::channel();
        {
            let mut state = self.state.lock();
            state.questions += 1;
            let number = state.questions;
            state.push(to, write(number));
            state.route(to)?.asked.insert(number, (sender, Instant::now()));
        }
        self.wake.notify_one();
        self.lease.run(answer).await?.ok()
    }

    pub(super) fn take_answer(&self, from: NodeId, number: u64, answer: &str) {
        if let Some(route) = self.state.lock().routes.get_mut(&from)
            && let Some((asker, asked_at)) = route.asked.remove(&number)
        {
            let measured = asked_at.elapsed().as_millis() as Millis;
            route.smallest_round_trip_ms =
                Some(measured.min(route.smallest_round_trip_ms.unwrap_or(measured)));
            if let Some(stall) = route.pulse.as_ref().and_then(|pulse| pulse.beat(clock::now())) {
                let ms = stall.end - stall.start;
                tracing::warn!(
                    ms,
                    "Redis or a node stalled; the races that it touched are unrated"
                );
            }
            let _ = asker.send(answer.into());
        }
    }

    pub(super) fn is_gone(&self, node: NodeId) -> bool {
        self.state.lock().route(node).is_none()
    }

    /// None for a node that has gone.
    pub(super) fn pulse(&self, of: NodeId) -> Option<Arc<Pulse>> {
        let new = || Pulse::new(self.max_stall, clock::now());
        Some(self.state.lock().route(of)?.pulse.get_or_insert_with(new).clone())
    }

    pub(super) fn round_trip_ms(&self, to: NodeId) -> Millis {
        self.state.lock().routes.get(&to).and_then(|to| to.smallest_round_trip_ms).unwrap_or(0)
    }

    pub(super) fn broadcast(&self, channel: String, text: String) {
        let texts = &mut self.state.lock().due.texts;
        texts.extend((texts.len() < MAX_BROADCASTS).then_some((channel, text)));
        self.wake.notify_one();
    }

    /// None for a batch from a node that has gone.
    pub(super) fn open(&self, head: &Head, messages: usize) -> Option<Opened> {
        let mut state = self.state.lock();
        let route = state.route(head.from)?;
        let opened = route.channel.open(clock::now(), head, messages);
        if opened.broke {
            route.asked.clear();
        }
        if route.channel.deadline().is_some_and(|due| state.alarm.is_none_or(|alarm| due < alarm)) {
            self.wake.notify_one();
        }
        Some(opened)
    }

    /// Takes all that is due to go out.
    pub(super) fn collect(&self) -> Due {
        let (mut state, now) = (self.state.lock(), clock::now());
        let mut due = mem::take(&mut state.due);
        for (&node, route) in &mut state.routes {
            let batches = std::iter::from_fn(|| route.channel.next_batch(now, self.lease.id));
            due.texts.extend(batches.map(|batch| (redis::inbox_of(node), batch)));
        }
        due.next_at = state.routes.values().filter_map(|route| route.channel.deadline()).min();
        state.alarm = due.next_at;
        due
    }

    /// The nodes that this one has exchanged messages with.
    pub(super) fn contacts(&self) -> Vec<NodeId> {
        self.state.lock().routes.keys().copied().collect()
    }

    /// Closes the channel to a node for good, which fails every question on it.
    pub(super) fn part_with(&self, node: NodeId) {
        let mut state = self.state.lock();
        state.routes.remove(&node);
        state.departed.push_front(node);
        state.departed.truncate(MAX_DEPARTED);
    }
}
