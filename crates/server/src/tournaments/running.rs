//! What a tournament's driver shares with those who ask about it.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tilerace_core::wire::{Field, Refusal};
use tilerace_core::{Millis, PlayerId, RoomCode};
use tilerace_tournament::{MAX_ENTRANTS, Presence, Snapshot, Tournament};
use tokio::sync::{Notify, mpsc, oneshot, watch};
use tokio::time::timeout;

use super::questions::Change;
use crate::clock;
use crate::cluster::{NodeId, no_answer};
use crate::limits::Address;

/// A socket waits for one answer before it asks again, so a whole field fits.
const MAX_WAITING_CHANGES: usize = 2 * MAX_ENTRANTS;
const CHANGE_TIMEOUT: Duration = Duration::from_secs(5);
/// Another node's audience reports about once a second. After this long it is taken to be gone.
const SILENT_NODE_MS: Millis = 5000;

pub(super) type Request = (Change, oneshot::Sender<Result<(), Refusal>>);

pub(super) struct Running {
    /// The public address that made it, unless it has been restored since.
    pub(super) from: Option<Address>,
    pub(super) published: watch::Sender<Published>,
    pub(super) presence_changed: Notify,
    node: NodeId,
    requests: mpsc::Sender<Request>,
    present: Mutex<HashMap<NodeId, Attendance>>,
    used_at: AtomicU64,
}

/// What the driver has made known. The store has all of the snapshot.
#[derive(Clone)]
pub(super) struct Published {
    /// Changes whenever anything else here does.
    pub(super) tick: u64,
    pub(super) snapshot: Arc<Snapshot>,
    /// The entrants who are missing from their seats.
    pub(super) calls: Arc<HashMap<PlayerId, RoomCode>>,
    pub(super) field: Option<Arc<Field>>,
}

/// A player's socket that has sent `enter`.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Attendee {
    /// A date. Of a player's sockets, the last to enter is the one that is seated.
    pub(super) since: Millis,
    pub(super) presence: Presence,
}

/// The entrants on one node.
#[derive(Default)]
struct Attendance {
    heard_at: Millis,
    players: HashMap<PlayerId, Attendee>,
}

impl Running {
    pub(super) fn new(
        tournament: &Tournament,
        node: NodeId,
        from: Option<Address>,
    ) -> (Arc<Self>, mpsc::Receiver<Request>) {
        let snapshot = Arc::new(Snapshot::of(tournament.clone()));
        let published =
            Published { tick: rand::random(), snapshot, calls: Arc::default(), field: None };
        let (requests, receiver) = mpsc::channel(MAX_WAITING_CHANGES);
        let running = Self {
            from,
            published: watch::Sender::new(published),
            presence_changed: Notify::new(),
            node,
            requests,
            present: Mutex::default(),
            used_at: AtomicU64::new(clock::now()),
        };
        (Arc::new(running), receiver)
    }

    pub(super) fn snapshot(&self) -> Arc<Snapshot> {
        self.published.borrow().snapshot.clone()
    }

    pub(super) fn has_stopped(&self) -> bool {
        self.requests.is_closed()
    }

    /// When an audience last reported, or a change was last asked for.
    pub(super) fn used_at(&self) -> Millis {
        self.used_at.load(Ordering::Relaxed)
    }

    /// The answer comes once the store has the change. None if the driver has stopped.
    pub(super) async fn change(&self, change: Change) -> Option<Result<(), Refusal>> {
        self.used_at.store(clock::now(), Ordering::Relaxed);
        let (reply, answer) = oneshot::channel();
        let asking = async {
            self.requests.send((change, reply)).await.ok()?;
            answer.await.ok()
        };
        timeout(CHANGE_TIMEOUT, asking).await.unwrap_or_else(|_| Some(Err(no_answer())))
    }

    pub(super) fn set_attendance(&self, node: NodeId, players: HashMap<PlayerId, Attendee>) {
        let (mut present, heard_at) = (self.present.lock(), clock::now());
        self.used_at.store(heard_at, Ordering::Relaxed);
        if present.get(&node).is_none_or(|old| old.players != players) {
            self.presence_changed.notify_one();
        }
        present.insert(node, Attendance { heard_at, players });
    }

    pub(super) fn add_attendee(&self, node: NodeId, player: PlayerId, attendee: Attendee) {
        let mut present = self.present.lock();
        let attendance = present.entry(node).or_default();
        attendance.heard_at = clock::now();
        attendance.players.insert(player, attendee);
    }

    /// Each player who is there, with the node and the socket that speak for them.
    pub(super) fn attendees(&self) -> HashMap<PlayerId, (NodeId, Attendee)> {
        let (mut present, now) = (self.present.lock(), clock::now());
        present.retain(|&node, heard| node == self.node || now < heard.heard_at + SILENT_NODE_MS);
        let mut latest = HashMap::<_, (NodeId, Attendee)>::new();
        for (&node, attendance) in present.iter() {
            for (&player, &attendee) in &attendance.players {
                if latest
                    .get(&player)
                    .is_none_or(|(at, other)| (other.since, *at) < (attendee.since, node))
                {
                    latest.insert(player, (node, attendee));
                }
            }
        }
        latest
    }
}
