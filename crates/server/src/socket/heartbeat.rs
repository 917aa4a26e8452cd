//! Ping frames, which find dead sockets and measure the round trip for the latency credit.

use tilerace_core::Millis;
use tokio::time::Instant;

#[derive(Default)]
pub(super) struct Heartbeat {
    /// The payload and the time of the ping that is still unanswered.
    awaited: Option<([u8; 4], Instant)>,
    /// Counts superseded pings too, whose pongs are honest though they measure nothing.
    unanswered: u32,
    heard_since_ping: bool,
    smallest_round_trip_ms: Option<Millis>,
}

impl Heartbeat {
    /// The payload for the next ping.
    pub(super) fn ping(&mut self) -> [u8; 4] {
        let payload: [u8; 4] = rand::random();
        self.awaited = Some((payload, Instant::now()));
        self.unanswered = self.unanswered.saturating_add(1);
        self.heard_since_ping = false;
        payload
    }

    /// Returns whether a pong was due.
    pub(super) fn pong(&mut self, payload: &[u8]) -> bool {
        let Some(unanswered) = self.unanswered.checked_sub(1) else { return false };
        self.unanswered = unanswered;
        let Some((_, sent)) = self.awaited.take_if(|(awaited, _)| awaited == payload) else {
            return true;
        };
        let measured = sent.elapsed().as_millis() as Millis;
        self.smallest_round_trip_ms =
            Some(self.smallest_round_trip_ms.map_or(measured, |ms| ms.min(measured)));
        true
    }

    /// Whether a pong is on its way. If the reading of it was put off, it measures nothing.
    pub(super) fn is_awaiting_pong(&self) -> bool {
        self.awaited.is_some()
    }

    pub(super) fn heard(&mut self) {
        self.heard_since_ping = true;
    }

    pub(super) fn is_silent(&self) -> bool {
        !self.heard_since_ping
    }

    pub(super) fn round_trip_ms(&self) -> Millis {
        self.smallest_round_trip_ms.unwrap_or(0)
    }
}
