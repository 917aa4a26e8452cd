//! What the rest of the server asks about a player, or does to one, wherever they are.

use tilerace_core::wire::{OwnSeat, Refusal, ServerMessage};
use tilerace_core::{Player, PlayerId, RoomCode};
use tokio::time::timeout;

use super::Lobby;
use super::messages::Message;
use super::place::{NO_SESSION, Place, seat_in};
use super::questions::{Question, Seating, unless_closed};
use crate::directory::SessionId;
use crate::outbox::Frame;

/// Where a player holds a seat.
#[derive(Clone, Copy)]
pub(crate) struct Whereabouts {
    room: RoomCode,
    /// None if the room did not answer in time.
    seating: Option<Seating>,
}

impl Whereabouts {
    /// What the `welcome` of one of the player's sessions says.
    pub(super) fn told_to(self, session: SessionId) -> (RoomCode, OwnSeat) {
        let mut seat = OwnSeat::default();
        if let Some(seating) = self.seating {
            seat.racing = seating.is_racing;
            seat.connected = seating.holder.is_some_and(|holder| holder != session);
        }
        (self.room, seat)
    }
}

impl Lobby {
    pub(crate) async fn seating(&self, player: PlayerId) -> Result<Option<Seating>, Refusal> {
        let locator = self.locator().await?;
        seat_in(&locator, locator.directory.room_of(player).await?, player).await
    }

    pub(crate) async fn room_of(&self, player: PlayerId) -> Option<RoomCode> {
        self.whereabouts(player).await.map(|found| found.room)
    }

    /// Where a player holds a seat, as far as can be told at once. While a room is between owners,
    /// its last players count as seated.
    pub(crate) async fn whereabouts(&self, player: PlayerId) -> Option<Whereabouts> {
        let locator = self.locator().await.ok()?;
        let room = locator.directory.room_of(player).await.ok()?;
        let seat =
            timeout(locator.directory.lease().short_timeout(), seat_in(&locator, room, player));
        let seating = match seat.await {
            Ok(Ok(seating)) => Some(seating?),
            _ => None,
        };
        Some(Whereabouts { room: room?, seating })
    }

    /// Takes a player out of their seat or the queue, whichever session holds that. The caller
    /// closes their sockets.
    pub(crate) async fn evict(&self, player: PlayerId) -> Result<(), Refusal> {
        let mut place = Place::lock(&self.locator().await?, player).await?;
        // Its session is not to be told that another has replaced it.
        place.ticket = None;
        place.give_up(NO_SESSION).await
    }

    /// Shows a player's new name in their room, or puts it on their ticket.
    pub(crate) async fn update(&self, player: Player) -> Result<(), Refusal> {
        let locator = self.locator().await?;
        for session in self.sessions.of(player.id) {
            if session.is_queued() && session.recover_in_turn(&locator).await.is_err() {
                session.recover_soon();
            }
        }
        let Some(room) = locator.directory.room_of(player.id).await? else { return Ok(()) };
        locator.ask(room, Question::Update(player)).await.or_else(unless_closed)
    }

    /// Sends a message to each of a player's sockets, on any node. It is not kept for later ones.
    pub(crate) fn tell_player(&self, player: PlayerId, message: &ServerMessage) {
        let frame = Frame::of(message);
        self.sessions.tell(player, &frame);
        let peers = self.latest_locator().map(|locator| locator.peers()).unwrap_or_default();
        peers.iter().for_each(|peer| peer.send(&Message::TellPlayer(player, frame.clone())));
    }

    /// Those of the players who have a socket on any node.
    pub(crate) async fn online(&self, players: Vec<PlayerId>) -> Result<Vec<PlayerId>, Refusal> {
        let mut online = self.sessions.online(&players);
        if online.len() < players.len() {
            let theirs =
                self.locator().await?.ask_peers::<Vec<PlayerId>>(&Message::Online(players)).await;
            online.extend(theirs.into_iter().flatten());
            online.sort_unstable();
            online.dedup();
        }
        Ok(online)
    }
}
