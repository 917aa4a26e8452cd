//! A session's ways into and out of rooms and the queue. One that is refused changes nothing,
//! unless a node fails halfway through it. Then the session is told that it has `left`.

use std::sync::Arc;

use tilerace_core::queue::queue_size;
use tilerace_core::room::Room;
use tilerace_core::wire::{
    Create, ErrorCode, Join, Queue, Refusal, ServerMessage, SettingsPatch, Watch,
};
use tilerace_core::{Millis, RoomCode, Size, refusal};

use super::locator::Locator;
use super::messages::Message;
use super::place::Place;
use super::questions::Question;
use super::session::{Location, Session};
use crate::directory::{Attachment, Entry, Ticket};
use crate::rooms::{NewRoom, RoomHandle, room_code};

impl Session {
    async fn lock_place(&self, takeover: Option<bool>) -> Result<Place, Refusal> {
        let place = Place::lock(&self.lobby.locator().await?, self.identity.id).await?;
        if takeover == Some(false) && place.is_held_by_another(self.id) {
            return Err(refusal!(
                Elsewhere,
                "other_tab",
                "You are playing in another tab or window."
            ));
        }
        Ok(place)
    }

    pub(crate) async fn queue(&self, request: &Queue) -> Result<(), Refusal> {
        let (size, _turn) = (queue_size(&request.size)?, self.turn.lock().await);
        self.lobby.rooms.check_open()?;
        let mut place = self.lock_place(request.takeover).await?;
        // A repeated request may have crossed the match that the first one brought.
        if place
            .seat
            .is_some_and(|seat| (seat.holder, seat.fresh_match) == (Some(self.id), Some(size)))
        {
            self.outbox.answer(&ServerMessage::queued(size));
            self.resync();
            return Ok(());
        }
        place.release(self.id).await?;
        self.lobby.standbys.remove(self.id);
        let earlier = place.ticket.as_ref().filter(|ticket| ticket.size == size);
        let since = earlier.map_or(place.locator.directory.now(), |ticket| ticket.since);
        let attachment = self.new_attachment();
        self.go(Location::Queued { attachment, size, since });
        self.outbox.answer(&ServerMessage::queued(size));
        self.take_ticket(place, attachment, size, since).await;
        Ok(())
    }

    pub(super) async fn take_ticket(
        &self,
        place: Place,
        attachment: Attachment,
        size: Size,
        since: Millis,
    ) {
        self.identity.enrol(&self.lobby.journal);
        let ticket = Ticket {
            node: place.locator.directory.lease().id,
            stamp: rand::random(),
            attachment,
            who: self.identity.introduction(&self.lobby.journal),
            size,
            rating: self.identity.rating(size),
            since,
        };
        place.move_to(Entry::Queue(ticket), self.id).await;
    }

    /// The new room runs on this server.
    pub(crate) async fn create(
        self: &Arc<Self>,
        request: &Create,
        adjust: impl FnOnce(&mut Room),
    ) -> Result<RoomHandle, Refusal> {
        let make = |now, timing, rng| Room::private(now, &request.settings, timing, rng);
        let mut new = self.lobby.rooms.empty(make)?;
        adjust(&mut new.room);
        self.open_and_enter(new, request.takeover).await
    }

    /// As [`Session::create`], but the room is for this player alone, and starts at once.
    pub(crate) async fn race_alone(
        self: &Arc<Self>,
        settings: &SettingsPatch,
        takeover: Option<bool>,
        adjust: impl FnOnce(&mut Room),
    ) -> Result<(), Refusal> {
        let own = [self.identity.id];
        let make = |now, timing, rng| Room::for_players(now, &own, None, settings, timing, rng);
        let mut new = self.lobby.rooms.empty(make)?;
        adjust(&mut new.room);
        self.open_and_enter(new, takeover).await.map(drop)
    }

    async fn open_and_enter(
        self: &Arc<Self>,
        new: NewRoom,
        takeover: Option<bool>,
    ) -> Result<RoomHandle, Refusal> {
        let _turn = self.turn.lock().await;
        let mut place = self.lock_place(takeover).await?;
        let before = self.at();
        place.release(self.id).await?;
        let (code, opened) = (new.room.code(), place.locator.open(new).await);
        self.enter(place, code, before).await.and(opened)
    }

    pub(crate) async fn join(self: &Arc<Self>, request: &Join) -> Result<(), Refusal> {
        let (room, _turn) = (room_code(&request.room)?, self.turn.lock().await);
        if let Some(inviter) = request.inviter
            && self.lobby.room_of(inviter).await != Some(room)
        {
            return Err(refusal!(NoSuchRoom, "inviter_left", "Whoever invited you has moved on."));
        }
        self.join_in_turn(room, request.takeover).await
    }

    /// The new seat is reserved before the old one is given up.
    pub(super) async fn join_in_turn(
        self: &Arc<Self>,
        room: RoomCode,
        takeover: Option<bool>,
    ) -> Result<(), Refusal> {
        let mut place = self.lock_place(takeover).await?;
        let (player, before) = (self.identity.id, self.at());
        if place.room() != Some(room) {
            place.locator.ask::<()>(room, Question::Reserve(player)).await?;
            if let Err(refusal) = place.release(self.id).await {
                let _ = place.locator.ask::<()>(room, Question::CancelReservation(player)).await;
                return Err(refusal);
            }
        }
        self.enter(place, room, before).await
    }

