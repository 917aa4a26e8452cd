//! Notices when racers' messages could not reach their rooms through a fault of ours: the process
//! was paused or starved, or the way to another node was blocked.
//!
//! Something that should happen often *beats* a [`Pulse`], and a long gap between beats is a stall.
//! Rooms ask before they act, so none acts on the time that was lost, whichever task wakes first.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use tilerace_core::Millis;

use crate::clock;

const BEATS_PER_LIMIT: u32 = 5;
const BEAT_AT_LEAST_EVERY: Duration = Duration::from_millis(200);

pub(crate) struct Pulse {
    /// The longest gap between beats that is no stall.
    longest_gap_ms: Millis,
    last_beat: AtomicU64,
    last_stall_start: AtomicU64,
    last_stall_end: AtomicU64,
}

/// One reader's place in a pulse's stalls.
pub(crate) struct StallWatch {
    pulse: Arc<Pulse>,
    seen_until: Millis,
}

/// How often to beat a pulse for stalls of over `max_stall`.
pub(crate) fn beat_interval(max_stall: Duration) -> Duration {
    (max_stall / BEATS_PER_LIMIT).min(BEAT_AT_LEAST_EVERY)
}

impl Pulse {
    pub(crate) fn new(max_stall: Duration, now: Millis) -> Arc<Self> {
        Arc::new(Self {
            longest_gap_ms: (max_stall + beat_interval(max_stall)).as_millis() as Millis,
            last_beat: AtomicU64::new(now),
            last_stall_start: AtomicU64::new(0),
            last_stall_end: AtomicU64::new(0),
        })
    }

    /// The pulse of this process. Its task also keeps the clock's date offset current.
    pub(crate) fn of_this_process(max_stall: Duration) -> Arc<Self> {
        let pulse = Self::new(max_stall, clock::now());
        let beating = pulse.clone();
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(beat_interval(max_stall)).await;
                clock::measure_date_offset();
                if let Some(stall) = beating.beat(clock::now()) {
                    let ms = stall.end - stall.start;
                    tracing::warn!(ms, "the server stalled; the races under way are unrated");
                }
            }
        });
        pulse
    }

    /// Returns the stall that this ends. Only one task may beat a pulse.
    pub(crate) fn beat(&self, now: Millis) -> Option<Range<Millis>> {
        let stall = self.open_stall(now);
        if let Some(stall) = &stall {
            self.last_stall_start.store(stall.start, Ordering::Release);
            self.last_stall_end.store(stall.end, Ordering::Release);
        }
        // Last, so that a reader who sees the beat also sees the stall.
        self.last_beat.store(now, Ordering::Release);
        stall
    }

    fn open_stall(&self, now: Millis) -> Option<Range<Millis>> {
        let last_beat = self.last_beat.load(Ordering::Acquire);
        (now > last_beat + self.longest_gap_ms).then_some(last_beat..now)
    }
}

impl StallWatch {
    /// Stalls that ended before `now` are not its concern.
    pub(crate) fn new(pulse: Arc<Pulse>, now: Millis) -> Self {
        Self { pulse, seen_until: now }
    }

    /// The stall that goes on, or else the latest, unless all of it has been returned before.
    pub(crate) fn take(&mut self, now: Millis) -> Option<Range<Millis>> {
        let stall = self.pulse.open_stall(now).unwrap_or_else(|| {
            let end = self.pulse.last_stall_end.load(Ordering::Acquire);
            self.pulse.last_stall_start.load(Ordering::Acquire)..end.min(now)
        });
        (stall.end > self.seen_until).then(|| {
            self.seen_until = stall.end;
            stall
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stall_is_seen_while_it_lasts_and_once_after_it() {
        let pulse = Pulse::new(Duration::from_secs(1), 0);
        let [mut early, mut late] = [0, 0].map(|now| StallWatch::new(pulse.clone(), now));
        assert_eq!(pulse.beat(1200), None, "a stall of a second just before a beat was due");
        assert_eq!([early.take(2400), early.take(2401)], [None, Some(1200..2401)]);
        assert_eq!(pulse.beat(5000), Some(1200..5000));
        for watch in [&mut early, &mut late] {
            assert_eq!([watch.take(5100), watch.take(5200)], [Some(1200..5000), None]);
        }
        assert_eq!(StallWatch::new(pulse, 5100).take(5200), None);
    }
}
