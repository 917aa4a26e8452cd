//! Where a player is in the whole cluster: one seat or one place in a queue. A node changes that
//! only while it holds the player's lock.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tilerace_core::wire::{ErrorCode, Refusal};
use tilerace_core::{Millis, PlayerId, RoomCode, Size};
use tokio::time::{Instant, sleep};

use super::letters::{Displacement, GuestId, Letter, NodeId, RoomQuestion, Seat, Visit, encode};
use super::term::{Term, no_answer};
use crate::players::Introduction;

const FIRST_PAUSE: Duration = Duration::from_millis(2);
const LONGEST_PAUSE: Duration = Duration::from_millis(100);

#[derive(Serialize, Deserialize)]
pub(super) struct Ticket {
    /// The guest's. It comes first, where `shared.lua` looks for it.
    pub(super) node: NodeId,
    pub(super) visit: Visit,
    pub(super) who: Introduction,
    pub(super) size: Size,
    pub(super) rating: f64,
    /// A date, since other nodes read it.
    pub(super) since: Millis,
}

pub(super) enum Destination {
    Seat(RoomCode),
    Queue(Ticket),
    Nowhere,
}

/// A player's place, locked. Dropping it unlocks it unchanged.
pub(super) struct Place {
    term: Arc<Term>,
    player: PlayerId,
    /// Tells this hold of the lock from any other. None once unlocked.
    nonce: Option<u64>,
    pub(super) seat: Option<Seat>,
    pub(super) ticket: Option<Ticket>,
}

impl Term {
    pub(super) async fn lock_place(self: &Arc<Self>, player: PlayerId) -> Result<Place, Refusal> {
        let nonce = rand::random();
        let mut place =
            Place { term: self.clone(), player, nonce: Some(nonce), seat: None, ticket: None };
        let (began, mut pause) = (Instant::now(), FIRST_PAUSE);
        let (room, ticket): (Option<String>, Option<String>) = loop {
            match self.call("lock", (player.to_string(), nonce)).await? {
                Some(found) => break found,
                None if began.elapsed() > self.patience() => return Err(no_answer()),
                None => sleep(pause).await,
            }
            pause = (pause * 2).min(LONGEST_PAUSE);
        };
        place.ticket = ticket.and_then(|ticket| serde_json::from_str(&ticket).ok());
        place.seat = self.seat_in(room.and_then(|code| code.parse().ok()), player).await?;
        Ok(place)
    }

    /// The room that a player entered last, which may have let them go since.
    pub(super) async fn last_room(&self, player: PlayerId) -> Result<Option<RoomCode>, Refusal> {
        let code: Option<String> = self.call("get", ("seat", player.to_string())).await?;
        Ok(code.and_then(|code| code.parse().ok()))
    }

    pub(super) async fn seat_in(
        &self,
        room: Option<RoomCode>,
        player: PlayerId,
    ) -> Result<Option<Seat>, Refusal> {
        let Some(room) = room else { return Ok(None) };
        self.ask_room(room, RoomQuestion::Seat(player)).await.or_else(unless_closed)
    }
}

/// A room that has closed has nothing to say, and nothing left to do.
pub(super) fn unless_closed<T: Default>(refusal: Refusal) -> Result<T, Refusal> {
    if refusal.code == ErrorCode::NoSuchRoom { Ok(T::default()) } else { Err(refusal) }
}

impl Place {
    pub(super) fn room(&self) -> Option<RoomCode> {
        self.seat.map(|seat| seat.seating.room)
    }

    /// The socket that holds the place.
    pub(super) fn holder(&self) -> Option<GuestId> {
        self.seat.and_then(|seat| seat.holder).or(self.ticket.as_ref().map(|ticket| ticket.visit.0))
    }

    pub(super) fn is_held_by_another(&self, own: GuestId) -> bool {
        self.holder().is_some_and(|holder| holder != own)
    }

    /// Frees the player's seat, unless they are in mid-race.
    pub(super) async fn release(&self, by: GuestId) -> Result<(), Refusal> {
        let Some(room) = self.room() else { return Ok(()) };
        let release = RoomQuestion::Release { player: self.player, by };
        self.term.ask_room(room, release).await.or_else(unless_closed)
    }

    /// Records where a guest has taken the player, and unlocks. This fails only with the term,
    /// and then the guest takes its place afresh in the next.
    pub(super) async fn move_to(mut self, destination: Destination, by: GuestId) {
        if let Some(old) = self.ticket.as_ref().filter(|old| old.visit.0 != by) {
            self.term.post.send(old.node, &Letter::Displaced(old.visit, Displacement::Replaced));
        }
        let (kind, value) = match &destination {
            Destination::Seat(room) => ("seat", room.to_string()),
            Destination::Queue(ticket) => ("ticket", encode(ticket)),
            Destination::Nowhere => ("nowhere", String::new()),
        };
        let _ = self
            .term
            .call::<()>("unlock", (self.player.to_string(), self.nonce.take(), kind, value))
            .await;
        if matches!(destination, Destination::Queue(_)) {
            self.term.queue_changed.notify_one();
        }
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        if let Some(nonce) = self.nonce {
            let arguments = (self.player.to_string(), nonce, "same");
            self.term.spawn(|term| async move { term.call::<()>("unlock", arguments).await });
        }
    }
}
