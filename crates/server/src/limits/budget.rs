//! How many messages a socket may send.

use tilerace_core::wire::{ErrorCode, Refusal};
use tilerace_core::{Meter, Millis, RaceId, Rate, refusal};

use super::too_many_wrong_codes;

const PER_SECOND: u64 = 20;
const BURST: u64 = 100;
const MESSAGES: Rate = Rate::new(1000 / PER_SECOND, BURST);
const WRONG_CODES: Rate = Rate::new(3000, 10);

#[derive(Default)]
pub(crate) struct Budget {
    messages: Meter,
    wrong_codes: Meter,
    /// The count of `move`s in the two latest races, the latest first.
    moves: [(Option<RaceId>, u64); 2],
}

impl Budget {
    pub(crate) fn charge(&mut self, now: Millis) -> Result<(), Refusal> {
        if !self.messages.charge(MESSAGES, now) {
            return Err(refusal!(
                Flooding,
                "messages",
                "A socket may send {count} messages a second, in bursts of {burst}.",
                count = PER_SECOND,
                burst = BURST
            ));
        }
        Ok(())
    }

    /// Runs a request that names a room, unless too many before it named none.
    pub(crate) async fn guess(
        &mut self,
        now: Millis,
        request: impl Future<Output = Result<(), Refusal>>,
    ) -> Result<(), Refusal> {
        if !self.wrong_codes.allows(WRONG_CODES, now) {
            return Err(too_many_wrong_codes());
        }
        request.await.inspect_err(|refusal| {
            if refusal.code == ErrorCode::NoSuchRoom {
                self.wrong_codes.charge(WRONG_CODES, now);
            }
        })
    }

    /// A racer's `move`s are free up to the room's allowance for their round.
    pub(crate) fn charge_move(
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
