//! A reliable channel between two nodes: messages arrive in order and once each, although pub/sub
//! may lose anything.
//!
//! Messages carry sequence numbers, and go out in batches: a head, then one message a line. Each
//! head acknowledges what has come the other way, and what stays unacknowledged is sent again.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use tilerace_core::Millis;

use super::{NodeId, encode};

const RESEND_AFTER_MS: Millis = 400;
/// How long an acknowledgement waits for a message to travel with.
const ACKNOWLEDGE_WITHIN_MS: Millis = 50;
const MESSAGES_PER_BATCH: usize = 500;
const MAX_IN_FLIGHT: usize = 10_000;
/// Past this the channel breaks: its messages are dropped, and both ends start afresh.
const MAX_BYTES: usize = 32 << 20;

#[derive(Serialize, Deserialize)]
pub(super) struct Head {
    pub(super) from: NodeId,
    /// The number of the batch's first message.
    first: u64,
    /// The number of the first message that the sender still holds.
    oldest: u64,
    /// The number of the next message that the sender expects.
    expected: u64,
}

#[derive(Default)]
pub(super) struct Channel {
    unacknowledged: VecDeque<String>,
    bytes: usize,
    oldest: u64,
    /// How many of the unacknowledged have been sent.
    in_flight: usize,
    resend_at: Option<Millis>,
    expected: u64,
    acknowledge_at: Option<Millis>,
}

/// What to make of a batch.
pub(super) struct Opened {
    /// How many of its messages to pass over, as repeats or as coming after a gap.
    pub(super) skip: usize,
    /// Whether the sender has dropped messages that never came.
    pub(super) broke: bool,
}

impl Channel {
    /// Returns whether this broke the channel.
    pub(super) fn push(&mut self, message: String) -> bool {
        let broke = self.bytes + message.len() > MAX_BYTES;
        if broke {
            self.forget(self.unacknowledged.len());
        }
        self.bytes += message.len();
        self.unacknowledged.push_back(message);
        broke
    }

    fn forget(&mut self, count: usize) {
        self.bytes -=
            self.unacknowledged.drain(..count).map(|message| message.len()).sum::<usize>();
        self.oldest += count as u64;
        self.in_flight = self.in_flight.saturating_sub(count);
    }

    pub(super) fn next_batch(&mut self, now: Millis, from: NodeId) -> Option<String> {
        if self.resend_at.take_if(|due| *due <= now).is_some() {
            self.in_flight = 0;
        }
        let end =
            self.unacknowledged.len().min(self.in_flight + MESSAGES_PER_BATCH).min(MAX_IN_FLIGHT);
        if end == self.in_flight && self.acknowledge_at.is_none_or(|due| due > now) {
            return None;
        }
        let first = self.oldest + self.in_flight as u64;
        let mut batch = encode(&Head { from, first, oldest: self.oldest, expected: self.expected });
        for message in self.unacknowledged.range(self.in_flight..end) {
            batch.extend(["\n", message]);
            self.resend_at.get_or_insert(now + RESEND_AFTER_MS);
        }
        (self.in_flight, self.acknowledge_at) = (end, None);
        Some(batch)
    }

    pub(super) fn open(&mut self, now: Millis, head: &Head, messages: usize) -> Opened {
        let acknowledged = head.expected.saturating_sub(self.oldest) as usize;
        if acknowledged > 0 {
            self.forget(acknowledged.min(self.unacknowledged.len()));
            self.resend_at = (self.in_flight > 0).then_some(now + RESEND_AFTER_MS);
        }
        if messages > 0 {
            self.acknowledge_at.get_or_insert(now + ACKNOWLEDGE_WITHIN_MS);
        }
        let broke = head.oldest > self.expected;
        self.expected = self.expected.max(head.oldest);
        let skip = self
            .expected
            .checked_sub(head.first)
            .map_or(messages, |seen| messages.min(seen as usize));
        self.expected += (messages - skip) as u64;
        Opened { skip, broke }
    }

    /// When [`Channel::next_batch`] next has something.
    pub(super) fn deadline(&self) -> Option<Millis> {
        if self.in_flight < self.unacknowledged.len().min(MAX_IN_FLIGHT) {
            return Some(0);
        }
        self.resend_at.into_iter().chain(self.acknowledge_at).min()
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Gives the messages that count, and whether the channel broke.
    fn receive(channel: &mut Channel, now: Millis, batch: &str) -> (Vec<String>, bool) {
        let mut lines = batch.lines();
        let head = serde_json::from_str(lines.next().unwrap()).unwrap();
        let opened = channel.open(now, &head, lines.clone().count());
        (lines.skip(opened.skip).map(Into::into).collect(), opened.broke)
    }

    #[test]
    fn messages_arrive_in_order_and_once_though_batches_are_lost_doubled_and_shuffled() {
        for seed in 0..20 {
            let mut rng = StdRng::seed_from_u64(seed);
            let mut ends: [Channel; 2] = Default::default();
            let [mut sent, mut received]: [[Vec<String>; 2]; 2] = Default::default();
            let mut travelling = Vec::new();
            for now in (0..100_000).step_by(20) {
                let from = rng.random_range(0..2);
                for _ in (0..rng.random_range(0..3)).filter(|_| now < 20_000) {
                    let message = sent[from].len().to_string();
                    assert!(!ends[from].push(message.clone()));
                    sent[from].push(message);
                }
                while let Some(batch) = ends[from].next_batch(now, 0) {
                    travelling.extend(vec![(from, batch); rng.random_range(0..3)]);
                }
                while !travelling.is_empty() && rng.random_bool(0.7) {
                    let (from, batch) =
                        travelling.swap_remove(rng.random_range(0..travelling.len()));
                    let (messages, broke) = receive(&mut ends[1 - from], now, &batch);
                    assert!(!broke, "seed {seed}");
                    received[from].extend(messages);
                }
            }
            assert_eq!(received, sent, "seed {seed}");
            assert!(
                ends.iter().all(|end| end.bytes == 0 && end.deadline().is_none()),
                "seed {seed}"
            );
        }
    }

    #[test]
    fn a_channel_that_overflows_breaks_at_both_ends_and_goes_on() {
        let [mut sender, mut receiver]: [Channel; 2] = Default::default();
        assert!(!sender.push("x".repeat(MAX_BYTES)));
        assert!(sender.push("next".into()));
        let batch = sender.next_batch(0, 0).unwrap();
        assert_eq!(receive(&mut receiver, 0, &batch), (vec!["next".into()], true));
    }
}
