//! Where a player is: one seat, or one place in the queue. That changes only under the player's
//! lock in the directory, so nobody is ever in two places.

use std::sync::Arc;
use std::time::Duration;

use tilerace_core::room::Command;
use tilerace_core::wire::Refusal;
use tilerace_core::{PlayerId, RoomCode};
use tokio::time::{Instant, sleep};

use super::locator::Locator;
use super::messages::Message;
use super::questions::{Question, Seating, unless_closed};
use crate::cluster::no_answer;
use crate::directory::{Entry, SessionId, Ticket};
use crate::rooms::{Displacement, RoomHandle};

const FIRST_PAUSE: Duration = Duration::from_millis(2);
const LONGEST_PAUSE: Duration = Duration::from_millis(100);
/// Passed in place of a session's id when the server itself moves a player.
pub(super) const NO_SESSION: SessionId = 0;

/// A player's place, locked until this is dropped.
pub(super) struct Place {
    pub(super) locator: Arc<Locator>,
    player: PlayerId,
    /// Tells this hold of the lock from any other. None once unlocked.
    nonce: Option<u64>,
    /// Whether the directory names a room that no longer seats the player. Dropping clears it.
    is_stale: bool,
    pub(super) seat: Option<Seating>,
    pub(super) ticket: Option<Ticket>,
}

impl Place {
    pub(super) async fn lock(locator: &Arc<Locator>, player: PlayerId) -> Result<Self, Refusal> {
        let (mut place, room) = Self::lock_entry(locator, player).await?;
        place.seat = seat_in(locator, room, player).await?;
        place.is_stale = room.is_some() && place.seat.is_none();
        Ok(place)
    }

    /// Also gives the room that the directory names, which has not been asked yet.
    async fn lock_entry(
        locator: &Arc<Locator>,
        player: PlayerId,
    ) -> Result<(Self, Option<RoomCode>), Refusal> {
        let (directory, nonce) = (&locator.directory, rand::random());
        // Made first, so that a caller who gives up halfway still unlocks.
        let mut place = Self {
            locator: locator.clone(),
            player,
            nonce: Some(nonce),
            is_stale: false,
            seat: None,
            ticket: None,
        };
        let (give_up_at, mut pause) =
            (Instant::now() + directory.lease().long_timeout(), FIRST_PAUSE);
        loop {
            match directory.try_lock(player, nonce).await? {
                Some(Entry::Seat(room)) => return Ok((place, Some(room))),
                Some(Entry::Queue(ticket)) => break place.ticket = Some(ticket),
                Some(Entry::Nowhere) => break,
                None if Instant::now() > give_up_at => return Err(no_answer()),
                None => sleep(pause).await,
            }
            pause = (pause * 2).min(LONGEST_PAUSE);
        }
        Ok((place, None))
    }

    pub(super) fn room(&self) -> Option<RoomCode> {
        self.seat.map(|seat| seat.room)
    }

    /// The session that holds the place.
    pub(super) fn holder(&self) -> Option<SessionId> {
        let queued = self.ticket.as_ref().map(|ticket| ticket.attachment.session);
        self.seat.and_then(|seat| seat.holder).or(queued)
    }

    pub(super) fn is_held_by_another(&self, own: SessionId) -> bool {
        self.holder().is_some_and(|holder| holder != own)
    }

    /// Frees the player's seat, unless they are in mid-race.
    pub(super) async fn release(&mut self, by: SessionId) -> Result<(), Refusal> {
        let Some(room) = self.room() else { return Ok(()) };
        let release = Question::Release { player: self.player, by };
        self.locator.ask::<()>(room, release).await.or_else(unless_closed)?;
        (self.seat, self.is_stale) = (None, true);
        Ok(())
    }

    /// Leaves the seat or the queue, even in mid-race.
    pub(super) async fn give_up(self, by: SessionId) -> Result<(), Refusal> {
        if let Some(room) = self.room() {
            self.locator
                .ask::<()>(room, Question::Leave(self.player))
                .await
                .or_else(unless_closed)?;
        }
        self.move_to(Entry::Nowhere, by).await;
        Ok(())
    }

    /// Records where a session has taken the player, and unlocks. This fails only with the lease,
    /// and then the session takes its place again under the next.
    pub(super) async fn move_to(mut self, entry: Entry, by: SessionId) {
        let Locator { directory, lobby, queue_changed, .. } = &*self.locator;
        if let Some(old) = self.ticket.as_ref().filter(|old| old.attachment.session != by) {
            match directory.peer(old.node) {
                Some(peer) => {
                    peer.send(&Message::Displaced(old.attachment, Displacement::Replaced))
                }
                None => lobby.sessions.displace(old.attachment, Displacement::Replaced),
            }
        }
        let (is_ticket, nonce) = (matches!(entry, Entry::Queue(_)), self.nonce.unwrap_or_default());
        let _ = directory.unlock(self.player, nonce, Some(entry)).await;
        self.nonce = None;
        if is_ticket {
            queue_changed.notify_one();
        }
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        if let Some(nonce) = self.nonce {
            let (player, entry) = (self.player, self.is_stale.then_some(Entry::Nowhere));
            self.locator
                .spawn(|own| async move { own.directory.unlock(player, nonce, entry).await });
        }
    }
}

pub(super) async fn seat_in(
    locator: &Arc<Locator>,
    room: Option<RoomCode>,
    player: PlayerId,
) -> Result<Option<Seating>, Refusal> {
    let Some(room) = room else { return Ok(None) };
    locator.ask(room, Question::Seat(player)).await.or_else(unless_closed)
}

/// Clears the entry of a player whom a room has let go, unless they have moved on or come back.
pub(super) async fn forget_seat(
    locator: Arc<Locator>,
    room: RoomHandle,
    player: PlayerId,
) -> Result<(), Refusal> {
    if locator.directory.room_of(player).await? == Some(room.code()) {
        let (mut place, named) = Place::lock_entry(&locator, player).await?;
        place.is_stale = named == Some(room.code()) && Seating::of(&room, player).is_none();
    }
    Ok(())
}

/// A crash between two rooms' saves can leave a player seated in both. The other place is kept if a
/// session holds it by now, and else a seat in a race comes first.
pub(super) async fn settle(
    locator: Arc<Locator>,
    room: RoomHandle,
    player: PlayerId,
) -> Result<(), Refusal> {
    let mut place = Place::lock(&locator, player).await?;
    let Some(here) = Seating::of(&room, player).filter(|here| place.room() != Some(here.room))
    else {
        return Ok(());
    };
    let is_better = place.seat.is_none_or(|other| here.is_under_way && !other.is_under_way);
    if place.holder().is_some() || !is_better {
        return room.command_for(player, Command::Leave);
    }
    place.release(NO_SESSION).await?;
    place.move_to(Entry::Seat(here.room), NO_SESSION).await;
    Ok(())
}
