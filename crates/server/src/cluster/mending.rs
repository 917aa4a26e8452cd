//! Puts a guest back where it was, after a node has gone or a term has ended. All that its client
//! sees is a fresh `room`.

use std::sync::Arc;
use std::time::Duration;

use tilerace_core::wire::{Dismissal, ErrorCode, Refusal, ServerMessage};

use super::guest::{Guest, Whereabouts};
use super::place::{Destination, Place};
use super::term::Term;
use crate::live::replaced;

const RETRY_EVERY: Duration = Duration::from_millis(500);

impl Guest {
    pub(super) fn mend_soon(self: &Arc<Self>, term: &Arc<Term>) {
        let guest = self.clone();
        term.spawn(|term| async move {
            let mut told = false;
            while let Err(refusal) = guest.mend_in_turn(&term).await {
                if !term.is_over() && !std::mem::replace(&mut told, true) {
                    guest.link.outbox.refuse(refusal);
                }
                tokio::time::sleep(RETRY_EVERY).await;
            }
        });
    }

    pub(super) async fn mend_in_turn(&self, term: &Arc<Term>) -> Result<(), Refusal> {
        let _turn = self.turn.lock().await;
        let _permit = term.mending.acquire().await;
        self.mend(term).await
    }

    /// Fails only with `busy`.
    pub(super) async fn mend(&self, term: &Arc<Term>) -> Result<(), Refusal> {
        match self.at() {
            Whereabouts::Watching(mirror)
                if mirror.has(self.link.outbox.id) && !term.runs(&mirror) =>
            {
                self.start_watching(term, mirror.room).await;
                Ok(())
            }
            Whereabouts::Adrift(_) | Whereabouts::Queued { .. } => {
                let player = self.link.identity.id;
                let mut place = term.lock_place(player).await?;
                // Redis may have forgotten the seat, which its room has not.
                if let (None, Whereabouts::Adrift(room)) = (place.seat, self.at()) {
                    place.seat = term.seat_in(Some(room), player).await?;
                }
                self.take_again(term, place).await
            }
            _ => Ok(()),
        }
    }

    /// It takes only what is still the player's, and never from another socket.
    async fn take_again(&self, term: &Term, place: Place) -> Result<(), Refusal> {
        match (self.at(), place.room()) {
            // A match came in the meantime, or the socket closed.
            (Whereabouts::Nowhere | Whereabouts::Seated { .. } | Whereabouts::Watching(_), _) => {}
            _ if place.is_held_by_another(self.id) => self.yield_to_another(),
            (Whereabouts::Adrift(own), Some(room)) if room != own => self.yield_to_another(),
            // A guest in the queue has a seat if word of its match was lost.
            (_, Some(room)) => match self.sit(term, room).await {
                Ok(()) => place.move_to(Destination::Seat(room), self.id).await,
                Err(refusal) if refusal.code == ErrorCode::Busy => return Err(refusal),
                Err(_) => self.dismiss(),
            },
            (Whereabouts::Queued { visit, size, since }, None) => {
                place.move_to(self.ticket(term, visit, size, since), self.id).await;
            }
            (Whereabouts::Adrift(_), None) => self.dismiss(),
        }
        Ok(())
    }

    fn yield_to_another(&self) {
        self.go(Whereabouts::Nowhere);
        self.link.outbox.refuse(replaced());
    }

    fn dismiss(&self) {
        self.go(Whereabouts::Nowhere);
        self.link.outbox.answer(&ServerMessage::dismissed(Dismissal::Closed));
    }
}
