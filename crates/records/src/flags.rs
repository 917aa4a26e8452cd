//! When a player is brought to the operator's notice. [`crate::review`] judges the single solve.

use tilerace_core::Size;
use tilerace_core::rating::{OPTIMAL_SOLVES_TO_FLAG, RECENT_RATED_SOLVES};
use tilerace_core::wire::Standing;

/// Bounds the work of a review. A run that is padded beyond this is too slow to win.
const MAX_REVIEWED_MOVES: usize = 1000;

/// This many wins in a day over new guests who quit flag the winner.
pub const FORFEIT_WINS_TO_FLAG: i64 = 10;

/// Whether a run in a rated race is reviewed. A 3x3 is not, since people do solve it optimally.
pub fn needs_review(size: Size, run: &Standing) -> bool {
    matches!((size.width(), size.height()), (4, 4) | (5, 5))
        && run.time_ms.is_some()
        && run.move_count <= MAX_REVIEWED_MOVES
}

/// Takes whether each of a player's rated solves of one size was suspect, newest first.
pub fn solves_like_a_program(suspect: impl IntoIterator<Item = bool>) -> bool {
    let recent = suspect.into_iter().take(RECENT_RATED_SOLVES as usize);
    recent.filter(|&suspect| suspect).count() as i64 >= OPTIMAL_SOLVES_TO_FLAG
}
