//! Where each player is: one seat or one place in a queue, held by at most one socket.

use std::collections::HashMap;
use std::sync::Arc;

use tilerace_core::PlayerId;
use tilerace_core::queue::Queues;
use tilerace_core::wire::Refusal;

use super::room::RoomHandle;
use super::{Link, check_takeover, replaced};
use crate::players::Identity;

#[derive(Default)]
pub(super) struct Places {
    pub(super) queues: Queues,
    pub(super) claims: HashMap<PlayerId, Claim>,
}

pub(super) struct Claim {
    /// Keeps the token known while its player is away from the seat.
    _identity: Option<Arc<Identity>>,
    /// None while the connection is lost.
    pub(super) link: Option<Arc<Link>>,
    /// None in a queue.
    pub(super) room: Option<RoomHandle>,
}

impl Claim {
    pub(super) fn restored(room: &RoomHandle) -> Self {
        Self { _identity: None, link: None, room: Some(room.clone()) }
    }
    pub(super) fn is_in(&self, room: &RoomHandle) -> bool {
        self.room.as_ref().is_some_and(|own| own.is(room))
    }
}

impl Places {
    /// The claim of this socket's player, if this socket is the one that holds it.
    pub(super) fn held_by(&mut self, link: &Link) -> Option<&mut Claim> {
        let claim = self.claims.get_mut(&link.identity.id)?;
        claim.link.as_ref().is_some_and(|holder| holder.is(link)).then_some(claim)
    }

    fn other_holder(&self, link: &Link) -> Option<&Arc<Link>> {
        self.claims.get(&link.identity.id)?.link.as_ref().filter(|holder| !holder.is(link))
    }

    pub(super) fn check_takeover(
        &self,
        link: &Link,
        takeover: Option<bool>,
    ) -> Result<(), Refusal> {
        check_takeover(takeover, self.other_holder(link).is_some())
    }

    /// Takes the socket and its player out of every room but the one that they are entering.
    pub(super) fn vacate(&self, link: &Link, entering: Option<&RoomHandle>) -> Result<(), Refusal> {
        let claim = self.claims.get(&link.identity.id);
        let seated = claim.and_then(|claim| claim.room.as_ref());
        if let Some(room) = seated.filter(|room| entering.is_none_or(|e| !e.is(room))) {
            room.release(link.identity.id)?;
        }
        stop_watching(link, entering);
        Ok(())
    }

    /// Records that a socket now holds its player's seat in `room`, or else place in a queue.
    pub(super) fn claim(&mut self, link: &Arc<Link>, room: Option<&RoomHandle>) {
        if let Some(previous) = self.other_holder(link) {
            previous.set_room(None);
            previous.outbox.refuse(replaced());
        }
        if room.is_some() {
            self.queues.leave(link.identity.id);
        }
        link.set_room(room.cloned());
        let claim = Claim {
            _identity: Some(link.identity.clone()),
            link: Some(link.clone()),
            room: room.cloned(),
        };
        self.claims.insert(link.identity.id, claim);
    }

    pub(super) fn forget(&mut self, player: PlayerId) -> Option<Claim> {
        self.queues.leave(player);
        self.claims.remove(&player)
    }
}

/// Takes a socket out of whatever audience it is in, unless that is the room it is entering.
pub(super) fn stop_watching(link: &Link, entering: Option<&RoomHandle>) {
    if let Some(room) = link.room().filter(|room| entering.is_none_or(|e| !e.is(room))) {
        room.stop_watching(link);
    }
}
