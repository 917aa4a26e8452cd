use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// How long searches may go on. A clone on another thread can cancel them.
#[derive(Debug, Clone)]
pub struct Budget {
    started: Instant,
    limit: Duration,
    cancelled: Arc<AtomicBool>,
}

impl Budget {
    /// Counts from now.
    pub fn new(limit: Duration) -> Self {
        Self { started: Instant::now(), limit, cancelled: Arc::default() }
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed) || self.started.elapsed() >= self.limit
    }
}
