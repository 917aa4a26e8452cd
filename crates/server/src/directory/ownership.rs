//! How a room, or anything else that one server at a time must run, gets its owner.
//!
//! A server *claims* the thing in the directory, under its lease. If the thing is in the store, the
//! server raises its *epoch* there, which shuts the last owner out, and *restores* it. A lone
//! server that starts does the same as a node that takes over from another.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use tilerace_core::wire::Refusal;
use tokio::sync::{OwnedMutexGuard, oneshot};
use tokio::time::{sleep, timeout};

use super::Directory;
use super::gates::Gates;
use crate::cluster::{NodeId, Peer, cut_off};
use crate::store::{Journal, Stored, Table};

/// How many owners a request may be put to, each of whom has gone or given the thing up.
pub(crate) const MAX_OWNERS_TRIED: usize = 4;
/// Few enough that the nodes which search together each get a share.
const IDS_AT_ONCE: usize = 50;
/// A node's going starts a search at once. This finds what was stored after that.
const SEARCH_EVERY: Duration = Duration::from_secs(5 * 60);
const RETRY_EVERY: Duration = Duration::from_secs(2);
/// Well within the time for which `shared.lua` keeps a key.
pub(crate) const RENEW_EVERY: Duration = Duration::from_secs(30 * 60);

/// A service that runs the things in one table, under one lease.
pub(crate) trait Owner: Send + Sync + 'static {
    type Thing: Send;

    fn ownership(&self) -> &Ownership;

    fn running(&self, id: &str) -> Option<Self::Thing>;

    fn running_ids(&self) -> Vec<String>;

    /// Starts a thing from its stored state. It must stop acting once the lease is over.
    fn restore(
        self: &Arc<Self>,
        stored: Stored,
    ) -> impl Future<Output = Result<Found<Self::Thing>, Refusal>> + Send;

    /// A server that is stopping does not look for more to own.
    fn is_draining(&self) -> bool;
}

pub(crate) enum Found<T> {
    Here(T),
    At(Peer),
    /// Its stored state is from a later version, and is left for a node that can read it.
    TooNew,
    Nowhere,
}

pub(crate) struct Ownership {
    table: &'static Table,
    directory: Arc<dyn Directory>,
    journal: Arc<Journal>,
    gates: Gates,
    /// The things that have closed, and whose rows the store may still have.
    closed: Mutex<HashSet<String>>,
    /// Set once a lone server has restored everything, after which it need not ask the store.
    has_all: AtomicBool,
}

impl Ownership {
    pub(crate) fn new(
        table: &'static Table,
        directory: Arc<dyn Directory>,
        journal: Arc<Journal>,
    ) -> Self {
        Self {
            table,
            directory,
            journal,
            gates: Gates::default(),
            closed: Mutex::default(),
            has_all: AtomicBool::new(false),
        }
    }

    /// Whoever looks for the thing on this server waits until the guard is dropped. Hold it from
    /// when the directory first names a new thing until that is running.
    pub(crate) async fn gate(&self, id: &str) -> OwnedMutexGuard<()> {
        self.gates.enter(id).await
    }

    /// Returns each thing's owner, which is this server if it had none.
    pub(crate) async fn claim(&self, ids: &[String]) -> Result<Vec<NodeId>, Refusal> {
        self.directory.claim(self.table.kind, ids).await
    }

    /// For a thing that no longer runs here, and of which the store has everything.
    pub(crate) async fn disclaim(&self, id: String) -> Result<(), Refusal> {
        self.directory.disclaim(self.table.kind, &[id]).await
    }
}

/// Finds a thing's owner. If it has none, this server becomes it.
pub(crate) async fn find<O: Owner>(owner: &Arc<O>, id: &str) -> Result<Found<O::Thing>, Refusal> {
    let (own, ids) = (owner.ownership(), vec![id.to_owned()]);
    if let Some(thing) = owner.running(id) {
        return Ok(Found::Here(thing));
    }
    if own.has_all.load(Ordering::Acquire) {
        let _gate = own.gate(id).await;
        return Ok(owner.running(id).map_or(Found::Nowhere, Found::Here));
    }
    if let Some(peer) = own.claim(&ids).await?.pop().and_then(|node| own.directory.peer(node)) {
        return Ok(Found::At(peer));
    }
    // In a task of its own, since an adoption must not stop halfway if the caller gives up.
    let adopting = own.directory.lease().spawn(adopt(owner.clone(), ids));
    let mut found = adopting.await.ok().flatten().ok_or_else(cut_off)??;
    Ok(found.pop().unwrap_or(Found::Nowhere))
}

