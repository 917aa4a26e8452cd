//! The directory that a cluster's nodes share. Each call is one operation of `cluster/shared.lua`.

use std::sync::Arc;

use async_trait::async_trait;
use tilerace_core::wire::Refusal;
use tilerace_core::{Millis, PlayerId, RoomCode};

use super::{Directory, Entry, Ticket};
use crate::clock;
use crate::cluster::{Lease, Member, NodeId, encode};

pub(crate) struct OnRedis(pub(crate) Arc<Member>);

#[async_trait]
impl Directory for OnRedis {
    fn lease(&self) -> &Arc<Lease> {
        &self.0.lease
    }

    fn member(&self) -> Option<&Arc<Member>> {
        Some(&self.0)
    }

    fn now(&self) -> Millis {
        clock::date()
    }

    async fn check_reach(&self) -> Result<(), Refusal> {
        self.0.check_reach().await
    }

    /// Redis has forgotten something, so nothing that it said under this lease can be trusted.
    fn superseded(&self) {
        self.0.lease.end();
    }

    async fn claim(&self, kind: &str, ids: &[String]) -> Result<Vec<NodeId>, Refusal> {
        self.0.call("claim", (kind, ids)).await
    }

    async fn disclaim(&self, kind: &str, ids: &[String]) -> Result<(), Refusal> {
        self.0.call("disclaim", (kind, ids)).await
    }

    async fn try_lock(&self, player: PlayerId, nonce: u64) -> Result<Option<Entry>, Refusal> {
        let found: Option<(Option<String>, Option<String>)> =
            self.0.call("lock", (player.to_string(), nonce)).await?;
        Ok(found.map(|(room, ticket)| {
            let seat = room.and_then(|code| code.parse().ok()).map(Entry::Seat);
            let ticket = || serde_json::from_str(&ticket?).ok().map(Entry::Queue);
            seat.or_else(ticket).unwrap_or_default()
        }))
    }

    async fn unlock(&self, player: PlayerId, nonce: u64, to: Option<Entry>) -> Result<(), Refusal> {
        let (kind, value) = match to {
            None => ("same", String::new()),
            Some(Entry::Nowhere) => ("nowhere", String::new()),
            Some(Entry::Seat(room)) => ("seat", room.to_string()),
            Some(Entry::Queue(ticket)) => ("ticket", encode(&ticket)),
        };
        self.0.call("unlock", (player.to_string(), nonce, kind, value)).await
    }

    async fn room_of(&self, player: PlayerId) -> Result<Option<RoomCode>, Refusal> {
        let code: Option<String> = self.0.call("get", ("seat", player.to_string())).await?;
        Ok(code.and_then(|code| code.parse().ok()))
    }

    async fn keep_seats(
        &self,
        room: RoomCode,
        players: &[PlayerId],
    ) -> Result<Vec<PlayerId>, Refusal> {
        let ids: Vec<String> = players.iter().map(ToString::to_string).collect();
        let elsewhere: Vec<String> = self.0.call("keep_seats", (room.to_string(), ids)).await?;
        Ok(elsewhere.iter().filter_map(|id| id.parse().ok()).collect())
    }

    async fn tickets(&self, count: usize) -> Result<Vec<Ticket>, Refusal> {
        let texts: Vec<String> = self.0.call("tickets", count).await?;
        Ok(texts.iter().filter_map(|text| serde_json::from_str(text).ok()).collect())
    }

    async fn pair(&self, room: RoomCode, tickets: [&Ticket; 2]) -> Result<bool, Refusal> {
        let [first, second] = tickets.map(|one| (one.who.player.id.to_string(), one.stamp));
        let paired: Option<bool> = self.0.call("pair", (room.to_string(), first, second)).await?;
        Ok(paired.is_some())
    }
}
