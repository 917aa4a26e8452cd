//! Waiting for a quick match while doing something else. Nobody is paired from here: a player who
//! stands by is called when someone comes, and then queues.

use std::sync::Arc;
use std::time::Duration;

use indexmap::IndexMap;
use parking_lot::Mutex;
use tilerace_core::queue::queue_size;
use tilerace_core::wire::{Refusal, ServerMessage, StandBy};
use tilerace_core::{Millis, PlayerId, Size};
use tokio::sync::Notify;

use super::Session;
use super::census::{self, MAX_WAITERS, Waiter};
use super::locator::Locator;
use crate::clock;
use crate::directory::SessionId;
use crate::outbox::Frame;

const LOOK_EVERY: Duration = Duration::from_millis(250);

/// This server's sessions that stand by.
#[derive(Default)]
pub(super) struct Standbys {
    all: Mutex<IndexMap<SessionId, Standby>>,
    added: Notify,
}

struct Standby {
    session: Arc<Session>,
    size: Size,
    since: Millis,
    is_called: bool,
}

impl Standbys {
    pub(super) fn remove(&self, session: SessionId) {
        self.all.lock().swap_remove(&session);
    }

    /// Roughly the latest, if there are many.
    pub(super) fn latest(&self) -> Vec<Waiter> {
        let waiter = |own: &Standby| Waiter {
            player: own.session.identity.player(),
            size: own.size,
            standby_since: Some(own.since),
        };
        self.all.lock().values().rev().take(MAX_WAITERS).map(waiter).collect()
    }

    /// Tells each session whose call has begun or ended.
    fn call(&self, waiters: &[Waiter]) {
        for own in self.all.lock().values_mut() {
            let player = own.session.identity.id;
            let is_called = waiters.iter().any(|other| calls(other, player, own.size, own.since));
            if std::mem::replace(&mut own.is_called, is_called) != is_called {
                own.session.tell(Frame::of(&ServerMessage::standby(Some(own.size), is_called)));
            }
        }
    }
}

/// Of two who both stand by, the one who has waited longer is called. If they then queue, that
/// calls the other.
fn calls(other: &Waiter, player: PlayerId, size: Size, since: Millis) -> bool {
    let is_later = other.standby_since.is_none_or(|at| (at, other.player.id) > (since, player));
    other.player.id != player && other.size == size && is_later
}

impl Session {
    pub(crate) fn stand_by(self: &Arc<Self>, request: &StandBy) -> Result<(), Refusal> {
        let size = request.size.as_deref().map(queue_size).transpose()?;
        let standbys = &self.lobby.standbys;
        standbys.remove(self.id);
        self.tell(Frame::of(&ServerMessage::standby(size, false)));
        if let Some(size) = size {
            self.identity.enrol(&self.lobby.journal);
            let own =
                Standby { session: self.clone(), size, since: clock::date(), is_called: false };
            standbys.all.lock().insert(self.id, own);
            standbys.added.notify_one();
        }
        Ok(())
    }
}

pub(super) async fn call_players(locator: Arc<Locator>) -> Result<(), Refusal> {
    let standbys = &locator.lobby.standbys;
    loop {
        if standbys.all.lock().is_empty() {
            standbys.added.notified().await;
        }
        standbys.call(&census::waiters(&locator).await?);
        tokio::time::sleep(LOOK_EVERY).await;
    }
}
