//! The real directory in memory, made as slow as one on Redis can be. So requests interleave at
//! each call to it, as they do in a cluster.

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use tilerace_core::wire::Refusal;
use tilerace_core::{Millis, PlayerId, RoomCode};

use super::world::Shared;
use crate::cluster::{Lease, Member, NodeId};
use crate::directory::{Directory, Entry, InMemory, Ticket};

pub(crate) struct Slow {
    pub(crate) real: Arc<InMemory>,
    pub(crate) out: Shared,
}

impl Slow {
    /// Both the call and its answer take time.
    async fn slowly<T>(&self, call: impl Future<Output = T>) -> T {
        let delay = || {
            let net = &mut self.out.now().net;
            let ms = if net.one_in(100) { 400 } else { net.pick(&[0, 0, 1, 5]) };
            tokio::time::sleep(Duration::from_millis(ms))
        };
        delay().await;
        let answer = call.await;
        delay().await;
        answer
    }
}

#[async_trait]
impl Directory for Slow {
    fn lease(&self) -> &Arc<Lease> {
        self.real.lease()
    }

    fn member(&self) -> Option<&Arc<Member>> {
        None
    }

    fn now(&self) -> Millis {
        self.real.now()
    }

    async fn check_reach(&self) -> Result<(), Refusal> {
        self.real.check_reach().await
    }

    fn superseded(&self) {
        panic!("the simulated store refuses no owner");
    }

    async fn claim(&self, kind: &str, ids: &[String]) -> Result<Vec<NodeId>, Refusal> {
        self.real.claim(kind, ids).await
    }

    async fn disclaim(&self, kind: &str, ids: &[String]) -> Result<(), Refusal> {
        self.real.disclaim(kind, ids).await
    }

    async fn try_lock(&self, player: PlayerId, nonce: u64) -> Result<Option<Entry>, Refusal> {
        self.slowly(self.real.try_lock(player, nonce)).await
    }

    async fn unlock(&self, player: PlayerId, nonce: u64, to: Option<Entry>) -> Result<(), Refusal> {
        let is_queued = matches!(to, Some(Entry::Queue(_)));
        assert!(
            !is_queued || !self.out.now().audit.is_seated(player),
            "{player} is queued and seated"
        );
        self.slowly(self.real.unlock(player, nonce, to)).await
    }

    async fn room_of(&self, player: PlayerId) -> Result<Option<RoomCode>, Refusal> {
        self.slowly(self.real.room_of(player)).await
    }

    async fn keep_seats(
        &self,
        room: RoomCode,
        players: &[PlayerId],
    ) -> Result<Vec<PlayerId>, Refusal> {
        let elsewhere = self.real.keep_seats(room, players).await?;
        elsewhere.iter().for_each(|_| self.out.now().audit.count("two seats after a crash"));
        Ok(elsewhere)
    }

    async fn tickets(&self, count: usize) -> Result<Vec<Ticket>, Refusal> {
        self.slowly(self.real.tickets(count)).await
    }

    async fn pair(&self, room: RoomCode, tickets: [&Ticket; 2]) -> Result<bool, Refusal> {
        self.slowly(self.real.pair(room, tickets)).await
    }
}
