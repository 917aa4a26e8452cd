//! Solves that no person could have made. Such a solve keeps its place, but is *held*: it enters
//! no leaderboard, and wins no rating.

use super::Run;
use crate::wire::HoldReason;
use crate::{Millis, Size};

/// The fastest recorded people keep up about 52 moves a second over a solve.
const FASTEST_TPS: u64 = 70;
/// One slide makes several moves in an instant, which would count against a short solve.
const FREE_MOVES: u64 = 10;
/// On a smaller board two people may well find the same moves.
const SMALLEST_UNIQUE_CELLS: usize = 16;

/// Judges a solve that has just arrived, so every other solve among `runs` came earlier.
pub(super) fn is_held(runs: &[Run], run: &Run, time_ms: Millis, uniform: bool) -> bool {
    let is_original =
        |other: &Run| other.seat != run.seat && other.time_ms.is_some() && other.moves == run.moves;
    is_too_fast(run.moves.len(), time_ms)
        || uniform && same_moves_are_suspect(run.board.size()) && runs.iter().any(is_original)
}

/// Whether a solve of a uniform deal is held for having the same moves as an earlier one.
pub fn same_moves_are_suspect(size: Size) -> bool {
    size.cells() >= SMALLEST_UNIQUE_CELLS
}

fn is_too_fast(move_count: usize, time_ms: Millis) -> bool {
    time_ms * FASTEST_TPS < (move_count as u64).saturating_sub(FREE_MOVES) * 1000
}

impl HoldReason {
    /// The reason for a solve that is known to be held. Speed is named if both rules apply.
    #[doc(hidden)]
    pub fn of_held_solve(move_count: usize, time_ms: Millis) -> Self {
        if is_too_fast(move_count, time_ms) { Self::TooFast } else { Self::SameMoves }
    }
}
