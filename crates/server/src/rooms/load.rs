//! Notices when the server has more work than it can do. It then holds moves back, so that more
//! of them share each write, and starts no race until it has recovered.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use tilerace_core::Millis;
use tokio::time::{Instant, sleep};

const PROBE_EVERY: Duration = Duration::from_millis(100);
const JUDGE_EVERY: Duration = Duration::from_secs(1);
/// With this many, one stall cannot be the median.
const FEWEST_PROBES: usize = 3;
const FIRST_HOLD_MS: Millis = 125;
const LONGEST_HOLD_MS: Millis = 500;
/// The hold eases slowly, since it may be the only reason why the lag has gone.
const EASE_MS: Millis = 25;

#[derive(Default)]
pub(crate) struct LoadMonitor {
    hold_ms: AtomicU64,
}

impl LoadMonitor {
    pub(crate) fn watch(max_lag: Duration) -> Arc<Self> {
        let monitor = Arc::<Self>::default();
        tokio::spawn(monitor.clone().follow(max_lag));
        monitor
    }

    /// How long a move may wait for others. It is 0 unless the server is overloaded.
    pub(crate) fn hold_ms(&self) -> Millis {
        self.hold_ms.load(Ordering::Relaxed)
    }

    async fn follow(self: Arc<Self>, max_lag: Duration) {
        loop {
            let (lag, before) = (median_lag().await, self.hold_ms());
            let after = if lag > max_lag {
                (before * 2).clamp(FIRST_HOLD_MS, LONGEST_HOLD_MS)
            } else {
                before.saturating_sub(EASE_MS)
            };
            self.hold_ms.store(after, Ordering::Relaxed);
            match (before, after) {
                (0, 1..) => tracing::warn!(?lag, "overloaded: merging moves, refusing new races"),
                (1.., 0) => tracing::info!("no longer overloaded"),
                _ => {}
            }
        }
    }
}

/// How long a task that is due waits for its turn.
async fn median_lag() -> Duration {
    let (began, mut lags) = (Instant::now(), Vec::new());
    while lags.len() < FEWEST_PROBES || began.elapsed() < JUDGE_EVERY {
        let asleep = Instant::now();
        sleep(PROBE_EVERY).await;
        lags.push(asleep.elapsed().saturating_sub(PROBE_EVERY));
    }
    lags.sort_unstable();
    lags[lags.len() / 2]
}
