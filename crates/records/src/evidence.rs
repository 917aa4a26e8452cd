//! The figures that help a person to judge a solve.

use schemars::JsonSchema;
use serde::Serialize;
use tilerace_core::Millis;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Timing {
    /// From the deal being shown to the first move, inspection included.
    pub first_move_ms: Millis,
    pub gaps: Gaps,
}

/// The times between moves. All are 0 for a solve of one move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Gaps {
    pub median_ms: Millis,
    /// The 10th percentile.
    pub low_ms: Millis,
    /// The 90th percentile.
    pub high_ms: Millis,
    pub longest_ms: Millis,
}

impl Timing {
    /// `at` has the time of each move since go, which is when the inspection ends.
    pub fn of(at: &[Millis], inspection_ms: Millis) -> Self {
        let mut gaps: Vec<Millis> =
            at.windows(2).map(|two| two[1].saturating_sub(two[0])).collect();
        gaps.sort_unstable();
        // By nearest rank, so that each figure is a gap that occurred.
        let percentile = |percent: usize| {
            let rank = (gaps.len() * percent).div_ceil(100);
            gaps.get(rank.saturating_sub(1)).copied().unwrap_or(0)
        };
        Self {
            first_move_ms: inspection_ms.saturating_add(at.first().copied().unwrap_or(0)),
            gaps: Gaps {
                median_ms: percentile(50),
                low_ms: percentile(10),
                high_ms: percentile(90),
                longest_ms: percentile(100),
            },
        }
    }
}

/// A solve's length beside the best that is known for its board.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Excess {
    /// The moves in the shortest known solution. Null until the solver has seen the board.
    pub shortest: Option<usize>,
    /// Whether `shortest` is proved optimal.
    pub proved: bool,
    /// The solve's moves beyond `shortest`.
    pub excess: Option<usize>,
}

impl Excess {
    /// Short of a proof, a racer may have done better than the solver did with `solver_moves`.
    pub fn of(
        move_count: usize,
        best_racer_moves: usize,
        solver_moves: usize,
        proved: bool,
    ) -> Self {
        let shortest = solver_moves.min(best_racer_moves).min(move_count);
        Self { shortest: Some(shortest), proved, excess: Some(move_count - shortest) }
    }
}
