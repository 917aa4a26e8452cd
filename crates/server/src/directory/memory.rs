//! The directory of a lone server, which owns everything.

use std::collections::HashMap;
use std::sync::Arc;

use async_trait::async_trait;
use indexmap::IndexMap;
use parking_lot::Mutex;
use tilerace_core::wire::Refusal;
use tilerace_core::{Millis, PlayerId, RoomCode};

use super::{Directory, Entry, Ticket};
use crate::clock;
use crate::cluster::{Lease, Member, NodeId, restarting};

pub(crate) struct InMemory {
    lease: Arc<Lease>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    locks: HashMap<PlayerId, u64>,
    seats: HashMap<PlayerId, RoomCode>,
    /// In the order of arrival.
    queue: IndexMap<PlayerId, Ticket>,
}

impl InMemory {
    pub(crate) fn new() -> Arc<Self> {
        Arc::new(Self { lease: Lease::endless(), state: Mutex::default() })
    }
}

impl State {
    fn entry(&self, player: PlayerId) -> Entry {
        let ticket = || self.queue.get(&player).cloned().map_or(Entry::Nowhere, Entry::Queue);
        self.seats.get(&player).map_or_else(ticket, |&room| Entry::Seat(room))
    }

    fn put(&mut self, player: PlayerId, entry: Entry) {
        self.seats.remove(&player);
        self.queue.shift_remove(&player);
        match entry {
            Entry::Nowhere => {}
            Entry::Seat(room) => _ = self.seats.insert(player, room),
            Entry::Queue(ticket) => _ = self.queue.insert(player, ticket),
        }
    }
}

#[async_trait]
impl Directory for InMemory {
    fn lease(&self) -> &Arc<Lease> {
        &self.lease
    }

    fn member(&self) -> Option<&Arc<Member>> {
        None
    }

    fn now(&self) -> Millis {
        clock::now()
    }

    async fn check_reach(&self) -> Result<(), Refusal> {
        if self.lease.is_over(clock::now()) {
            return Err(restarting());
        }
        Ok(())
    }

    fn superseded(&self) {
        tracing::warn!("a room is no longer in the database; is another server using it?");
    }

    async fn claim(&self, _kind: &str, ids: &[String]) -> Result<Vec<NodeId>, Refusal> {
        Ok(vec![self.lease.id; ids.len()])
    }

    async fn disclaim(&self, _kind: &str, _ids: &[String]) -> Result<(), Refusal> {
        Ok(())
    }

    async fn try_lock(&self, player: PlayerId, nonce: u64) -> Result<Option<Entry>, Refusal> {
        let mut state = self.state.lock();
        let is_own = *state.locks.entry(player).or_insert(nonce) == nonce;
        Ok(is_own.then(|| state.entry(player)))
    }

    async fn unlock(&self, player: PlayerId, nonce: u64, to: Option<Entry>) -> Result<(), Refusal> {
        let mut state = self.state.lock();
        if state.locks.get(&player) == Some(&nonce) {
            state.locks.remove(&player);
            to.into_iter().for_each(|entry| state.put(player, entry));
        }
        Ok(())
    }

    async fn room_of(&self, player: PlayerId) -> Result<Option<RoomCode>, Refusal> {
        Ok(self.state.lock().seats.get(&player).copied())
    }

    async fn keep_seats(
        &self,
        room: RoomCode,
        players: &[PlayerId],
    ) -> Result<Vec<PlayerId>, Refusal> {
        let (mut state, mut elsewhere) = (self.state.lock(), Vec::new());
        for &player in players {
            match state.entry(player) {
                Entry::Seat(own) if own == room => {}
                Entry::Nowhere if !state.locks.contains_key(&player) => {
                    state.put(player, Entry::Seat(room))
                }
                _ => elsewhere.push(player),
            }
        }
        Ok(elsewhere)
    }

    async fn tickets(&self, count: usize) -> Result<Vec<Ticket>, Refusal> {
        Ok(self.state.lock().queue.values().take(count).cloned().collect())
    }

    async fn pair(&self, room: RoomCode, tickets: [&Ticket; 2]) -> Result<bool, Refusal> {
        let mut state = self.state.lock();
        let both_stand = tickets.iter().all(|Ticket { who, stamp, .. }| {
            !state.locks.contains_key(&who.player.id)
                && state.queue.get(&who.player.id).is_some_and(|now| now.stamp == *stamp)
        });
        if both_stand {
            tickets.iter().for_each(|ticket| state.put(ticket.who.player.id, Entry::Seat(room)));
        }
        Ok(both_stand)
    }
}
