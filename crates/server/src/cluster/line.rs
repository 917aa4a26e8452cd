//! Letters between two nodes, in order and once each, over a channel that may lose any message.
//!
//! Letters are numbered, and go out in envelopes: a head, then a letter a line. Each head
//! acknowledges what has come the other way, and what stays unacknowledged is sent again.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use tilerace_core::Millis;

use super::letters::{NodeId, encode};

const RESEND_AFTER_MS: Millis = 400;
/// How long an acknowledgement waits for a letter to travel with.
const ACKNOWLEDGE_WITHIN_MS: Millis = 50;
const LETTERS_PER_ENVELOPE: usize = 500;
const MAX_IN_FLIGHT: usize = 10_000;
/// Past this the line breaks: its letters are dropped, and both ends start afresh.
const MAX_BYTES: usize = 32 << 20;

#[derive(Serialize, Deserialize)]
pub(super) struct Head {
    pub(super) from: NodeId,
    /// The number of the envelope's first letter.
    first: u64,
    /// The number of the first letter that the sender still holds.
    oldest: u64,
    /// The number of the next letter that the sender expects.
    expected: u64,
}

#[derive(Default)]
pub(super) struct Line {
    unacknowledged: VecDeque<String>,
    bytes: usize,
    oldest: u64,
    /// How many of the unacknowledged have been sent.
    in_flight: usize,
    resend_at: Option<Millis>,
    expected: u64,
    acknowledge_at: Option<Millis>,
}

/// What to make of an envelope.
pub(super) struct Opened {
    /// How many of its letters to pass over, as repeats or as coming after a gap.
    pub(super) skip: usize,
    /// Whether the sender has dropped letters that never came.
    pub(super) broke: bool,
}

impl Line {
    /// Returns whether this broke the line.
    pub(super) fn push(&mut self, letter: String) -> bool {
        let broke = self.bytes + letter.len() > MAX_BYTES;
        if broke {
            self.forget(self.unacknowledged.len());
        }
        self.bytes += letter.len();
        self.unacknowledged.push_back(letter);
        broke
    }

    fn forget(&mut self, count: usize) {
        self.bytes -= self.unacknowledged.drain(..count).map(|letter| letter.len()).sum::<usize>();
        self.oldest += count as u64;
        self.in_flight = self.in_flight.saturating_sub(count);
    }

    pub(super) fn next_envelope(&mut self, now: Millis, from: NodeId) -> Option<String> {
        if self.resend_at.take_if(|due| *due <= now).is_some() {
            self.in_flight = 0;
        }
        let end =
            self.unacknowledged.len().min(self.in_flight + LETTERS_PER_ENVELOPE).min(MAX_IN_FLIGHT);
        if end == self.in_flight && self.acknowledge_at.is_none_or(|due| due > now) {
            return None;
        }
        let first = self.oldest + self.in_flight as u64;
        let mut envelope =
            encode(&Head { from, first, oldest: self.oldest, expected: self.expected });
        for letter in self.unacknowledged.range(self.in_flight..end) {
            envelope.extend(["\n", letter]);
            self.resend_at.get_or_insert(now + RESEND_AFTER_MS);
        }
        (self.in_flight, self.acknowledge_at) = (end, None);
        Some(envelope)
    }

    pub(super) fn open(&mut self, now: Millis, head: &Head, letters: usize) -> Opened {
        let acknowledged = head.expected.saturating_sub(self.oldest) as usize;
        if acknowledged > 0 {
            self.forget(acknowledged.min(self.unacknowledged.len()));
            self.resend_at = (self.in_flight > 0).then_some(now + RESEND_AFTER_MS);
        }
        if letters > 0 {
            self.acknowledge_at.get_or_insert(now + ACKNOWLEDGE_WITHIN_MS);
        }
        let broke = head.oldest > self.expected;
        self.expected = self.expected.max(head.oldest);
        let skip = self
            .expected
            .checked_sub(head.first)
            .map_or(letters, |seen| letters.min(seen as usize));
        self.expected += (letters - skip) as u64;
        Opened { skip, broke }
    }

    /// When [`Line::next_envelope`] next has something.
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

    /// Gives the letters that count, and whether the line broke.
    fn receive(line: &mut Line, now: Millis, envelope: &str) -> (Vec<String>, bool) {
        let mut lines = envelope.lines();
        let head = serde_json::from_str(lines.next().unwrap()).unwrap();
        let opened = line.open(now, &head, lines.clone().count());
        (lines.skip(opened.skip).map(Into::into).collect(), opened.broke)
    }

    #[test]
    fn letters_arrive_in_order_and_once_though_envelopes_are_lost_doubled_and_shuffled() {
        for seed in 0..20 {
            let mut rng = StdRng::seed_from_u64(seed);
            let mut ends: [Line; 2] = Default::default();
            let [mut sent, mut received]: [[Vec<String>; 2]; 2] = Default::default();
            let mut travelling = Vec::new();
            for now in (0..100_000).step_by(20) {
                let from = rng.random_range(0..2);
                for _ in (0..rng.random_range(0..3)).filter(|_| now < 20_000) {
                    let letter = sent[from].len().to_string();
                    assert!(!ends[from].push(letter.clone()));
                    sent[from].push(letter);
                }
                while let Some(envelope) = ends[from].next_envelope(now, 0) {
                    travelling.extend(vec![(from, envelope); rng.random_range(0..3)]);
                }
                while !travelling.is_empty() && rng.random_bool(0.7) {
                    let (from, envelope) =
                        travelling.swap_remove(rng.random_range(0..travelling.len()));
                    let (letters, broke) = receive(&mut ends[1 - from], now, &envelope);
                    assert!(!broke, "seed {seed}");
                    received[from].extend(letters);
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
    fn a_line_that_overflows_breaks_at_both_ends_and_goes_on() {
        let [mut sender, mut receiver]: [Line; 2] = Default::default();
        assert!(!sender.push("x".repeat(MAX_BYTES)));
        assert!(sender.push("next".into()));
        let envelope = sender.next_envelope(0, 0).unwrap();
        assert_eq!(receive(&mut receiver, 0, &envelope), (vec!["next".into()], true));
    }
}
