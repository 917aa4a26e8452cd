//! The time for which a node holds one lease. Once it cannot be sure of that lease the term is
//! over: its rooms are anyone's to take, and it says nothing more.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use dashmap::DashMap;
use parking_lot::Mutex;
use redis::{FromRedisValue, RedisResult, ToRedisArgs};
use serde::de::DeserializeOwned;
use tilerace_core::wire::{ErrorCode, Refusal};
use tilerace_core::{Millis, RoomCode};
use tokio::sync::{Notify, Semaphore};
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::gates::Gates;
use super::letters::{NodeId, Question, RoomQuestion};
use super::listing::SharedListing;
use super::mirror::Mirror;
use super::node::{Node, cut_off};
use super::post::Post;
use super::redis::{Channel, Redis, is_lapsed, operation};
use super::stand_ins::StandIns;
use crate::app::App;
use crate::clock;

const RENEWALS_PER_LEASE: u32 = 5;
const RENEW_AT_LEAST_EVERY: Duration = Duration::from_secs(1);
const RETRY_EVERY: Duration = Duration::from_millis(50);
/// How many owners a question may be put to, each of whom has gone or given the room up.
const MAX_ASKS: usize = 4;
/// What an answer may take beyond a lease, for a takeover and its queries.
const ANSWER_MARGIN: Duration = Duration::from_secs(10);
const MENDED_AT_ONCE: usize = 64;

pub(crate) struct Term {
    pub(super) id: NodeId,
    pub(super) node: Arc<Node>,
    pub(super) app: Arc<App>,
    pub(super) redis: Redis,
    pub(super) post: Arc<Post>,
    pub(super) stand_ins: Mutex<StandIns>,
    pub(super) mirrors: DashMap<RoomCode, Arc<Mirror>>,
    /// Those who sat in each room when it opened here: a quick match's pair.
    pub(super) first_players: DashMap<RoomCode, Vec<String>>,
    pub(super) gates: Gates,
    pub(super) listing: SharedListing,
    pub(super) mending: Semaphore,
    pub(super) queue_changed: Notify,
    pub(super) roster_changed: Notify,
    pub(super) node_departed: Notify,
    roster: Mutex<Vec<NodeId>>,
    /// By our own clock, and so true even for a process that was paused.
    sure_until: AtomicU64,
    ended: CancellationToken,
}

impl Term {
    /// Also ends the lease of this node's last term.
    pub(super) async fn begin(
        node: Arc<Node>,
        app: Arc<App>,
        last: NodeId,
    ) -> RedisResult<Arc<Self>> {
        let (id, lease) = (rand::random(), node.lease);
        let (redis, messages) = Redis::connect(node.client.clone(), id, lease / 2).await?;
        let (lease_ms, asked_at) = (lease.as_millis() as Millis, clock::now());
        redis.query::<()>(operation("begin", id).arg(lease_ms).arg(last)).await?;
        let roster = redis.query(operation("renew", id).arg(lease_ms)).await?;
        let term = Arc::new(Self {
            id,
            node,
            post: Post::new(app.config.races.max_stall),
            app,
            redis,
            stand_ins: Mutex::default(),
            mirrors: DashMap::new(),
            first_players: DashMap::new(),
            gates: Gates::default(),
            listing: SharedListing::default(),
            mending: Semaphore::new(MENDED_AT_ONCE),
            queue_changed: Notify::new(),
            roster_changed: Notify::new(),
            node_departed: Notify::new(),
            roster: Mutex::new(roster),
            sure_until: AtomicU64::new(asked_at + lease_ms),
            ended: CancellationToken::new(),
        });
        term.spawn(|term| async move { term.redis.stay_connected().await });
        term.spawn(|term| term.read_messages(messages));
        term.spawn(Self::send_messages);
        term.spawn(Self::renew_lease);
        term.spawn(Self::ping_nodes);
        term.spawn(Self::compare_clocks);
        term.spawn(Self::pair_players);
        term.spawn(Self::adopt_orphans);
        term.spawn(Self::renew_keys);
        term.spawn(Self::open_exhibition);
        Ok(term)
    }

    /// Runs a task until the term ends.
    pub(super) fn spawn<F>(
        self: &Arc<Self>,
        task: impl FnOnce(Arc<Self>) -> F,
    ) -> JoinHandle<Option<F::Output>>
    where
        F: Future<Output: Send> + Send + 'static,
    {
        tokio::spawn(self.ended.clone().run_until_cancelled_owned(task(self.clone())))
    }

    /// Once true it stays so. A late renewal must not revive a term whose tasks have stopped.
    pub(super) fn is_over(&self) -> bool {
        if clock::now() >= self.sure_until.load(Ordering::Relaxed) {
            self.ended.cancel();
        }
        self.ended.is_cancelled()
    }

    pub(super) fn end(&self) {
        self.ended.cancel();
        self.post.close();
    }

    /// Waits until the term is over, and ends it.
    pub(super) async fn over(&self) {
        while !self.is_over() {
            let lapse = clock::until(Some(self.sure_until.load(Ordering::Relaxed)));
            self.ended.run_until_cancelled(lapse).await;
        }
        self.end();
    }

