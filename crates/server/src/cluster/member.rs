//! A node's part in the cluster for as long as one lease lasts: its connection to Redis, its bus,
//! and the other nodes.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use parking_lot::Mutex;
use redis::{FromRedisValue, RedisResult, ToRedisArgs};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tilerace_core::Millis;
use tilerace_core::wire::Refusal;
use tokio::sync::{Notify, mpsc, watch};
use tokio::time::{Instant, sleep, timeout};

use super::bus::Bus;
use super::channel::Head;
use super::redis::{
    Connected, Message, PEER_VERSION, ROSTER, Redis, inbox_of, is_refusal, operation,
};
use super::{Handlers, Lease, NodeId, Peer, Topic, cut_off, encode, probes};
use crate::clock;

const RENEWALS_PER_LEASE: u32 = 5;
const RENEW_AT_LEAST_EVERY: Duration = Duration::from_secs(1);
const RETRY_EVERY: Duration = Duration::from_millis(50);
/// How long a new request waits for a connection that has just failed.
const RECONNECT_TIMEOUT: Duration = Duration::from_millis(500);
const RESIGN_TIMEOUT: Duration = Duration::from_secs(1);

pub(crate) struct Member {
    pub(crate) lease: Arc<Lease>,
    redis: Redis,
    bus: Arc<Bus>,
    roster: Mutex<Vec<NodeId>>,
    roster_changed: Notify,
    departures: watch::Sender<()>,
}

impl Member {
    /// Takes a new lease, and ends the node's last one. `serve` says what to do with messages.
    pub(super) async fn join(
        Connected { id, redis, messages }: Connected,
        duration: Duration,
        max_stall: Duration,
        last: NodeId,
        serve: impl FnOnce(&Arc<Self>, &mut Handlers),
    ) -> RedisResult<Arc<Self>> {
        let (lease_ms, asked_at) = (duration.as_millis() as Millis, clock::now());
        let roster =
            redis.query(operation("begin", id).arg((PEER_VERSION, lease_ms, last))).await?;
        let lease = Lease::new(id, duration, asked_at + lease_ms);
        let member = Arc::new(Self {
            bus: Bus::new(lease.clone(), max_stall),
            lease: lease.clone(),
            redis,
            roster: Mutex::new(roster),
            roster_changed: Notify::new(),
            departures: watch::Sender::new(()),
        });
        let mut handlers = Handlers::default();
        serve(&member, &mut handlers);
        let (own, handlers) = (member.clone(), Arc::new(handlers));
        lease.spawn(async move { own.redis.stay_connected().await });
        lease.spawn(member.clone().read_messages(messages, handlers.clone()));
        lease.spawn(member.clone().send_messages(handlers.clone()));
        lease.spawn(member.clone().renew_lease(handlers));
        lease.spawn(probes::ping_peers(member.clone(), max_stall));
        lease.spawn(probes::compare_clocks(member.clone()));
        Ok(member)
    }

    /// Gives back a lease that has been ended, so that the others need not wait for it to lapse.
    pub(crate) async fn resign(&self) {
        let mut resign = operation("resign", self.lease.id);
        let _ = timeout(RESIGN_TIMEOUT, self.redis.query::<()>(resign.arg(self.lease.id))).await;
    }

    /// Fails while Redis is out of reach.
    pub(crate) async fn check_reach(&self) -> Result<(), Refusal> {
        if self.lease.is_over(clock::now()) {
            return Err(cut_off());
        }
        timeout(RECONNECT_TIMEOUT, self.redis.connected()).await.map_err(|_| cut_off())
    }

    /// Runs an operation of `shared.lua`. It is tried until it succeeds or the lease is over, so
    /// under one lease nothing is left half done.
    pub(crate) async fn call<T: FromRedisValue>(
        &self,
        name: &str,
        arguments: impl ToRedisArgs,
    ) -> Result<T, Refusal> {
        let (mut call, began) = (operation(name, self.lease.id), Instant::now());
        call.arg(arguments);
        while !self.lease.is_over(clock::now()) {
            match self.lease.run(self.redis.query(&call)).await {
                Some(Ok(value)) => return Ok(value),
                Some(Err(error)) if is_refusal(&error) || began.elapsed() > self.lease.duration => {
                    tracing::warn!(%error, "Redis refuses this node");
                    self.lease.end();
                }
                _ => sleep(RETRY_EVERY).await,
            }
        }
        Err(cut_off())
    }

