//! Players finding each other: who is online or waiting, and invitations to a room.
//!
//! A player looks offline to anyone whose invitations they do not take, so a block is not told.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use tilerace_core::queue::QUEUE_SIZES;
use tilerace_core::room::{RoomKind, seats_taken};
use tilerace_core::wire::{Decline, Invite, Refusal, ServerMessage};
use tilerace_core::{Player, PlayerId, Size, client_bug, refusal};

use crate::limits::{Address, Limits};
use crate::lobby::{Census, Lobby, Session, Waiter};
use crate::outbox::Frame;
use crate::store::{Rival, Store};

const WAITERS_SHOWN_AT_A_SIZE: usize = 3;
const MAX_BLOCKED: i64 = 500;

pub(crate) struct Rivals {
    pub(crate) store: Arc<Store>,
    pub(crate) lobby: Arc<Lobby>,
    pub(crate) limits: Arc<Limits>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Lobby")]
pub(crate) struct LobbyView {
    /// How many players have a socket open.
    online: usize,
    /// How many people wait at each size, in the queue or standing by.
    queues: BTreeMap<Size, usize>,
    /// A few of them at each size, other than the caller.
    waiting: Vec<Waiting>,
}

#[derive(Serialize, JsonSchema)]
struct Waiting {
    size: Size,
    /// Null for one who hides being online.
    player: Option<Player>,
}

impl Rivals {
    pub(crate) async fn lobby_view(&self, reader: Option<PlayerId>) -> Result<LobbyView, Refusal> {
        let Census { online, waiters } = self.lobby.census().await?;
        let at = |size| waiters.iter().filter(move |one| one.size == size);
        let others_at = |size| at(size).filter(move |one| Some(one.player.id) != reader);
        let shown: Vec<&Waiter> = QUEUE_SIZES
            .into_iter()
            .flat_map(|size| others_at(size).take(WAITERS_SHOWN_AT_A_SIZE))
            .collect();
        let ids = shown.iter().map(|one| one.player.id).collect();
        let named = self.store.invitable(ids, reader).await?;
        let waiting = shown.into_iter().map(|Waiter { player, size, .. }| Waiting {
            size: *size,
            player: named.contains(&player.id).then(|| player.clone()),
        });
        let queues = QUEUE_SIZES.map(|size| (size, at(size).count())).into();
        Ok(LobbyView { online, queues, waiting: waiting.collect() })
    }

    /// Those of the players who look online to a reader.
    pub(crate) async fn online(
        &self,
        players: Vec<PlayerId>,
        reader: Option<PlayerId>,
    ) -> Result<Vec<PlayerId>, Refusal> {
        self.store.invitable(self.lobby.online(players).await?, reader).await
    }

    pub(crate) async fn mark_online(
        &self,
        mut rivals: Vec<Rival>,
        reader: Option<PlayerId>,
    ) -> Result<Vec<Rival>, Refusal> {
        let id = |rival: &Rival| rival.player.id.parse().ok();
        let online = self.online(rivals.iter().filter_map(id).collect(), reader).await?;
        for rival in &mut rivals {
            rival.online = id(rival).is_some_and(|id| online.contains(&id));
        }
        Ok(rivals)
    }

    /// Asks a player to the room in which the sender sits.
    pub(crate) async fn invite(
        &self,
        session: &Session,
        from: Address,
        request: &Invite,
    ) -> Result<(), Refusal> {
        let (sender, invitee) = (session.identity.player(), player_in(&request.player)?);
        let no_room =
            || refusal!(NotNow, "invite_from", "An invitation is sent from a private room.");
        let room = self.lobby.view(&session.room().ok_or_else(no_room)?.to_string()).await?;
        if room.kind != RoomKind::Hosted {
            return Err(no_room());
        }
        if room.seats.iter().any(|seat| seat.player.id == invitee) || invitee == sender.id {
            return Err(refusal!(NotNow, "invitee_here", "That player is in your room already."));
        }
        if room.seats.len() >= room.capacity {
            return Err(seats_taken());
        }
        self.limits.charge_invitation(from, sender.id, invitee)?;
        if self.online(vec![invitee], Some(sender.id)).await?.is_empty() {
            return Err(refusal!(NotNow, "invitee_offline", "That player is not online."));
        }
        if self.lobby.seating(invitee).await?.is_some_and(|seat| seat.is_under_way) {
            return Err(refusal!(
                NotNow,
                "invitee_racing",
                "That player is in a race. Try again in a moment."
            ));
        }
        session.tell(Frame::of(&ServerMessage::invited(invitee, false)));
        self.lobby.tell_player(invitee, &ServerMessage::invitation(sender, room.code, room.size));
        Ok(())
    }

    /// Tells the sender of an invitation, if they still sit in that room.
    pub(crate) async fn decline(&self, by: PlayerId, request: &Decline) -> Result<(), Refusal> {
        let sender = player_in(&request.player)?;
        if self.lobby.room_of(sender).await.is_some_and(|room| request.room.parse() == Ok(room)) {
            self.lobby.tell_player(sender, &ServerMessage::invited(by, true));
        }
        Ok(())
    }

    pub(crate) async fn block(&self, player: PlayerId, other: PlayerId) -> Result<(), Refusal> {
        if !self.store.block(player, other, MAX_BLOCKED).await? {
            return Err(refusal!(
                NotNow,
                "blocks",
                "You have blocked {count} players, which is the most. You can turn invitations off.",
                count = MAX_BLOCKED
            ));
        }
        Ok(())
    }
}

fn player_in(field: &str) -> Result<PlayerId, Refusal> {
    field.parse().map_err(|_| client_bug!(BadValue, "The field `player` must be a player's id."))
}
