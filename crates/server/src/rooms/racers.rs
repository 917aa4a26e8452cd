//! The connections of a room's seats. They hear everything at once, unless the server is overloaded.

use std::sync::Arc;

use tilerace_core::wire::{Dismissal, Moved, ServerMessage};
use tilerace_core::{Millis, PlayerId};

use super::merged::MergedMoves;
use super::{Connection, Displacement, Occupant};
use crate::clock;
use crate::directory::{Attachment, SessionId};
use crate::outbox::{Frame, Outbox};
use crate::stalls::StallWatch;

#[derive(Default)]
pub(super) struct Racers {
    racers: Vec<Racer>,
    held: MergedMoves,
    held_until: Option<Millis>,
}

/// The one connection that speaks for a seat.
struct Racer {
    player: PlayerId,
    seat: usize,
    attachment: Attachment,
    outbox: Arc<Outbox>,
    route: Option<StallWatch>,
    occupant: Arc<dyn Occupant>,
}

impl Racers {
    /// The caller sends the view.
    pub(super) fn add(&mut self, connection: Connection, seat: usize) {
        self.release_moves();
        self.racers.reserve_exact(1);
        let Connection { player, attachment, outbox, route, occupant } = connection;
        let route = route.map(|pulse| StallWatch::new(pulse, clock::now()));
        self.racers.push(Racer { player, seat, attachment, outbox, route, occupant });
    }

    /// The ways to the racers' nodes.
    pub(super) fn routes(&mut self) -> impl Iterator<Item = &mut StallWatch> {
        self.racers.iter_mut().filter_map(|racer| racer.route.as_mut())
    }

    pub(super) fn displace(&mut self, player: PlayerId, why: Displacement) {
        for racer in self.racers.extract_if(.., |racer| racer.player == player) {
            racer.occupant.displaced(racer.attachment, why);
        }
    }

    /// Disconnects a player's seat for the sake of a session, which may be the one that had it.
    pub(super) fn make_way(&mut self, player: PlayerId, session: SessionId) {
        let is_own = self.holder(player) == Some(session);
        self.displace(player, if is_own { Displacement::Unseated } else { Displacement::Replaced });
    }

    pub(super) fn dismiss(&self, player: PlayerId, reason: Dismissal) {
        let own = self.racers.iter().filter(|racer| racer.player == player);
        own.for_each(|racer| racer.outbox.answer(&ServerMessage::dismissed(reason)));
    }

    pub(super) fn orphan_all(&mut self) {
        for racer in std::mem::take(self).racers {
            racer.occupant.displaced(racer.attachment, Displacement::Orphaned);
        }
    }

    /// The player and the seat that an attachment speaks for.
    pub(super) fn find(&self, attachment: Attachment) -> Option<(PlayerId, usize)> {
        let racer = self.racers.iter().find(|racer| racer.attachment == attachment)?;
        Some((racer.player, racer.seat))
    }

    /// The session that speaks for a player's seat.
    pub(super) fn holder(&self, player: PlayerId) -> Option<SessionId> {
        Some(self.racers.iter().find(|racer| racer.player == player)?.attachment.session)
    }

    pub(super) fn tell(&mut self, frame: &Frame) {
        self.release_moves();
        self.tell_all_but(None, frame);
    }

    /// A view differs by `you`, so it is encoded once a racer.
    pub(super) fn show(&mut self, mut message: ServerMessage) {
        self.release_moves();
        for racer in &mut self.racers {
            if let ServerMessage::Room(view) = &mut message {
                // A host's number changes when they stop racing, and when they start again.
                let own = view.people().find(|seat| seat.player.id == racer.player);
                racer.seat = own.map_or(racer.seat, |own| own.seat);
                view.you = Some(racer.seat);
            }
            racer.outbox.tell(&Frame::of(&message));
        }
    }

    pub(super) fn tell_moves(&mut self, moved: Moved, now: Millis, hold_ms: Millis) {
        if hold_ms == 0 && self.held.is_empty() {
            self.tell_all_but(Some(moved.seat), &Frame::of(&ServerMessage::Moved(moved)));
        } else {
            self.held.add(&moved);
            self.held_until.get_or_insert(now + hold_ms);
        }
    }

    /// When the moves that are held back must go out.
    pub(super) fn deadline(&self) -> Option<Millis> {
        self.held_until
    }

    /// Comes before anything else is sent, which keeps the messages in order.
    pub(super) fn release_moves(&mut self) {
        if self.held_until.take().is_some() {
            self.held.take().for_each(|(seat, frame)| self.tell_all_but(Some(seat), &frame));
        }
    }

    fn tell_all_but(&self, except: Option<usize>, frame: &Frame) {
        let others = self.racers.iter().filter(|racer| Some(racer.seat) != except);
        others.for_each(|racer| racer.outbox.tell(frame));
    }
}
