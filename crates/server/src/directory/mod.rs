//! Who is where, who waits in the queue, and which server owns what. A lone server keeps that in
//! memory and a cluster in Redis, and everything above this module works the same on both.

mod gates;
mod memory;
pub(crate) mod ownership;
mod redis;

use std::sync::Arc;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tilerace_core::wire::Refusal;
use tilerace_core::{Millis, PlayerId, RoomCode, Size};

pub(crate) use memory::InMemory;
pub(crate) use redis::OnRedis;

use crate::cluster::{Lease, Member, NodeId, Peer};
use crate::players::Introduction;

/// Random, and the same for a socket's whole life.
pub(crate) type SessionId = u64;

/// One stay of a session in a queue and a seat. A message about an earlier one changes nothing.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Attachment {
    pub(crate) session: SessionId,
    pub(crate) number: u32,
}

/// A place in the queue.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Ticket {
    /// Where the session is. This and `stamp` come first, where `shared.lua` looks for them.
    pub(crate) node: NodeId,
    /// Random, so that a ticket that has been replaced is not paired.
    pub(crate) stamp: u64,
    pub(crate) attachment: Attachment,
    pub(crate) who: Introduction,
    pub(crate) size: Size,
    pub(crate) rating: f64,
    /// By [`Directory::now`].
    pub(crate) since: Millis,
}

/// Where the directory says that a player is.
#[derive(Clone, Default)]
pub(crate) enum Entry {
    #[default]
    Nowhere,
    /// The room that the player entered last. Whether they still sit there is for that room to say.
    Seat(RoomCode),
    Queue(Ticket),
}

/// One server's view of the directory, under one lease. A call fails only if that lease is over.
#[async_trait]
pub(crate) trait Directory: Send + Sync {
    fn lease(&self) -> &Arc<Lease>;

    /// The way to the other servers that use this directory, if there can be any.
    fn member(&self) -> Option<&Arc<Member>>;

    /// The clock that all who read the queue share.
    fn now(&self) -> Millis;

    /// Fails at once if a call would have to wait for a connection.
    async fn check_reach(&self) -> Result<(), Refusal>;

    /// The store has refused a write, since what this server took for its own has another owner.
    fn superseded(&self);

    /// Returns the owner of each, which is this server if it had none.
    async fn claim(&self, kind: &str, ids: &[String]) -> Result<Vec<NodeId>, Refusal>;

    async fn disclaim(&self, kind: &str, ids: &[String]) -> Result<(), Refusal>;

    /// Locks a player's entry and returns it, or returns none while another has the lock.
    async fn try_lock(&self, player: PlayerId, nonce: u64) -> Result<Option<Entry>, Refusal>;

    /// Also changes the entry, if one is given. It does nothing unless `nonce` has the lock.
    async fn unlock(&self, player: PlayerId, nonce: u64, to: Option<Entry>) -> Result<(), Refusal>;

    /// Reads an entry without its lock.
    async fn room_of(&self, player: PlayerId) -> Result<Option<RoomCode>, Refusal>;

    /// Points players to a room that seats them. Returns those whose entry is another or is locked,
    /// and leaves theirs alone.
    async fn keep_seats(
        &self,
        room: RoomCode,
        players: &[PlayerId],
    ) -> Result<Vec<PlayerId>, Refusal>;

    /// Up to `count` tickets from the queue.
    async fn tickets(&self, count: usize) -> Result<Vec<Ticket>, Refusal>;

    /// Moves two players from the queue to a new room of this server's. Returns false, with nothing
    /// changed, if either ticket has gone or is locked.
    async fn pair(&self, room: RoomCode, tickets: [&Ticket; 2]) -> Result<bool, Refusal>;

    /// None for this server itself.
    fn peer(&self, node: NodeId) -> Option<Peer> {
        Some(self.member().filter(|member| member.lease.id != node)?.peer(node))
    }
}
