//! Signs of life: how many players are online, and who waits for a quick match.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use tilerace_core::wire::Refusal;
use tilerace_core::{Kind, Millis, Player, PlayerId, Size};

use super::Lobby;
use super::locator::Locator;
use super::messages::Message;
use crate::clock;

/// Beyond this many on one node, a player with sockets on two nodes may be counted twice.
const MAX_NAMED: usize = 2000;
/// People in the queue are paired within seconds, so there are seldom more.
pub(super) const MAX_WAITERS: usize = 64;
/// A census is kept for a millisecond for each this many players, so a crowd cannot make it costly.
const PLAYERS_PER_MS_KEPT: usize = 10;

/// Whoever finds it stale renews it, and the others wait for that.
pub(super) type SharedCensus = tokio::sync::Mutex<(Census, Millis)>;

#[derive(Clone, Default)]
pub(crate) struct Census {
    pub(crate) online: usize,
    /// Each person once. Those in the queue come before those who stand by.
    pub(crate) waiters: Vec<Waiter>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Waiter {
    pub(crate) player: Player,
    pub(crate) size: Size,
    /// The date since which they stand by. None for one who is in the queue itself.
    pub(super) standby_since: Option<Millis>,
}

/// The players who have a session on one node.
#[derive(Serialize, Deserialize)]
pub(super) struct HeadCount {
    named: Vec<PlayerId>,
    others: usize,
}

impl HeadCount {
    pub(super) fn of(players: impl Iterator<Item = PlayerId>, count: usize) -> Self {
        let named: Vec<_> = players.take(MAX_NAMED).collect();
        Self { others: count.saturating_sub(named.len()), named }
    }
}

impl Lobby {
    pub(crate) async fn census(&self) -> Result<Census, Refusal> {
        let (locator, asked_at) = (self.locator().await?, clock::now());
        let mut kept = locator.census.lock().await;
        if asked_at >= kept.1 {
            let census =
                Census { online: count_online(&locator).await, waiters: waiters(&locator).await? };
            let stale_at = clock::now() + (census.online / PLAYERS_PER_MS_KEPT) as Millis;
            *kept = (census, stale_at);
        }
        Ok(kept.0.clone())
    }
}

async fn count_online(locator: &Locator) -> usize {
    let mut counts: Vec<HeadCount> = locator.ask_peers(&Message::HeadCount).await;
    counts.push(locator.lobby.sessions.head_count());
    let named: HashSet<_> = counts.iter().flat_map(|count| &count.named).collect();
    named.len() + counts.iter().map(|count| count.others).sum::<usize>()
}

pub(super) async fn waiters(locator: &Locator) -> Result<Vec<Waiter>, Refusal> {
    let tickets = locator.directory.tickets(MAX_WAITERS).await?.into_iter();
    let queued =
        tickets.map(|one| Waiter { player: one.who.player, size: one.size, standby_since: None });
    let theirs = locator.ask_peers::<Vec<Waiter>>(&Message::Standbys).await;
    let all = queued.chain(locator.lobby.standbys.latest()).chain(theirs.into_iter().flatten());
    let mut seen = HashSet::new();
    Ok(all.filter(|one| one.player.kind != Kind::Bot && seen.insert(one.player.id)).collect())
}
