//! Puts a session back where it belongs: after a node has gone, a lease has ended, or a quick match
//! has fallen through. All that its client sees is a fresh `room`.

use std::sync::Arc;
use std::time::Duration;

use tilerace_core::wire::{Dismissal, ErrorCode, Refusal, ServerMessage};

use super::locator::Locator;
use super::place::{Place, seat_in};
use super::session::{Location, Session, replaced};
use crate::clock;
use crate::directory::Entry;

const RETRY_EVERY: Duration = Duration::from_millis(500);

impl Session {
    /// Tries until it succeeds or the lease ends. The next lease starts it again.
    pub(super) fn recover_soon(self: &Arc<Self>) {
        let (session, Some(locator)) = (self.clone(), self.lobby.latest_locator()) else { return };
        locator.spawn(|locator| async move {
            let mut told = false;
            while let Err(refusal) = session.recover_in_turn(&locator).await {
                if !locator.directory.lease().is_over(clock::now())
                    && !std::mem::replace(&mut told, true)
                {
                    session.outbox.refuse(refusal);
                }
                tokio::time::sleep(RETRY_EVERY).await;
            }
        });
    }

    pub(super) async fn recover_in_turn(
        self: &Arc<Self>,
        locator: &Arc<Locator>,
    ) -> Result<(), Refusal> {
        // Only an orphan may have to wait for the store, so only orphans go a few at a time.
        let is_orphan = matches!(self.at(), Location::Orphaned(_));
        let _permit = if is_orphan { locator.recovering.acquire().await.ok() } else { None };
        let _turn = self.turn.lock().await;
        self.recover(locator).await
    }

    /// The caller holds the session's turn. It fails only with `busy`.
    pub(super) async fn recover(self: &Arc<Self>, locator: &Arc<Locator>) -> Result<(), Refusal> {
        match self.at() {
            Location::Watching(fan_out)
                if fan_out.has(self.outbox.id) && !locator.fan_outs.runs(&fan_out) =>
            {
                self.start_watching(locator, fan_out.room).await;
                Ok(())
            }
            Location::Orphaned(_) | Location::Queued { .. } => {
                let player = self.identity.id;
                let mut place = Place::lock(locator, player).await?;
                // Redis may have forgotten the seat, which its room has not.
                if let (None, Location::Orphaned(room)) = (place.seat, self.at()) {
                    place.seat = seat_in(locator, Some(room), player).await?;
                }
                self.take_again(place).await
            }
            _ => Ok(()),
        }
    }

    /// It takes only what is still the player's, and never from another session.
    async fn take_again(self: &Arc<Self>, place: Place) -> Result<(), Refusal> {
        match (self.at(), place.room()) {
            (Location::Queued { .. } | Location::Orphaned(_), _)
                if place.is_held_by_another(self.id) =>
            {
                self.yield_to_another();
            }
            (Location::Orphaned(own), Some(room)) if room != own => self.yield_to_another(),
            // A session in the queue has a seat if the message about its match was lost.
            (Location::Queued { .. } | Location::Orphaned(_), Some(room)) => {
                match self.sit(&place.locator, room).await {
                    Ok(()) => place.move_to(Entry::Seat(room), self.id).await,
                    Err(refusal) if refusal.code == ErrorCode::Busy => return Err(refusal),
                    Err(_) => self.dismiss(),
                }
            }
            (Location::Queued { attachment, size, since }, None) => {
                self.take_ticket(place, attachment, size, since).await;
            }
            (Location::Orphaned(_), None) => self.dismiss(),
            // A match came in the meantime, or the socket closed.
            _ => {}
        }
        Ok(())
    }

    fn yield_to_another(&self) {
        self.go(Location::Nowhere);
        self.outbox.refuse(replaced());
    }

    fn dismiss(&self) {
        self.go(Location::Nowhere);
        self.outbox.answer(&ServerMessage::dismissed(Dismissal::Closed));
    }
}
