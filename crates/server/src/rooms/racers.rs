//! The connections of a room's seats. In a duel they hear everything at once. In a larger room, or on
//! a server that is overloaded, moves wait for a tick, so that one write carries many.

use std::sync::Arc;

use tilerace_core::wire::{Dismissal, Moved, RoomView, ServerMessage};
use tilerace_core::{Millis, PlayerId};

use super::merged::MergedMoves;
use super::{Connection, Displacement, Occupant};
use crate::clock;
use crate::directory::{Attachment, SessionId};
use crate::outbox::{Frame, Outbox};
use crate::stalls::StallWatch;

/// A move costs a write for each rival, so a room's tick grows with its connections. It is 64 ms
/// in a full room.
const TICK_MS_PER_RACER: Millis = 4;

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
        self.racers.iter().for_each(|racer| racer.outbox.tell(frame));
    }

    /// The racers' views differ only by `you`, so one encoding serves them all.
    pub(super) fn show(&mut self, mut view: Box<RoomView>) {
        self.release_moves();
        for racer in &mut self.racers {
            // A host's number changes when they stop racing, and when they start again.
            let own = view.people().find(|seat| seat.player.id == racer.player);
            racer.seat = own.map_or(racer.seat, |own| own.seat);
        }
        view.you = None;
        let Frame(text) = Frame::of(&ServerMessage::Room(view));
        // No name or title can hold this, since its quotation marks would be escaped.
        let (before, after) = text.split_once(r#""you":null"#).expect("a view has the field");
        for Racer { seat, outbox, .. } in &self.racers {
            outbox.tell(&Frame(format!(r#"{before}"you":{seat}{after}"#).into()));
        }
    }

    /// `overload_ms` is how long the server's load has every move wait.
    pub(super) fn tell_moves(&mut self, moved: Moved, now: Millis, overload_ms: Millis) {
        let hold_ms = match self.racers.len() as Millis {
            ..=2 => overload_ms,
            count => overload_ms.max(count * TICK_MS_PER_RACER),
        };
        if hold_ms == 0 && self.held.is_empty() {
            let (mover, frame) = (moved.seat, Frame::of(&ServerMessage::Moved(moved)));
            self.all_but(mover).for_each(|rival| rival.tell_at_once(&frame));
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
            for (mover, frame) in self.held.take() {
                self.all_but(mover).for_each(|rival| rival.tell(&frame));
            }
        }
    }

    fn all_but(&self, seat: usize) -> impl Iterator<Item = &Outbox> {
        self.racers.iter().filter(move |racer| racer.seat != seat).map(|racer| &*racer.outbox)
    }
}
