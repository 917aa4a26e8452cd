//! The time that the rules are told: it starts at the wall clock's reading and never jumps.

use std::sync::LazyLock;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use tilerace_core::Millis;
use tokio::time::Instant;

static START: LazyLock<(Instant, Millis)> = LazyLock::new(|| (Instant::now(), wall()));

/// The system's clock, which may jump, but which other processes read too.
pub(crate) fn wall() -> Millis {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as Millis
}

/// Milliseconds since 1970.
pub(crate) fn now() -> Millis {
    START.1 + START.0.elapsed().as_millis() as Millis
}

/// Waits for a moment on this clock, or for ever if there is none.
pub(crate) async fn until(moment: Option<Millis>) {
    let Some(moment) = moment else { return std::future::pending().await };
    tokio::time::sleep_until(START.0 + Duration::from_millis(moment.saturating_sub(START.1))).await;
}
