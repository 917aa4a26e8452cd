//! The counts of the last days. On a large server they take seconds, so they are made in the
//! background, and a request gets the last ones.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tilerace_core::Millis;
use tokio::time::timeout;

use crate::clock;
use crate::store::{DayOfUse, Store};

/// A small server has counted by then.
const LONGEST_WAIT: Duration = Duration::from_millis(25);

#[derive(Default)]
pub(super) struct RecentUse(Arc<Mutex<Counts>>);

#[derive(Default)]
struct Counts {
    days: Vec<DayOfUse>,
    has_failed: bool,
    stale_at: Millis,
    is_counting: bool,
}

impl RecentUse {
    /// Empty until the first count has ended. Also gives whether the latest count failed.
    pub(super) async fn days(&self, store: &Arc<Store>) -> (Vec<DayOfUse>, bool) {
        let begins_count = {
            let mut kept = self.0.lock();
            kept.stale_at <= clock::now() && !std::mem::replace(&mut kept.is_counting, true)
        };
        if begins_count {
            let _ = timeout(LONGEST_WAIT, tokio::spawn(count(store.clone(), self.0.clone()))).await;
        }
        let kept = self.0.lock();
        (kept.days.clone(), kept.has_failed)
    }
}

async fn count(store: Arc<Store>, counts: Arc<Mutex<Counts>>) {
    let counted = store.recent_use().await;
    let mut kept = counts.lock();
    kept.is_counting = false;
    kept.has_failed = counted.is_err();
    let Ok(days) = counted else { return };
    // Counting reads each of today's races, so the answer is kept for a millisecond for each.
    kept.stale_at = clock::now() + days.last().map_or(0, |today| today.races) as Millis;
    kept.days = days;
}
