//! Rate limits, with the time as an argument.

use crate::Millis;

/// A steady number of actions in the long run, and up to a burst of them at once.
#[derive(Debug, Clone, Copy)]
pub struct Rate {
    every_us: u64,
    burst: u64,
}

/// What one party has used of a [`Rate`].
#[derive(Debug, Clone, Copy, Default)]
pub struct Meter {
    /// When the actions so far will have been paid for at the steady rate.
    paid_at_us: u64,
}

impl Rate {
    pub const fn new(every_ms: Millis, burst: u64) -> Self {
        Self { every_us: every_ms * 1000, burst }
    }

    /// So many in a period, all at once if need be.
    pub fn per(count: u64, period_ms: Millis) -> Self {
        Self { every_us: period_ms * 1000 / count.max(1), burst: count }
    }
}

impl Meter {
    /// Whether one more action is within the rate.
    pub fn allows(self, rate: Rate, now: Millis) -> bool {
        self.paid_at_us.saturating_sub(now * 1000) + rate.every_us <= rate.burst * rate.every_us
    }

    /// Counts an action, or returns false if it is beyond the rate.
    pub fn charge(&mut self, rate: Rate, now: Millis) -> bool {
        let allowed = self.allows(rate, now);
        if allowed {
            self.paid_at_us = self.paid_at_us.max(now * 1000) + rate.every_us;
        }
        allowed
    }

    /// Takes back a charge, for an action that turned out to be harmless.
    pub fn refund(&mut self, rate: Rate) {
        self.paid_at_us = self.paid_at_us.saturating_sub(rate.every_us);
    }

    /// Whether the meter is as good as new, and so need not be kept.
    pub fn is_idle(self, now: Millis) -> bool {
        self.paid_at_us <= now * 1000
    }
}
