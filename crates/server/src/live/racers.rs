//! The sockets of a room's seats. They hear everything at once, unless the server is overloaded.

use std::sync::Arc;

use axum::extract::ws::CloseCode;
use tilerace_core::wire::{Moved, ServerMessage};
use tilerace_core::{Millis, PlayerId};

use super::Link;
use super::merged::MergedMoves;
use crate::clock;
use crate::outbox::{Frame, Outbox};
use crate::stalls::StallWatch;

#[derive(Default)]
pub(super) struct Racers {
    racers: Vec<Racer>,
    held: MergedMoves,
    held_until: Option<Millis>,
}

/// The one socket that speaks for a seat.
struct Racer {
    player: PlayerId,
    seat: usize,
    outbox: Arc<Outbox>,
    route: Option<StallWatch>,
}

impl Racers {
    /// The caller sends the view.
    pub(super) fn add(&mut self, link: &Link, seat: usize) {
        self.release_moves();
        self.racers.reserve_exact(1);
        let (player, outbox) = (link.identity.id, link.outbox.clone());
        let route = link.route.clone().map(|pulse| StallWatch::new(pulse, clock::now()));
        self.racers.push(Racer { player, seat, outbox, route });
    }

    /// The ways to the racers' nodes.
    pub(super) fn routes(&mut self) -> impl Iterator<Item = &mut StallWatch> {
        self.racers.iter_mut().filter_map(|racer| racer.route.as_mut())
    }

    pub(super) fn remove(&mut self, player: PlayerId) -> Option<Arc<Outbox>> {
        let index = self.racers.iter().position(|racer| racer.player == player)?;
        Some(self.racers.remove(index).outbox)
    }

    pub(super) fn close(self, code: CloseCode) {
        self.racers.iter().for_each(|racer| racer.outbox.close(code));
    }

    /// The seat that a socket speaks for.
    pub(super) fn seat_of(&self, link: &Link) -> Option<usize> {
        self.racers.iter().find(|racer| racer.outbox.id == link.outbox.id).map(|racer| racer.seat)
    }

    pub(super) fn tell(&mut self, frame: &Frame) {
        self.release_moves();
        self.tell_all_but(None, frame);
    }

    /// A view differs by `you`, so it is encoded once a racer.
    pub(super) fn show(&mut self, mut message: ServerMessage) {
        self.release_moves();
        for racer in &self.racers {
            if let ServerMessage::Room(view) = &mut message {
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

    /// Comes before anything else is sent, which keeps the news in order.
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
