//! Takes the place of the server's clock in its unit tests. It is the system's, unless the
//! simulation has made it follow a paused runtime.

use std::cell::RefCell;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use tilerace_core::Millis;
use tokio::time::Instant;

struct Simulated {
    began: (Instant, Millis),
    rng: StdRng,
}

thread_local!(static SIMULATED: RefCell<Option<Simulated>> = const { RefCell::new(None) });

/// From now on this thread's alarms also ring a little late, as a busy server's do.
pub(crate) fn simulate(now: Millis, rng: StdRng) {
    SIMULATED.set(Some(Simulated { began: (Instant::now(), now), rng }));
}

pub(crate) fn now() -> Millis {
    SIMULATED.with_borrow(|simulated| match simulated {
        Some(Simulated { began: (at, then), .. }) => then + at.elapsed().as_millis() as Millis,
        None => SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_millis() as Millis,
    })
}

pub(crate) fn date() -> Millis {
    now()
}

pub(crate) fn date_offset_ms() -> i64 {
    0
}

pub(crate) fn measure_date_offset() {}

pub(crate) async fn until(moment: Option<Millis>) {
    let Some(moment) = moment else { return std::future::pending().await };
    let lateness = |own: &mut Simulated| *[0, 0, 1, 40, 400].choose(&mut own.rng).unwrap();
    match moment.saturating_sub(now()) {
        0 => tokio::task::yield_now().await,
        wait_ms => {
            let late_ms = SIMULATED.with_borrow_mut(|own| own.as_mut().map_or(0, lateness));
            tokio::time::sleep(Duration::from_millis(wait_ms + late_ms)).await;
        }
    }
}
