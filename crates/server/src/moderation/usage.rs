//! The counts of the last days. On a large server they take seconds, so they are made in the
//! background, and a request gets the last ones.

use std::sync::Arc;
use std::time::Duration;

use tilerace_core::Millis;
use tokio::sync::watch;
use tokio::time::timeout;

use crate::clock;
use crate::store::{DayOfUse, Store};

/// A small server has counted by then.
const LONGEST_WAIT: Duration = Duration::from_millis(25);

#[derive(Default)]
pub(super) struct RecentUse(watch::Sender<Counts>);

#[derive(Default)]
struct Counts {
    days: Vec<DayOfUse>,
    stale_at: Millis,
    is_counting: bool,
}

impl RecentUse {
    /// Empty until the first count has ended.
    pub(super) async fn days(&self, store: &Arc<Store>) -> Vec<DayOfUse> {
        let begins_count = self.0.send_if_modified(|kept| {
            kept.stale_at <= clock::now() && !std::mem::replace(&mut kept.is_counting, true)
        });
        if begins_count {
            let _ = timeout(LONGEST_WAIT, tokio::spawn(count(store.clone(), self.0.clone()))).await;
        }
        self.0.borrow().days.clone()
    }
}

async fn count(store: Arc<Store>, counts: watch::Sender<Counts>) {
    let counted = store.recent_use().await;
    counts.send_modify(|kept| {
        kept.is_counting = false;
        let Ok(days) = counted else { return };
        // Counting reads each of today's races, so the answer is kept for a millisecond for each.
        kept.stale_at = clock::now() + days.last().map_or(0, |today| today.races) as Millis;
        kept.days = days;
    });
}