    pub(crate) fn peer(&self, id: NodeId) -> Peer {
        Peer { id, bus: self.bus.clone() }
    }

    /// Every node but this one.
    pub(crate) fn peers(&self) -> Vec<Peer> {
        let roster = self.roster.lock();
        roster.iter().filter(|&&id| id != self.lease.id).map(|&id| self.peer(id)).collect()
    }

    /// The answers of the peers that give one at once.
    pub(crate) async fn ask_all<T: DeserializeOwned>(
        &self,
        question: &impl Topic,
    ) -> Vec<(Peer, T)> {
        let asking = self.peers().into_iter().map(|peer| async move {
            peer.ask_briefly(question).await.map(|answer| (peer, answer))
        });
        join_all(asking).await.into_iter().flatten().collect()
    }

    /// Changes whenever a node has left.
    pub(crate) fn departures(&self) -> watch::Receiver<()> {
        self.departures.subscribe()
    }

    /// Sends a message, which may be lost, to each node that listens to a pub/sub channel.
    pub(crate) fn broadcast(&self, channel: String, message: &impl Serialize) {
        self.bus.broadcast(channel, encode(message));
    }

    pub(crate) async fn listen(&self, channel: &str, wanted: bool) {
        self.redis.listen(channel, wanted).await;
    }

    async fn renew_lease(self: Arc<Self>, handlers: Arc<Handlers>) -> Result<(), Refusal> {
        let lease_ms = self.lease.duration.as_millis() as Millis;
        let pause = (self.lease.duration / RENEWALS_PER_LEASE).min(RENEW_AT_LEAST_EVERY);
        loop {
            // Read first: a node that has written to us by now is on the roster unless it has gone.
            let (contacts, asked_at) = (self.bus.contacts(), clock::now());
            let roster: Vec<NodeId> = self.call("renew", (PEER_VERSION, lease_ms)).await?;
            self.lease.extend(asked_at);
            *self.roster.lock() = roster.clone();
            for gone in contacts.into_iter().filter(|node| !roster.contains(node)) {
                tracing::info!(nodes = roster.len(), "a node has left the cluster");
                self.bus.part_with(gone);
                handlers.reset(gone);
                self.departures.send_replace(());
            }
            let _ = timeout(pause, self.roster_changed.notified()).await;
        }
    }

    async fn send_messages(self: Arc<Self>, handlers: Arc<Handlers>) {
        loop {
            let due = self.bus.collect();
            due.broken.into_iter().for_each(|node| handlers.reset(node));
            for (channel, text) in due.texts {
                if self.lease.is_over(clock::now()) {
                    return;
                }
                self.redis.publish(&channel, text).await;
            }
            tokio::select! {
                () = self.bus.wake.notified() => {}
                () = clock::until(due.next_at) => {}
            }
        }
    }

    async fn read_messages(
        self: Arc<Self>,
        mut messages: mpsc::Receiver<Message>,
        handlers: Arc<Handlers>,
    ) {
        let inbox = inbox_of(self.lease.id);
        while let Some(Message { channel, text }) =
            messages.recv().await.filter(|_| !self.lease.is_over(clock::now()))
        {
            let [channel, text] = [channel, text].map(|b| String::from_utf8(b).unwrap_or_default());
            if channel == inbox {
                self.read_batch(&text, &handlers);
            } else if channel == ROSTER {
                self.roster_changed.notify_one();
            } else {
                handlers.broadcast(&channel, &text);
            }
        }
    }

    fn read_batch(&self, batch: &str, handlers: &Handlers) -> Option<()> {
        let mut lines = batch.split('\n');
        let head: Head = serde_json::from_str(lines.next()?).ok()?;
        let opened = self.bus.open(&head, lines.clone().count())?;
        if opened.broke {
            handlers.reset(head.from);
        }
        lines.skip(opened.skip).for_each(|line| _ = handlers.message(self.peer(head.from), line));
        Some(())
    }
}
