//! What the rest of the server asks of the cluster about a player or a room.

use std::sync::Arc;

use tilerace_core::wire::{Refusal, RoomView};
use tilerace_core::{Name, Player, PlayerId, RoomCode};
use tokio::time::timeout;

use super::Node;
use super::letters::{Question, RoomQuestion, encode};
use super::place::unless_closed;
use super::term::Term;
use crate::live::Seating;
use crate::players::Introduction;
use crate::store::TokenHash;

/// How long a visitor who only looks is known on every node.
const VISITOR_SECONDS: u64 = 24 * 60 * 60;

impl Term {
    pub(crate) async fn view(&self, room: RoomCode) -> Result<RoomView, Refusal> {
        self.ask_room(room, RoomQuestion::View).await
    }

    pub(crate) async fn seating(&self, player: PlayerId) -> Result<Option<Seating>, Refusal> {
        Ok(self.seat_in(self.last_room(player).await?, player).await?.map(|seat| seat.seating))
    }

    /// While a room is between owners, its last players count as seated.
    pub(crate) async fn room_of(&self, player: PlayerId) -> Option<RoomCode> {
        let room = self.last_room(player).await.ok()?;
        let is_gone =
            matches!(timeout(self.node.briefly(), self.seat_in(room, player)).await, Ok(Ok(None)));
        room.filter(|_| !is_gone)
    }

    pub(crate) async fn evict(&self, player: PlayerId) -> Result<(), Refusal> {
        self.tell_room_of(player, RoomQuestion::Leave(player)).await
    }

    pub(crate) async fn update(self: &Arc<Self>, player: Player) -> Result<(), Refusal> {
        // A ticket describes its player, and mending writes it afresh.
        for guest in self.node.all_guests() {
            if guest.link.identity.id == player.id
                && guest.is_queued()
                && guest.mend_in_turn(self).await.is_err()
            {
                guest.mend_soon(self);
            }
        }
        self.tell_room_of(player.id, RoomQuestion::Update(player)).await
    }

    async fn tell_room_of(&self, player: PlayerId, news: RoomQuestion) -> Result<(), Refusal> {
        let Some(room) = self.last_room(player).await? else { return Ok(()) };
        self.ask_room(room, news).await.or_else(unless_closed)
    }
}

impl Node {
    /// The token is for a visitor who is new.
    pub(crate) async fn keep_visitor(
        &self,
        player: &Player,
        token: Option<&TokenHash>,
    ) -> Result<(), Refusal> {
        let (term, id) = (self.term().await?, player.id.to_string());
        if let Some(token) = token {
            term.call::<()>("set", ("token", hex::encode(token), &id, VISITOR_SECONDS)).await?;
        }
        term.call("set", ("visitor", &id, encode(player), VISITOR_SECONDS)).await
    }

    pub(crate) async fn visitor(&self, id: PlayerId) -> Result<Option<Player>, Refusal> {
        let text: Option<String> =
            self.term().await?.call("get", ("visitor", id.to_string())).await?;
        Ok(text.and_then(|text| serde_json::from_str(&text).ok()))
    }

    pub(crate) async fn visitor_by_token(
        &self,
        token: &TokenHash,
    ) -> Result<Option<Player>, Refusal> {
        let id: Option<String> =
            self.term().await?.call("get", ("token", hex::encode(token))).await?;
        let Some(id) = id.and_then(|id| id.parse().ok()) else { return Ok(None) };
        self.visitor(id).await
    }

    pub(crate) async fn forget_visitor(&self, id: PlayerId) -> Result<(), Refusal> {
        self.term().await?.call("delete", ("visitor", id.to_string())).await
    }

    pub(crate) async fn ask_whose(&self, token: TokenHash) -> Option<Introduction> {
        let answers = self.term().await.ok()?.ask_all(Question::Introduce(token)).await;
        answers.into_iter().find_map(|(_, answer)| answer)
    }

    pub(crate) async fn tell_of_change(&self, player: PlayerId) {
        self.tell_all(Question::PlayerChanged(player)).await;
    }

    pub(crate) async fn tell_of_reservation(&self, name: &Name, stand_in: &Name) {
        self.tell_all(Question::NameReserved { name: name.clone(), stand_in: stand_in.clone() })
            .await;
    }

    async fn tell_all(&self, news: Question) {
        if let Some(term) = self.latest_term() {
            term.ask_all::<()>(news).await;
        }
    }
}
