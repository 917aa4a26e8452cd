//! Stands in for the database: a write is durable a little later, or much later, or never.

use std::collections::{BTreeMap, HashMap};

use tilerace_core::room::{EndedRace, Receipt, STORE_PATIENCE_MS, Save, Verdict};
use tilerace_core::{Millis, RoomCode};

use crate::audit::Audit;
use crate::network::{Happening, Input, Network};

const RECEIPT_MS: Millis = 3;

#[derive(Default)]
pub(crate) struct Store {
    /// Each open room's durable state.
    pub(crate) rooms: BTreeMap<RoomCode, String>,
    pub(crate) stalled_until: Millis,
    queued: HashMap<RoomCode, Write>,
    /// When the receipt for each room's last overdue write reaches it.
    late_receipts: HashMap<RoomCode, Millis>,
}

/// A room's saves since its last commit, merged into one.
#[derive(Default)]
struct Write {
    since: Millis,
    /// None once the room has closed.
    state: Option<String>,
    ticket: u64,
    asks_pair_limit: bool,
    /// Each with its round.
    races: Vec<(u64, EndedRace)>,
}

impl Store {
    pub(crate) fn save(&mut self, net: &mut Network, code: RoomCode, round: u64, save: Save) {
        let write = self.write_for(net, code);
        (write.state, write.ticket) = (Some(save.state), save.ticket);
        write.asks_pair_limit |= save.pair.is_some();
        write.races.extend(save.race.map(|race| (round, race)));
    }

    pub(crate) fn forget(&mut self, net: &mut Network, code: RoomCode) {
        self.write_for(net, code).state = None;
    }

    fn write_for(&mut self, net: &mut Network, code: RoomCode) -> &mut Write {
        self.queued.entry(code).or_insert_with(|| {
            net.after(1..300, Happening::AtServer(Input::Commit(code)));
            Write { since: net.now, ..Write::default() }
        })
    }

    /// Whether a room has waited so long for the store that it may go on without. Its wait ends
    /// with the receipt, and not with the commit.
    pub(crate) fn has_failed(&self, now: Millis, code: RoomCode) -> bool {
        self.queued.get(&code).is_some_and(|write| write.since + STORE_PATIENCE_MS <= now)
            || self.late_receipts.get(&code).is_some_and(|&arrival| now <= arrival)
    }

    pub(crate) fn commit(&mut self, net: &mut Network, audit: &mut Audit, code: RoomCode) {
        if net.now < self.stalled_until {
            return net.at(self.stalled_until, Happening::AtServer(Input::Commit(code)));
        }
        if self.has_failed(net.now, code) {
            self.late_receipts.insert(code, net.now + RECEIPT_MS);
        }
        let write = self.queued.remove(&code).expect("each commit has its write");
        match write.state {
            Some(state) => self.rooms.insert(code, state),
            None => self.rooms.remove(&code),
        };
        let pair_limit_reached = write.asks_pair_limit && net.one_in(10);
        let mut receipt = Receipt::new(write.ticket);
        receipt.pair_limit_reached = pair_limit_reached;
        for (round, race) in write.races {
            let first = audit.stored((code, round), race);
            let verdict = Verdict::new(first.id, first.unrated, Vec::new());
            receipt.verdict = Some(verdict);
        }
        net.at(net.now + RECEIPT_MS, Happening::AtServer(Input::Receipt(code, receipt)));
    }

    pub(crate) fn lose_queued_writes(&mut self) {
        self.queued.clear();
    }
}
