use std::collections::HashMap;
use std::hash::Hash;

use parking_lot::Mutex;
use tilerace_core::wire::Refusal;
use tilerace_core::{Meter, Rate};

use crate::clock;

/// A limiter that tracks this many parties lets new ones pass rather than grow.
const MAX_TRACKED: usize = 100_000;
const SWEEP_EVERY_MS: u64 = 10_000;

/// One rate, metered apart for each key.
pub(crate) struct Limiter<K> {
    rate: Rate,
    refusal: fn() -> Refusal,
    /// With the time of the next sweep.
    meters: Mutex<(HashMap<K, Meter>, u64)>,
}

impl<K: Hash + Eq> Limiter<K> {
    pub(crate) fn new(rate: Rate, refusal: fn() -> Refusal) -> Self {
        Self { rate, refusal, meters: Mutex::default() }
    }

    pub(crate) fn check(&self, key: &K) -> Result<(), Refusal> {
        let meter = self.meters.lock().0.get(key).copied().unwrap_or_default();
        self.verdict(meter.allows(self.rate, clock::now()))
    }

    pub(crate) fn charge(&self, key: K) -> Result<(), Refusal> {
        let now = clock::now();
        let (meters, next_sweep) = &mut *self.meters.lock();
        if now >= *next_sweep {
            meters.retain(|_, meter| !meter.is_idle(now));
            *next_sweep = now + SWEEP_EVERY_MS;
        }
        let untracked = meters.len() >= MAX_TRACKED && !meters.contains_key(&key);
        self.verdict(untracked || meters.entry(key).or_default().charge(self.rate, now))
    }

    pub(crate) fn refund(&self, key: &K) {
        if let Some(meter) = self.meters.lock().0.get_mut(key) {
            meter.refund(self.rate);
        }
    }

    fn verdict(&self, allowed: bool) -> Result<(), Refusal> {
        if allowed { Ok(()) } else { Err((self.refusal)()) }
    }
}
