//! Two clocks. Durations run on [`now`], which never jumps. Whatever is stored, shown as a date or
//! read by another process comes from [`date`].

use std::sync::LazyLock;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use tilerace_core::Millis;

/// Two readings of the offset differ by rounding, and by a thread's wait between the two clocks.
const OFFSET_NOISE_MS: u64 = 50;

static START: LazyLock<(Duration, Millis)> = LazyLock::new(|| (steady(), date()));
static DATE_OFFSET_MS: AtomicI64 = AtomicI64::new(0);

/// Milliseconds since 1970 by the system's clock, which may be set forward or back.
pub(crate) fn date() -> Millis {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as Millis
}

/// Milliseconds on this process's own clock, which began at the date of its start.
pub(crate) fn now() -> Millis {
    let (began, date) = *START;
    date + (steady() - began).as_millis() as Millis
}

/// Unlike `Instant` this counts the time that the machine sleeps, as the racers' clocks do.
#[cfg(target_os = "linux")]
fn steady() -> Duration {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::Boottime);
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

#[cfg(not(target_os = "linux"))]
fn steady() -> Duration {
    static FIRST: LazyLock<std::time::Instant> = LazyLock::new(std::time::Instant::now);
    FIRST.elapsed()
}

/// How far [`date`] was ahead of [`now`] at the last [`measure_date_offset`].
pub(crate) fn date_offset_ms() -> i64 {
    DATE_OFFSET_MS.load(Ordering::Relaxed)
}

pub(crate) fn measure_date_offset() {
    let offset_ms = date() as i64 - now() as i64;
    if offset_ms.abs_diff(date_offset_ms()) > OFFSET_NOISE_MS {
        DATE_OFFSET_MS.store(offset_ms, Ordering::Relaxed);
    }
}

/// Waits for a moment of [`now`], or for ever if there is none.
pub(crate) async fn until(moment: Option<Millis>) {
    let Some(moment) = moment else { return std::future::pending().await };
    let (began, date) = *START;
    let due = began + Duration::from_millis(moment.saturating_sub(date));
    let wait = due.saturating_sub(steady());
    if wait.is_zero() { tokio::task::yield_now().await } else { tokio::time::sleep(wait).await }
}
