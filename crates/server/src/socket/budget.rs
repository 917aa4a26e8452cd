//! How many messages a socket may send.

use tilerace_core::wire::{ErrorCode, Refusal};
use tilerace_core::{Millis, RaceId};

const PER_SECOND: u64 = 20;
const BURST: u64 = 100;
const COST_MS: Millis = 1000 / PER_SECOND;

#[derive(Default)]
pub(super) struct Budget {
    /// When the messages so far will have been paid for at the steady rate.
    paid_at: Millis,
    /// The count of `move`s in the two latest races, the latest first.
    moves: [(Option<RaceId>, u64); 2],
}

impl Budget {
    pub(super) fn charge(&mut self, now: Millis) -> Result<(), Refusal> {
        self.paid_at = self.paid_at.max(now) + COST_MS;
        if self.paid_at > now + BURST * COST_MS {
            return Err(ErrorCode::Flooding.because(format!(
                "A socket may send {PER_SECOND} messages a second, in bursts of {BURST}."
            )));
        }
        Ok(())
    }

    /// A racer's `move`s are free up to the room's allowance for their round.
    pub(super) fn charge_move(
        &mut self,
        now: Millis,
        allowance: Option<(RaceId, u64)>,
    ) -> Result<(), Refusal> {
        let Some((race, allowance)) = allowance else { return self.charge(now) };
        let slot =
            self.moves.iter().position(|&(counted, _)| counted == Some(race)).unwrap_or_else(
                || {
                    self.moves = [(Some(race), 0), self.moves[0]];
                    0
                },
            );
        self.moves[slot].1 += 1;
        if self.moves[slot].1 > allowance { self.charge(now) } else { Ok(()) }
    }
}
