//! Those who sit in this server's rooms for sessions on other nodes.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use serde_json::Number;
use tilerace_core::Millis;
use tilerace_core::room::Command;
use tilerace_core::wire::{MoveBatch, Refusal, Request};

use super::locator::Locator;
use super::messages::Message;
use super::{Lobby, acts};
use crate::clock;
use crate::cluster::{NodeId, Peer, no_answer};
use crate::directory::Attachment;
use crate::limits::{Address, Budget};
use crate::outbox::Outbox;
use crate::players::Introduction;
use crate::rooms::{Connection, Displacement, Occupant, Seat};

/// The ones that have a seat.
#[derive(Default)]
pub(super) struct Proxies(Mutex<HashMap<Attachment, Arc<Proxy>>>);

pub(super) struct Proxy {
    all: Arc<Proxies>,
    /// The session's node.
    peer: Peer,
    /// The session's address, for the limits on what it does in the room.
    from: Option<Address>,
    outbox: Arc<Outbox>,
    seat: OnceLock<Seat>,
    /// For moves, which only the room can tell from a flood.
    budget: Mutex<Budget>,
}

impl Proxies {
    pub(super) fn get(&self, attachment: Attachment) -> Option<Arc<Proxy>> {
        self.0.lock().get(&attachment).cloned()
    }

    pub(super) fn lose(&self, attachment: Attachment) {
        let proxy = self.0.lock().remove(&attachment);
        proxy.and_then(|proxy| proxy.seat.get()?.command(Command::Lost).ok());
    }

    pub(super) fn lose_all_from(&self, node: NodeId) {
        let all = self.0.lock().clone();
        let theirs = all.into_iter().filter(|(_, proxy)| proxy.peer.id == node);
        theirs.for_each(|(attachment, _)| self.lose(attachment));
    }
}

impl Proxy {
    /// A new proxy, ready to be seated.
    pub(super) fn connection(
        locator: &Locator,
        peer: Peer,
        attachment: Attachment,
        who: &Introduction,
        from: Option<Address>,
    ) -> Connection {
        if !who.is_stored {
            locator.lobby.journal.expect_player(who.player.clone());
        }
        let (route, to) = (peer.pulse(), peer.clone());
        let outbox =
            Arc::new(Outbox::relaying(move |one| to.send(&Message::Outgoing(attachment, one))));
        let (all, seat, budget) = (locator.proxies.clone(), OnceLock::new(), Mutex::default());
        let occupant = Arc::new(Self { all, peer, from, outbox: outbox.clone(), seat, budget });
        Connection { player: who.player.id, attachment, outbox, route, occupant }
    }

    pub(super) fn play(&self, batch: MoveBatch, round_trip_ms: Millis, reference: Option<Number>) {
        let Some(seat) = self.seat.get() else { return };
        let (outcome, allowance) = seat.play(batch, round_trip_ms);
        let charged = self.budget.lock().charge_move(clock::now(), allowance);
        if let Err(refusal) = charged.and(outcome) {
            self.outbox.refuse_request(refusal, reference, || self.resync());
        }
    }

    pub(super) fn act(&self, lobby: &Lobby, message: &str) -> Result<(), Refusal> {
        let message = Request::parse(message).message.map_err(|_| no_answer())?;
        acts::act(lobby, self.seat.get(), self.from, message)
    }

    pub(super) fn resync(&self) {
        self.seat.get().inspect(|seat| _ = seat.resync(&self.outbox));
    }
}

impl Occupant for Proxy {
    fn seated(self: Arc<Self>, seat: Seat) -> bool {
        let Seat { room, attachment } = self.seat.get_or_init(|| seat);
        self.peer.send(&Message::Seated(*attachment, room.code()));
        self.all.0.lock().insert(*attachment, self.clone());
        // Checked last, so that a node which leaves just now is noticed here or by `lose_all_from`.
        let is_gone = self.peer.is_gone();
        if is_gone {
            self.all.0.lock().remove(attachment);
        }
        !is_gone
    }

    fn displaced(self: Arc<Self>, attachment: Attachment, why: Displacement) {
        if self.all.0.lock().remove(&attachment).is_some() {
            self.peer.send(&Message::Displaced(attachment, why));
        }
    }
}
