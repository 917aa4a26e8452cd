//! How rooms come to this node: new ones, and those whose owner has gone.

use std::sync::Arc;
use std::time::Duration;

use tilerace_core::RoomCode;
use tilerace_core::wire::Refusal;
use tokio::time::{sleep, timeout};

use super::letters::NodeId;
use super::term::Term;
use crate::live::{RoomHandle, needs_a_newer_server, no_such_room};
use crate::telemetry;

const CODES_AT_ONCE: usize = 500;
/// A node's going starts a search at once. This finds rooms that were stored after that.
const SEARCH_EVERY: Duration = Duration::from_secs(5 * 60);
const RETRY_EVERY: Duration = Duration::from_secs(2);
/// Well within the time for which `shared.lua` keeps them.
const RENEW_KEYS_EVERY: Duration = Duration::from_secs(30 * 60);

impl Term {
    /// Returns a room's owner, which is this node if it had none.
    pub(super) async fn claim(&self, room: RoomCode) -> Result<NodeId, Refusal> {
        self.call("claim", room.to_string()).await
    }

    pub(super) async fn disclaim(&self, room: RoomCode) -> Result<(), Refusal> {
        self.call("disclaim", room.to_string()).await
    }

    /// For a room that this node has claimed.
    pub(super) fn open(self: &Arc<Self>, room: &RoomHandle) {
        let rooms = &self.app.rooms;
        self.first_players.insert(room.code(), ids(room));
        rooms.open(room, self.clone());
        if self.is_over() {
            rooms.abandon(room);
        }
    }

    /// Brings a room back from the store, as after a crash. None if another node owns it.
    pub(super) async fn adopt(
        self: &Arc<Self>,
        code: RoomCode,
    ) -> Result<Option<RoomHandle>, Refusal> {
        let _gate = self.gates.enter(code).await;
        if let Some(room) = self.app.rooms.get(code) {
            return Ok(Some(room));
        }
        if self.claim(code).await? != self.id {
            return Ok(None);
        }
        let room = match self.take_from_store(code).await {
            Ok(room) => room,
            Err(refusal) => return self.disclaim(code).await.and(Err(refusal)),
        };
        metrics::counter!(telemetry::TAKEOVERS).increment(1);
        self.keep(&room).await?;
        self.open(&room);
        self.app.correct_soon(vec![room.clone()]);
        Ok(Some(room))
    }

    async fn take_from_store(&self, code: RoomCode) -> Result<RoomHandle, Refusal> {
        let app = &self.app;
        // The room may have closed here, or run here in an earlier term.
        app.journal.flush().await?;
        let stored = app.store.take_over_room(code).await?.ok_or_else(no_such_room)?;
        app.rooms.restore(stored, &app.photos)
    }

    async fn keep(&self, room: &RoomHandle) -> Result<(), Refusal> {
        self.call("keep", (room.code().to_string(), ids(room))).await
    }

    pub(super) async fn renew_keys(self: Arc<Self>) -> Result<(), Refusal> {
        loop {
            sleep(RENEW_KEYS_EVERY).await;
            for room in self.app.rooms.all() {
                self.keep(&room).await?;
            }
        }
    }

    /// Rooms that nobody asks for need an owner too, to end their races and close them.
    pub(super) async fn adopt_orphans(self: Arc<Self>) {
        while !self.app.rooms.is_draining() {
            let pause = self.search_store().await.map_or(RETRY_EVERY, |()| SEARCH_EVERY);
            let _ = timeout(pause, self.node_departed.notified()).await;
        }
    }

    /// In a task of its own, since an adoption must not stop halfway.
    pub(super) async fn search_store(self: &Arc<Self>) -> Option<()> {
        self.spawn(|term| async move { term.adopt_all().await }).await.ok()??
    }

    async fn adopt_all(self: &Arc<Self>) -> Option<()> {
        let mut last = String::new();
        loop {
            let codes = self.app.store.room_codes_after(&last, CODES_AT_ONCE).await?;
            let Some(next) = codes.last().cloned() else { return Some(()) };
            let unowned: Vec<String> = self.call("unowned", codes).await.ok()?;
            for code in unowned.iter().filter_map(|code| code.parse().ok()) {
                let passed_over = [no_such_room(), needs_a_newer_server()];
                if self.adopt(code).await.is_err_and(|refusal| !passed_over.contains(&refusal)) {
                    return None;
                }
            }
            last = next;
        }
    }

    pub(super) async fn open_exhibition(self: Arc<Self>) -> Option<()> {
        let room = self.app.exhibition_room()?;
        self.claim(room.code()).await.ok()?;
        self.open(&room);
        self.app.bots.start_exhibition(&room);
        Some(())
    }
}

fn ids(room: &RoomHandle) -> Vec<String> {
    room.guests().iter().map(ToString::to_string).collect()
}
