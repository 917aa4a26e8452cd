//! The ways into and out of rooms on a node. One that fails changes nothing.

use std::sync::Arc;

use tilerace_core::queue::queue_size;
use tilerace_core::room::Room;
use tilerace_core::wire::{Create, Join, Queue, Refusal, RoomView, ServerMessage, Watch};
use tilerace_core::{Millis, RoomCode, Size};

use super::guest::{Guest, Whereabouts};
use super::letters::{RoomQuestion, Visit};
use super::place::{Destination, Place, Ticket, unless_closed};
use super::term::Term;
use crate::clock;
use crate::live::{RoomHandle, check_takeover, room_code};

impl Guest {
    async fn lock_place(&self, term: &Arc<Term>, takeover: Option<bool>) -> Result<Place, Refusal> {
        let place = term.lock_place(self.link.identity.id).await?;
        check_takeover(takeover, place.is_held_by_another(self.id)).map(|()| place)
    }

    pub(crate) async fn queue(&self, request: &Queue) -> Result<(), Refusal> {
        let size = queue_size(&request.size)?;
        let (_turn, term) = (self.turn.lock().await, self.node.term().await?);
        term.app.rooms.check_open()?;
        term.app.players.refresh_ratings(&self.link.identity).await;
        let place = self.lock_place(&term, request.takeover).await?;
        // A repeated request may have crossed the match that the first one brought.
        if place.seat.is_some_and(|seat| {
            seat.holder == Some(self.id) && seat.seating.fresh_match == Some(size)
        }) {
            self.link.outbox.answer(&ServerMessage::queued(size));
            self.resync();
            return Ok(());
        }
        place.release(self.id).await?;
        let kept = place.ticket.as_ref().filter(|ticket| ticket.size == size);
        let (visit, since) = (self.new_visit(), kept.map_or(clock::date(), |ticket| ticket.since));
        self.go(Whereabouts::Queued { visit, size, since });
        self.link.outbox.answer(&ServerMessage::queued(size));
        place.move_to(self.ticket(&term, visit, size, since), self.id).await;
        Ok(())
    }

    pub(super) fn ticket(
        &self,
        term: &Term,
        visit: Visit,
        size: Size,
        since: Millis,
    ) -> Destination {
        let identity = &self.link.identity;
        let (who, rating) = (term.app.players.introduction(identity), identity.rating(size));
        Destination::Queue(Ticket { node: term.id, visit, who, size, rating, since })
    }

    pub(crate) async fn create(
        &self,
        request: &Create,
        adjust: fn(&mut Room),
    ) -> Result<RoomHandle, Refusal> {
        let (_turn, term) = (self.turn.lock().await, self.node.term().await?);
        let room = term.app.rooms.private(&request.settings, adjust)?;
        let place = self.lock_place(&term, request.takeover).await?;
        place.release(self.id).await?;
        term.claim(room.code()).await?;
        term.open(&room);
        self.enter(&term, place, room.code()).await.map(|()| room)
    }

    pub(crate) async fn join(&self, request: &Join) -> Result<(), Refusal> {
        let room = room_code(&request.room)?;
        let (_turn, term) = (self.turn.lock().await, self.node.term().await?);
        let place = self.lock_place(&term, request.takeover).await?;
        if place.room() != Some(room) {
            term.ask_room::<()>(room, RoomQuestion::CanSeat(self.link.identity.id)).await?;
            place.release(self.id).await?;
        }
        self.enter(&term, place, room).await
    }

    async fn enter(&self, term: &Arc<Term>, place: Place, room: RoomCode) -> Result<(), Refusal> {
        let before = self.at();
        // The room counts one fewer before the guest takes a seat, which may be in that room.
        if let Whereabouts::Watching(mirror) = &before {
            self.go(Whereabouts::Nowhere);
            mirror.report(term).await;
        }
        // The last seat may have gone to another just now.
        if let Err(refusal) = self.sit(term, room).await {
            match before {
                Whereabouts::Watching(mirror) => self.start_watching(term, mirror.room).await,
                Whereabouts::Seated { room: released, .. } if released != room => {
                    self.go(Whereabouts::Nowhere);
                    self.link.outbox.answer(&ServerMessage::Left);
                }
                _ => {}
            }
            return Err(refusal);
        }
        place.move_to(Destination::Seat(room), self.id).await;
        Ok(())
    }

    /// Watching concerns the socket alone: a seat that another socket holds stays taken.
    pub(crate) async fn watch(&self, request: &Watch) -> Result<(), Refusal> {
        let room = room_code(&request.room)?;
        let (_turn, term) = (self.turn.lock().await, self.node.term().await?);
        if !term.mirrors.get(&room).is_some_and(|mirror| mirror.is_live()) {
            term.ask_room::<RoomView>(room, RoomQuestion::View).await?;
        }
        if let Some(place) = self.own_place(&term).await? {
            place.release(self.id).await?;
            place.move_to(Destination::Nowhere, self.id).await;
        }
        self.start_watching(&term, room).await;
        Ok(())
    }

    pub(super) async fn start_watching(&self, term: &Arc<Term>, room: RoomCode) {
        self.go(Whereabouts::Nowhere);
        let (mirror, admitted) = term.mirror(room, &self.link.outbox);
        self.go(Whereabouts::Watching(mirror));
        admitted.await;
    }

    /// The player's place, if this socket is the one that holds it.
    async fn own_place(&self, term: &Arc<Term>) -> Result<Option<Place>, Refusal> {
        if !self.is_seated() && !self.is_queued() {
            return Ok(None);
        }
        let place = term.lock_place(self.link.identity.id).await?;
        let is_own = match (place.holder(), self.at()) {
            (None, Whereabouts::Adrift(room)) => place.room() == Some(room),
            (holder, _) => holder == Some(self.id),
        };
        Ok(is_own.then_some(place))
    }

    pub(crate) async fn leave(&self) {
        let _turn = self.turn.lock().await;
        // A room that cannot be told finds the player lost instead.
        let _ = self.give_up_place().await;
        self.go(Whereabouts::Nowhere);
        self.link.outbox.answer(&ServerMessage::Left);
    }

    async fn give_up_place(&self) -> Result<(), Refusal> {
        let Some(term) = self.node.latest_term() else { return Ok(()) };
        let Some(place) = self.own_place(&term).await? else { return Ok(()) };
        if let Some(room) = place.room() {
            let leave = RoomQuestion::Leave(self.link.identity.id);
            term.ask_room::<()>(room, leave).await.or_else(unless_closed)?;
        }
        place.move_to(Destination::Nowhere, self.id).await;
        Ok(())
    }

    /// Leaves the queue or the audience, or starts the wait for a racer to come back.
    pub(crate) fn disconnect(self: &Arc<Self>) {
        self.node.guests.remove(&self.id);
        let (guest, was_queued) = (self.clone(), self.is_queued());
        self.go(Whereabouts::Nowhere);
        let Some(term) = self.node.latest_term() else { return };
        term.spawn(|term| async move {
            // A mending that was under way may have put the guest somewhere since.
            let _turn = guest.turn.lock().await;
            guest.go(Whereabouts::Nowhere);
            if was_queued
                && let Ok(place) = term.lock_place(guest.link.identity.id).await
                && place.ticket.as_ref().is_some_and(|ticket| ticket.visit.0 == guest.id)
            {
                place.move_to(Destination::Nowhere, guest.id).await;
            }
        });
    }
}
