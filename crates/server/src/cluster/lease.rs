//! A server's right to own things. A node must keep renewing its lease, and stops acting as soon as
//! its own clock says that the lease may have lapsed. A lone server's lasts until it stops.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use tilerace_core::Millis;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use crate::clock;

/// Random, and new with each lease, so a restarted node is never taken for its former self.
pub(crate) type NodeId = u64;

const ENDED: Millis = 0;
/// What the timeouts of a lease without end are worked out from.
const USUAL_DURATION: Duration = Duration::from_secs(5);
/// What an answer may take beyond a lease, for a takeover and its queries.
const ANSWER_MARGIN: Duration = Duration::from_secs(10);

pub(crate) struct Lease {
    pub(crate) id: NodeId,
    pub(crate) duration: Duration,
    /// By our own clock, and so true even for a process that was paused.
    sure_until: AtomicU64,
    ended: CancellationToken,
}

impl Lease {
    pub(super) fn new(id: NodeId, duration: Duration, sure_until: Millis) -> Arc<Self> {
        let (sure_until, ended) = (AtomicU64::new(sure_until), CancellationToken::new());
        Arc::new(Self { id, duration, sure_until, ended })
    }

    pub(crate) fn endless() -> Arc<Self> {
        Self::new(0, USUAL_DURATION, Millis::MAX)
    }

    /// Counts from when the renewal was asked for. It does not revive a lease that has ended.
    pub(super) fn extend(&self, asked_at: Millis) {
        let until = asked_at + self.duration.as_millis() as Millis;
        let extend = |old| (old != ENDED).then_some(until);
        let _ = self.sure_until.fetch_update(Ordering::Relaxed, Ordering::Relaxed, extend);
    }

    /// Once true it stays so.
    pub(crate) fn is_over(&self, now: Millis) -> bool {
        (now >= self.sure_until.load(Ordering::Relaxed)).then(|| self.end()).is_some()
    }

    pub(crate) fn end(&self) {
        self.sure_until.store(ENDED, Ordering::Relaxed);
        self.ended.cancel();
    }

    /// Waits until a node's lease is over.
    pub(crate) async fn over(&self) {
        while !self.is_over(clock::now()) {
            self.run(clock::until(Some(self.sure_until.load(Ordering::Relaxed)))).await;
        }
    }

    /// None if the lease ends first.
    pub(crate) async fn run<T>(&self, work: impl Future<Output = T>) -> Option<T> {
        self.ended.run_until_cancelled(work).await
    }

    /// Starts a task that stops when the lease ends.
    pub(crate) fn spawn<T: Send + 'static>(
        &self,
        task: impl Future<Output = T> + Send + 'static,
    ) -> JoinHandle<Option<T>> {
        tokio::spawn(self.ended.clone().run_until_cancelled_owned(task))
    }

    /// How long to wait for a node that may have died, if its answer can be done without. It grows
    /// with the lease, since a long lease says that nodes are slow at times.
    pub(crate) fn short_timeout(&self) -> Duration {
        (self.duration / 5).clamp(Duration::from_secs(1), Duration::from_secs(5))
    }

    /// The longest that anything waits for another node.
    pub(crate) fn long_timeout(&self) -> Duration {
        self.duration + ANSWER_MARGIN
    }
}