/// For a thing that has closed, while it still counts as running. The claim is kept until the
/// journal has deleted the row, or another node could restore it.
pub(crate) fn give_up<O: Owner>(owner: &Arc<O>, id: String) {
    let (own, owner) = (owner.ownership(), owner.clone());
    own.closed.lock().insert(id.clone());
    own.directory.lease().spawn(async move {
        let own = owner.ownership();
        while own.journal.flush().await.is_err() {
            sleep(RETRY_EVERY).await;
        }
        own.closed.lock().remove(&id);
        own.disclaim(id).await
    });
}

/// From now on, adopts whatever has no owner: a room that nobody asks for must still end its race
/// and close. The future ends when a search of the store has first succeeded.
pub(crate) fn start<O: Owner>(owner: &Arc<O>) -> impl Future<Output = ()> + use<O> {
    let (lease, (searched, first_search)) =
        (owner.ownership().directory.lease(), oneshot::channel());
    lease.spawn(adopt_orphans(owner.clone(), searched));
    lease.spawn(renew_claims(owner.clone()));
    async { _ = first_search.await }
}

async fn adopt_orphans<O: Owner>(owner: Arc<O>, searched: oneshot::Sender<()>) {
    let (own, mut searched) = (owner.ownership(), Some(searched));
    let mut departures = own.directory.member().map(|member| member.departures());
    while !owner.is_draining() {
        if search(&owner).await.is_none() {
            sleep(RETRY_EVERY).await;
            continue;
        }
        own.has_all.store(departures.is_none() && own.table.ended.is_none(), Ordering::Release);
        drop(searched.take());
        let Some(departures) = &mut departures else { return };
        let _ = timeout(SEARCH_EVERY, departures.changed()).await;
    }
}

async fn search<O: Owner>(owner: &Arc<O>) -> Option<()> {
    let (own, mut last) = (owner.ownership(), String::new());
    loop {
        let ids = own.journal.storage.ids_after(own.table, &last, IDS_AT_ONCE).await?;
        let Some(next) = ids.last().cloned() else { return Some(()) };
        adopt(owner.clone(), ids).await.ok()?;
        last = next;
    }
}

/// Restores those of the things that have no owner. The results are in no particular order.
async fn adopt<O: Owner>(owner: Arc<O>, ids: Vec<String>) -> Result<Vec<Found<O::Thing>>, Refusal> {
    let (own, mut gates) = (owner.ownership(), Vec::new());
    for id in &ids {
        gates.push(own.gate(id).await);
    }
    let (mut found, mut orphans) = (Vec::new(), Vec::new());
    for (node, id) in own.claim(&ids).await?.into_iter().zip(ids) {
        match owner
            .running(&id)
            .map(Found::Here)
            .or_else(|| own.directory.peer(node).map(Found::At))
        {
            Some(owned) => found.push(owned),
            None if own.closed.lock().contains(&id) => {}
            None => orphans.push(id),
        }
    }
    if orphans.is_empty() {
        return Ok(found);
    }
    let restoring = async {
        // One of them may have run here under an earlier lease.
        own.journal.flush().await?;
        for stored in own.journal.storage.take_over(own.table, &orphans).await? {
            found.push(owner.restore(stored).await?);
        }
        Ok(found)
    };
    let restored = restoring.await;
    orphans.retain(|id| owner.running(id).is_none() && !own.closed.lock().contains(id));
    own.directory.disclaim(own.table.kind, &orphans).await.and(restored)
}

async fn renew_claims<O: Owner>(owner: Arc<O>) -> Result<(), Refusal> {
    loop {
        sleep(RENEW_EVERY).await;
        for ids in owner.running_ids().chunks(IDS_AT_ONCE) {
            owner.ownership().claim(ids).await?;
        }
    }
}
