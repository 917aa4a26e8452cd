//! From the shared queue into a quick match. Each node looks for pairs that have one of its own
//! guests in them, and Redis gives a pair to the first node that asks.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tilerace_core::queue::{Pair, Queues};
use tilerace_core::wire::Refusal;
use tilerace_core::{Millis, PlayerId};
use tokio::time::timeout;

use super::letters::Letter;
use super::place::Ticket;
use super::stand_ins::StandIn;
use super::term::Term;
use crate::clock;

/// More than can wait at once with no pair among them, and few enough to pair in a moment.
const TICKETS_AT_ONCE: usize = 64;
/// While a guest of ours waits, for rating windows that widen.
const LOOK_EVERY: Duration = Duration::from_millis(200);
/// A pair that has waited this long is any node's, since its own may be draining or overloaded.
const ANYONES_AFTER_MS: Millis = 1000;

/// Each with its text, by which Redis tells that it still stands.
type Tickets = HashMap<PlayerId, (Ticket, String)>;

impl Term {
    pub(super) async fn pair_players(self: Arc<Self>) -> Result<(), Refusal> {
        loop {
            let texts: Vec<String> = self.call("tickets", TICKETS_AT_ONCE).await?;
            let may_be_more = texts.len() > TICKETS_AT_ONCE / 2;
            let read = |text: String| {
                serde_json::from_str(&text)
                    .ok()
                    .map(|ticket: Ticket| (ticket.who.player.id, (ticket, text)))
            };
            let tickets: Tickets = texts.into_iter().filter_map(read).collect();
            let pairs = self.pairs_among(&tickets);
            futures_util::future::try_join_all(
                pairs.iter().map(|pair| self.start_match(pair, &tickets)),
            )
            .await?;
            if !pairs.is_empty() && may_be_more {
                continue;
            }
            let has_waiting =
                may_be_more || tickets.values().any(|(ticket, _)| ticket.node == self.id);
            let pause = if has_waiting { LOOK_EVERY } else { self.node.lease };
            let _ = timeout(pause, self.queue_changed.notified()).await;
        }
    }

    fn pairs_among(&self, tickets: &Tickets) -> Vec<Pair> {
        if self.app.rooms.check_open().is_err() {
            return Vec::new();
        }
        let mut in_order: Vec<&Ticket> = tickets.values().map(|(ticket, _)| ticket).collect();
        in_order.sort_unstable_by_key(|ticket| (ticket.since, ticket.who.player.id));
        let mut queues = Queues::default();
        in_order
            .iter()
            .for_each(|one| queues.enter(one.since, &one.who.player, one.size, one.rating));
        let is_ours = |pair: &Pair| {
            pair.waited_ms[1] > ANYONES_AFTER_MS
                || pair.players.iter().any(|player| tickets[player].0.node == self.id)
        };
        std::iter::from_fn(|| queues.next_pair(clock::date())).filter(is_ours).collect()
    }

    async fn start_match(self: &Arc<Self>, pair: &Pair, tickets: &Tickets) -> Result<(), Refusal> {
        let (rooms, both) = (&self.app.rooms, pair.players.map(|player| &tickets[&player]));
        let registered = both.map(|(ticket, _)| ticket.who.is_registered);
        let room = rooms.quick(pair, both.map(|(ticket, _)| ticket.who.player.clone()), registered);
        let code = room.code();
        // Whoever finds the room in Redis waits here until it is open.
        let _gate = self.gates.enter(code).await;
        let [first, second] = both.map(|(ticket, text)| (ticket.who.player.id.to_string(), text));
        if self.call::<Option<bool>>("pair", (code.to_string(), first, second)).await?.is_none() {
            return Ok(());
        }
        let pair_of_stand_ins =
            both.map(|(one, _)| StandIn::new(self, one.node, one.visit, code, one.who.clone()));
        let room =
            rooms.seat_pair(pair, room, &pair_of_stand_ins.each_ref().map(|one| one.link.clone()));
        // Under the lock, or a guest who has gone could have the room speak before the other is told.
        let mut stand_ins = self.stand_ins.lock();
        for stand_in in pair_of_stand_ins {
            self.post.send(stand_in.node, &Letter::Seated(stand_in.visit, code));
            stand_ins.insert(stand_in);
        }
        self.open(&room);
        Ok(())
    }
}
