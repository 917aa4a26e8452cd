//! What a room must be told about time, besides the moment: its durations, stalls, and the date.

use std::ops::Range;

use super::seating::Presence;
use super::{Room, Stage};
use crate::Millis;
use crate::race::put_off;

/// The durations that the operator chooses.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Timing {
    pub countdown_ms: Millis,
    /// How long a lost racer keeps the seat.
    pub grace_ms: Millis,
    /// How long a race that a restart interrupted waits for someone to come back.
    pub resume_ms: Millis,
}

impl Default for Timing {
    fn default() -> Self {
        Self { countdown_ms: 3000, grace_ms: 30_000, resume_ms: 600_000 }
    }
}

impl Room {
    /// Tells the room that its racers' messages could not reach it for a while. That interrupts
    /// its race, and nobody's grace or finish window runs meanwhile.
    ///
    /// Call this before anything else tells the room a time past the stall. A stall that is not
    /// over yet may be told again and again, each time with a later end.
    #[doc(hidden)]
    pub fn stalled(&mut self, stall: Range<Millis>) {
        self.advance(stall.start);
        let lost_ms = stall.end.saturating_sub(stall.start.max(self.stalled_until));
        self.stalled_until = self.stalled_until.max(stall.end);
        // A race that is asleep starts all of this afresh when it wakes.
        if self.is_asleep() {
            return;
        }
        for seat in self.seats.values_mut() {
            if let Presence::LostAt(lost_at) = &mut seat.presence {
                *lost_at = put_off(*lost_at, lost_ms, stall.end);
            }
        }
        if let Stage::Racing(race) = &mut self.stage {
            self.changed |= race.ride_out(&stall, lost_ms);
        }
        self.now = self.now.max(stall.end);
        self.settle();
    }

    /// Says how far the date is ahead of the clock that the room is told, which never jumps. It is
    /// 0 unless set. Saves hold dates, so that they mean the same to another process.
    #[doc(hidden)]
    pub fn set_date_offset(&mut self, offset_ms: i64) {
        self.date_offset_ms = offset_ms;
    }

    pub(super) fn date_of(&self, moment: Millis) -> Millis {
        moment.saturating_add_signed(self.date_offset_ms)
    }

    pub(super) fn moment_of(&self, date: Millis) -> Millis {
        date.saturating_sub_signed(self.date_offset_ms)
    }
}
