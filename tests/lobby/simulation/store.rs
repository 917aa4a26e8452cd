//! Stands in for the database under the real journal. A commit takes a while, or a long while.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::ops::Bound;
use std::time::Duration;

use async_trait::async_trait;
use rand::RngExt;
use tilerace_core::room::{Receipt, STORE_PATIENCE_MS, Verdict};
use tilerace_core::wire::Refusal;
use tilerace_core::{Millis, PhotoId, RoomCode};
use tokio::time::sleep;

use super::world::{Outside, Shared};
use crate::store::{Batch, Care, Fence, Saved, Storage, Stored, Table};

/// A crash in this time leaves a commit that the server never heard of.
const RECEIPT_MS: Millis = 3;

#[derive(Default)]
pub(crate) struct Store {
    /// Each open room's durable state, by its code.
    pub(crate) rooms: BTreeMap<String, String>,
    pub(crate) stalled_until: Millis,
    /// The tickets for which each room waits, and since when.
    waits: HashMap<RoomCode, VecDeque<(u64, Millis)>>,
    /// When each room last got a receipt that was overdue.
    late_receipts: HashMap<RoomCode, Millis>,
}

impl Store {
    pub(crate) fn note_wait(&mut self, now: Millis, code: RoomCode, ticket: u64) {
        self.waits.entry(code).or_default().push_back((ticket, now));
    }

    pub(crate) fn forget_waits(&mut self) {
        self.waits.clear();
    }

    /// Whether a room has waited so long for the store that it may go on without.
    pub(crate) fn has_failed(&self, now: Millis, code: RoomCode) -> bool {
        let oldest = self.waits.get(&code).and_then(VecDeque::front);
        oldest.is_some_and(|(_, since)| since + STORE_PATIENCE_MS <= now)
            || self.late_receipts.get(&code) == Some(&now)
    }
}

impl Shared {
    fn write(&self, batch: &Batch) -> Vec<Option<Saved>> {
        let Outside { net, store, audit } = &mut *self.now();
        let receipts = batch.rooms.iter().map(|write| {
            match &write.state {
                Some(state) => store.rooms.insert(write.code.to_string(), state.clone()),
                None => store.rooms.remove(&write.code.to_string()),
            };
            let mut receipt = Receipt::new(write.ticket);
            receipt.pair_limit_reached = write.pair.is_some() && net.one_in(10);
            for race in &write.races {
                let first = audit.stored(race.clone());
                receipt.verdict = Some(Verdict::new(first.id, first.unrated, Vec::new()));
            }
            Some(Saved { receipt, ratings: Vec::new(), bests: Vec::new(), news: Vec::new() })
        });
        receipts.collect()
    }
}

#[async_trait]
impl Storage for Shared {
    async fn commit(&self, batch: &Batch, _: Care) -> sqlx::Result<Vec<Option<Saved>>> {
        let mut wait_ms = self.now().net.rng.random_range(1..300);
        while wait_ms > 0 {
            sleep(Duration::from_millis(wait_ms)).await;
            let out = self.now();
            wait_ms = out.store.stalled_until.saturating_sub(out.net.now);
        }
        let receipts = self.write(batch);
        sleep(Duration::from_millis(RECEIPT_MS)).await;
        let Outside { net, store, .. } = &mut *self.now();
        for write in &batch.rooms {
            if store.has_failed(net.now, write.code) {
                store.late_receipts.insert(write.code, net.now);
            }
            store.waits.entry(write.code).or_default().retain(|&(ticket, _)| ticket > write.ticket);
        }
        Ok(receipts)
    }

    async fn take_over(&self, _: &Table, ids: &[String]) -> Result<Vec<Stored>, Refusal> {
        let (out, fence) = (self.now(), Fence { epoch: 1, is_stored: true });
        let states = ids.iter().filter_map(|id| out.store.rooms.get(id).cloned());
        Ok(states.map(|state| Stored { state, fence }).collect())
    }

    async fn ids_after(&self, _: &Table, last: &str, _: usize) -> Option<Vec<String>> {
        // All at once, so that every room is restored at the moment that the audit expects.
        let later = (Bound::Excluded(last), Bound::Unbounded);
        Some(self.now().store.rooms.range::<str, _>(later).map(|(id, _)| id.clone()).collect())
    }

    async fn photo(&self, _: PhotoId) -> Result<Option<(RoomCode, Vec<u8>)>, Refusal> {
        Ok(None)
    }
}