    /// Takes a seat that is certain, unless a node fails just now.
    async fn enter(
        self: &Arc<Self>,
        place: Place,
        room: RoomCode,
        before: Location,
    ) -> Result<(), Refusal> {
        let (locator, is_rejoining) = (place.locator.clone(), before.room() == Some(room));
        if let Location::Watching(fan_out) = &before {
            self.go(Location::Nowhere);
            // So that a spectator who sits down is not counted in the view that they get.
            fan_out.report(&locator).await;
        } else if !is_rejoining {
            self.go(Location::Nowhere);
        }
        if let Err(refusal) = self.sit(&locator, room).await {
            // An owner that has not answered may still seat the player. The next lock asks it.
            let entry =
                if refusal.code == ErrorCode::Busy { Entry::Seat(room) } else { Entry::Nowhere };
            place.move_to(entry, self.id).await;
            if let Location::Watching(fan_out) = before {
                self.start_watching(&locator, fan_out.room).await;
            } else if before.is_a_place() && !is_rejoining {
                self.outbox.answer(&ServerMessage::Left);
            }
            return Err(refusal);
        }
        self.identity.enrol(&self.lobby.journal);
        place.move_to(Entry::Seat(room), self.id).await;
        Ok(())
    }

    /// Asks a room for a seat. If it is given, the session has it before this returns.
    pub(super) async fn sit(
        self: &Arc<Self>,
        locator: &Arc<Locator>,
        room: RoomCode,
    ) -> Result<(), Refusal> {
        let (attachment, who) =
            (self.new_attachment(), self.identity.introduction(&self.lobby.journal));
        let local = |room: &RoomHandle| {
            room.seat(self.identity.player(), self.connection(attachment)).map(drop)
        };
        self.expect_seat(Some(attachment));
        let answer = locator
            .reach(room, &Message::Join { room, attachment, who, from: self.from }, local)
            .await;
        self.expect_seat(None);
        answer
    }

    /// Watching concerns this session alone: a seat that another holds stays taken.
    pub(crate) async fn watch(&self, request: &Watch) -> Result<(), Refusal> {
        let (room, _turn) = (room_code(&request.room)?, self.turn.lock().await);
        let locator = self.lobby.locator().await?;
        if !locator.fan_outs.is_live(room) {
            locator.ask::<()>(room, Question::IsOpen).await?;
        }
        if let Some(mut place) = self.own_place(&locator).await? {
            place.release(self.id).await?;
            place.move_to(Entry::Nowhere, self.id).await;
        }
        self.start_watching(&locator, room).await;
        Ok(())
    }

    pub(super) async fn start_watching(&self, locator: &Arc<Locator>, room: RoomCode) {
        self.go(Location::Nowhere);
        let (fan_out, admitted) = locator.fan_outs.add(locator, room, &self.outbox);
        self.go(Location::Watching(fan_out));
        admitted.await;
    }

    /// The player's place, if this session is the one that holds it.
    async fn own_place(&self, locator: &Arc<Locator>) -> Result<Option<Place>, Refusal> {
        if !self.at().is_a_place() {
            return Ok(None);
        }
        let place = Place::lock(locator, self.identity.id).await?;
        let is_own = match (place.holder(), self.at()) {
            (None, Location::Orphaned(room)) => place.room() == Some(room),
            (holder, _) => holder == Some(self.id),
        };
        Ok(is_own.then_some(place))
    }

    pub(crate) async fn leave(&self) {
        let _turn = self.turn.lock().await;
        // A room that cannot be told finds the player lost instead.
        let _ = self.give_up_place().await;
        self.go(Location::Nowhere);
        self.outbox.answer(&ServerMessage::Left);
    }

    async fn give_up_place(&self) -> Result<(), Refusal> {
        let Some(locator) = self.lobby.latest_locator() else { return Ok(()) };
        let Some(place) = self.own_place(&locator).await? else { return Ok(()) };
        place.give_up(self.id).await
    }

    /// Leaves the queue or the audience, or starts the wait for a racer to come back.
    pub(crate) fn close(self: Arc<Self>) {
        self.lobby.sessions.remove(&self);
        self.lobby.standbys.remove(self.id);
        let was_queued = matches!(self.go(Location::Nowhere), Location::Queued { .. });
        let Some(locator) = self.lobby.latest_locator() else { return };
        locator.spawn(|locator| async move {
            // Whatever had the turn may have put the session somewhere since.
            let _turn = self.turn.lock().await;
            self.go(Location::Nowhere);
            if was_queued
                && let Ok(place) = Place::lock(&locator, self.identity.id).await
                && place.ticket.as_ref().is_some_and(|ticket| ticket.attachment.session == self.id)
            {
                place.move_to(Entry::Nowhere, self.id).await;
            }
        });
    }
}
