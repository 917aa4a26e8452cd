//! Those who sit in this node's rooms for guests anywhere in the cluster, its own included.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tilerace_core::{PlayerId, RoomCode};

use super::letters::{Letter, NodeId, Visit};
use super::term::Term;
use crate::limits::Budget;
use crate::live::Link;
use crate::outbox::Outbox;
use crate::players::{Identity, Introduction};

pub(super) struct StandIn {
    pub(super) visit: Visit,
    /// The guest's.
    pub(super) node: NodeId,
    pub(super) room: RoomCode,
    pub(super) link: Arc<Link>,
    /// For moves, which only the room can tell from a flood.
    pub(super) budget: Mutex<Budget>,
}

#[derive(Default)]
pub(super) struct StandIns {
    by_visit: HashMap<Visit, Arc<StandIn>>,
    by_seat: HashMap<(RoomCode, PlayerId), Visit>,
}

impl StandIn {
    pub(super) fn new(
        term: &Term,
        node: NodeId,
        visit: Visit,
        room: RoomCode,
        who: Introduction,
    ) -> Self {
        if !who.is_stored {
            term.app.journal.expect_player(who.player.clone());
        }
        let post = term.post.clone();
        let outbox =
            Outbox::relaying(move |parcel| post.send(node, &Letter::Parcel(visit, parcel)));
        let link = Link::new(Arc::new(Identity::house(who.player)), Arc::new(outbox), who.from);
        let link = Arc::new(link.by_route(term.post.pulse(node)));
        Self { visit, node, room, link, budget: Mutex::default() }
    }

    fn seat(&self) -> (RoomCode, PlayerId) {
        (self.room, self.link.identity.id)
    }
}

impl StandIns {
    pub(super) fn get(&self, visit: Visit) -> Option<Arc<StandIn>> {
        self.by_visit.get(&visit).cloned()
    }

    pub(super) fn in_seat(&self, room: RoomCode, player: PlayerId) -> Option<Visit> {
        self.by_seat.get(&(room, player)).copied()
    }

    pub(super) fn visits_from(&self, node: NodeId) -> Vec<Visit> {
        self.by_visit.values().filter(|one| one.node == node).map(|one| one.visit).collect()
    }

    /// Returns the one who had the seat before.
    pub(super) fn insert(&mut self, stand_in: StandIn) -> Option<Arc<StandIn>> {
        let previous = self.by_seat.insert(stand_in.seat(), stand_in.visit);
        let previous = previous.and_then(|visit| self.by_visit.remove(&visit));
        self.by_visit.insert(stand_in.visit, Arc::new(stand_in));
        previous
    }

    pub(super) fn remove(&mut self, visit: Visit) -> Option<Arc<StandIn>> {
        self.by_visit.remove(&visit).inspect(|stand_in| _ = self.by_seat.remove(&stand_in.seat()))
    }

    pub(super) fn vacate(&mut self, room: RoomCode, player: PlayerId) -> Option<Arc<StandIn>> {
        self.remove(self.in_seat(room, player)?)
    }
}
