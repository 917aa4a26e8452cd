//! From the queue into a quick match. Each server looks for pairs that have one of its own sessions
//! in them, and the directory gives a pair to the first that asks.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::try_join_all;
use tilerace_core::queue::{Pair, Queues};
use tilerace_core::wire::Refusal;
use tilerace_core::{Millis, PlayerId};
use tokio::time::timeout;

use super::locator::Locator;
use super::proxies::Proxy;
use crate::directory::Ticket;
use crate::rooms::Connection;
use crate::telemetry;

/// Among this many there is nearly always a pair, and finding all of those takes only a moment.
const TICKETS_AT_ONCE: usize = 64;
/// While a session of ours waits, for rating windows that widen.
const LOOK_EVERY: Duration = Duration::from_millis(200);
/// A pair that has waited this long is any node's, since its own may be draining or overloaded.
const ANYONES_AFTER_MS: Millis = 1000;

pub(super) async fn pair_players(locator: Arc<Locator>) -> Result<(), Refusal> {
    let lease = locator.directory.lease();
    loop {
        let mut tickets = locator.directory.tickets(TICKETS_AT_ONCE).await?;
        tickets.sort_by_key(|ticket| ticket.since);
        let pairs = pairs_among(&locator, &tickets);
        try_join_all(pairs.iter().map(|(pair, both)| start_match(&locator, pair, *both))).await?;
        let may_be_more = tickets.len() > TICKETS_AT_ONCE / 2;
        if !pairs.is_empty() && may_be_more {
            tokio::task::yield_now().await;
            continue;
        }
        let has_waiting = may_be_more || tickets.iter().any(|ticket| ticket.node == lease.id);
        let pause = if has_waiting { LOOK_EVERY } else { lease.duration };
        let _ = timeout(pause, locator.queue_changed.notified()).await;
    }
}

/// The tickets are in the order of their arrival.
fn pairs_among<'a>(locator: &Locator, tickets: &'a [Ticket]) -> Vec<(Pair, [&'a Ticket; 2])> {
    if locator.lobby.rooms.check_open().is_err() {
        return Vec::new();
    }
    let mut queues = Queues::default();
    tickets.iter().for_each(|one| queues.enter(one.since, &one.who.player, one.size, one.rating));
    let by_player: HashMap<PlayerId, &Ticket> =
        tickets.iter().map(|one| (one.who.player.id, one)).collect();
    let (own, now) = (locator.directory.lease().id, locator.directory.now());
    std::iter::from_fn(|| queues.next_pair(now))
        .map(|pair| (pair, pair.players.map(|player| by_player[&player])))
        .filter(|(pair, both)| {
            pair.waited_ms[1] > ANYONES_AFTER_MS || both.iter().any(|one| one.node == own)
        })
        .collect()
}

async fn start_match(
    locator: &Arc<Locator>,
    pair: &Pair,
    both: [&Ticket; 2],
) -> Result<(), Refusal> {
    let rooms = &locator.lobby.rooms;
    let new = rooms.quick(pair.size, both.map(|ticket| &ticket.who));
    let _gate = locator.ownership.gate(&new.room.code().to_string()).await;
    if !locator.directory.pair(new.room.code(), both).await? {
        return Ok(());
    }
    let connections = both.iter().filter_map(|ticket| connection(locator, ticket)).collect();
    let room = rooms.open(new, locator, connections);
    for (player, waited_ms) in pair.players.into_iter().zip(pair.waited_ms) {
        metrics::histogram!(telemetry::QUEUE_WAIT).record(waited_ms as f64 / 1000.0);
        room.lose_if_unconnected(player);
    }
    Ok(())
}

/// None for a session of this server's that has closed.
fn connection(locator: &Locator, ticket: &Ticket) -> Option<Connection> {
    let Ticket { node, attachment, ref who, .. } = *ticket;
    match locator.directory.peer(node) {
        Some(peer) => Some(Proxy::connection(locator, peer, attachment, who, None)),
        None => Some(locator.lobby.sessions.get(attachment.session)?.connection(attachment)),
    }
}