    /// The next owners start from the store, so it gets what the rooms had saved.
    pub(super) async fn abandon_rooms(&self) {
        self.app.rooms.all().iter().for_each(|room| self.app.rooms.abandon(room));
        *self.stand_ins.lock() = StandIns::default();
        let _ = self.app.journal.flush().await;
    }

    async fn renew_lease(self: Arc<Self>) -> Result<(), Refusal> {
        let lease_ms = self.node.lease.as_millis() as Millis;
        let pause = (self.node.lease / RENEWALS_PER_LEASE).min(RENEW_AT_LEAST_EVERY);
        loop {
            // Any node that has written to us had a lease before this call.
            let (peers, asked_at) = (self.post.peers(), clock::now());
            let roster: Vec<NodeId> = self.call("renew", lease_ms).await?;
            self.sure_until.store(asked_at + lease_ms, Ordering::Relaxed);
            *self.roster.lock() = roster.clone();
            for gone in peers.into_iter().filter(|peer| !roster.contains(peer)) {
                tracing::info!(nodes = roster.len(), "a node has left the cluster");
                self.post.part_with(gone);
                self.start_afresh_with(gone);
                self.node_departed.notify_one();
            }
            let _ = timeout(pause, self.roster_changed.notified()).await;
        }
    }

    async fn send_messages(self: Arc<Self>) {
        loop {
            let sack = self.post.collect(self.id);
            sack.broken.into_iter().for_each(|node| self.start_afresh_with(node));
            for (channel, text) in sack.messages {
                if self.is_over() {
                    return;
                } else if channel == Channel::Letters(self.id) {
                    self.redis.loop_back(channel, text);
                } else {
                    self.redis.publish(channel, text).await;
                }
            }
            tokio::select! {
                () = self.post.wake.notified() => {}
                () = clock::until(sack.next_due) => {}
            }
        }
    }

    /// Drops all that rested on the line to a node, which has broken or ended.
    pub(super) fn start_afresh_with(self: &Arc<Self>, node: NodeId) {
        self.lose_visitors_from(node);
        for guest in self.node.all_guests() {
            if guest.cast_adrift(Some(node)) || guest.is_queued() {
                guest.mend_soon(self);
            }
        }
    }

    /// Runs an operation of `shared.lua`. It is tried until it succeeds or the term is over, so
    /// within a term nothing is left half done.
    pub(super) async fn call<T: FromRedisValue>(
        &self,
        name: &str,
        arguments: impl ToRedisArgs,
    ) -> Result<T, Refusal> {
        let (mut call, began) = (operation(name, self.id), Instant::now());
        call.arg(arguments);
        while !self.is_over() {
            match self.ended.run_until_cancelled(self.redis.query(&call)).await {
                Some(Ok(value)) => return Ok(value),
                Some(Err(error)) if is_lapsed(&error) || began.elapsed() > self.node.lease => {
                    tracing::warn!(%error, "Redis refuses this node");
                    self.end();
                }
                _ => sleep(RETRY_EVERY).await,
            }
        }
        Err(cut_off())
    }

    /// None if the question is to be asked again.
    pub(super) async fn ask<T: DeserializeOwned>(
        &self,
        node: NodeId,
        question: Question,
    ) -> Option<Result<T, Refusal>> {
        let Ok(answer) = timeout(self.patience(), self.post.ask(node, question)).await else {
            return Some(Err(no_answer()));
        };
        Some(answer?.and_then(|value| serde_json::from_value(value).map_err(|_| no_answer())))
    }

    /// The longest that anything waits for another node.
    pub(super) fn patience(&self) -> Duration {
        self.node.lease + ANSWER_MARGIN
    }

    /// Asks a room's owner. If the room has none, this node becomes it.
    pub(super) async fn ask_room<T: DeserializeOwned>(
        &self,
        room: RoomCode,
        question: RoomQuestion,
    ) -> Result<T, Refusal> {
        for _ in 0..MAX_ASKS {
            let owner = self.claim(room).await?;
            if let Some(answer) = self.ask(owner, Question::Room(room, question.clone())).await {
                return answer;
            }
        }
        Err(no_answer())
    }

    /// The answer, if the node gives one at once.
    pub(super) async fn ask_briefly<T: DeserializeOwned>(
        &self,
        node: NodeId,
        question: Question,
    ) -> Option<T> {
        timeout(self.node.briefly(), self.ask(node, question)).await.ok()??.ok()
    }

    /// The answers of the nodes that give one at once, this one included.
    pub(super) async fn ask_all<T: DeserializeOwned>(
        &self,
        question: Question,
    ) -> Vec<(NodeId, T)> {
        let (roster, question) = (self.roster.lock().clone(), &question);
        let asking = roster.into_iter().map(|node| async move {
            Some((node, self.ask_briefly(node, question.clone()).await?))
        });
        futures_util::future::join_all(asking).await.into_iter().flatten().collect()
    }
}

pub(super) fn no_answer() -> Refusal {
    ErrorCode::Busy
        .because("The server that runs that room does not answer. Try again in a moment.")
}
