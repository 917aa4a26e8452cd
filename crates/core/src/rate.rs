//! Rate limits, with the time as an argument.

use crate::Millis;

/// One action for each `every_ms` in the long run, and up to `burst` at once.
#[derive(Debug, Clone, Copy)]
pub struct Rate {
    every_ms: Millis,
    burst: u64,
}

/// What one party has used of a [`Rate`].
#[derive(Debug, Clone, Copy, Default)]
pub struct Meter {
    /// When the actions so far will have been paid for at the steady rate.
    paid_at: Millis,
}

impl Rate {
    pub const fn new(every_ms: Millis, burst: u64) -> Self {
        Self { every_ms, burst }
    }
}

impl Meter {
    /// Whether one more action is within the rate.
    pub fn allows(self, rate: Rate, now: Millis) -> bool {
        self.paid_at.max(now) + rate.every_ms <= now + rate.burst * rate.every_ms
    }

    /// Counts an action, or returns false if it is beyond the rate.
    pub fn charge(&mut self, rate: Rate, now: Millis) -> bool {
        let allowed = self.allows(rate, now);
        if allowed {
            self.paid_at = self.paid_at.max(now) + rate.every_ms;
        }
        allowed
    }

    /// Takes back a charge, for an action that turned out to be harmless.
    pub fn refund(&mut self, rate: Rate) {
        self.paid_at = self.paid_at.saturating_sub(rate.every_ms);
    }

    /// Whether the meter is as good as new, and so need not be kept.
    pub fn is_idle(self, now: Millis) -> bool {
        self.paid_at <= now
    }
}
