//! What a node keeps an eye on: the way to each peer, and its own clock.

use std::sync::Arc;
use std::time::Duration;

use tilerace_core::Millis;
use tilerace_core::wire::Refusal;
use tokio::time::sleep;

use super::Member;
use crate::{clock, stalls};

const COMPARE_EVERY: Duration = Duration::from_secs(10);
const MAX_CLOCK_ERROR_MS: Millis = 500;

/// The answers measure each round trip for the latency credit, and show stalls.
pub(super) async fn ping_peers(member: Arc<Member>, max_stall: Duration) {
    loop {
        for peer in member.peers() {
            member.lease.spawn(async move { peer.ping().await });
        }
        sleep(stalls::beat_interval(max_stall)).await;
    }
}

/// A race's clock passes from node to node as a date, so their clocks must agree. Redis's is
/// the one that they can all read.
pub(super) async fn compare_clocks(member: Arc<Member>) -> Result<(), Refusal> {
    let mut was_wrong = false;
    loop {
        let asked_at = clock::date();
        let (seconds, micros): (Millis, Millis) = member.call("time", None::<&str>).await?;
        let theirs = seconds * 1000 + micros / 1000;
        // Redis read its clock at some moment between the question and the answer.
        let ours = theirs.max(asked_at).min(clock::date());
        let is_wrong = ours.abs_diff(theirs) > MAX_CLOCK_ERROR_MS;
        if is_wrong && !was_wrong {
            tracing::warn!(
                ahead_ms = ours as i64 - theirs as i64,
                "this node's clock differs from Redis's; set both by NTP"
            );
        }
        was_wrong = is_wrong;
        sleep(COMPARE_EVERY).await;
    }
}
