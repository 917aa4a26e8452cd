//! When a player is brought to the operator's notice.

use tilerace_core::Size;
use tilerace_core::rating::{OPTIMAL_SOLVES_TO_FLAG, RECENT_RATED_SOLVES};
use tilerace_core::wire::Standing;

/// The size whose rated solves are checked for being optimal.
pub const REVIEWED_SIZE: &str = "4x4";
const LONGEST_OPTIMAL_4X4: usize = 80;

/// This many wins in a day over new guests who quit flag the winner.
pub const FORFEIT_WINS_TO_FLAG: i64 = 10;

/// Whether a run in a rated race could be an optimal solve, and so is worth the solver's time.
pub fn needs_review(size: Size, run: &Standing) -> bool {
    size.to_string() == REVIEWED_SIZE
        && run.time_ms.is_some()
        && run.move_count <= LONGEST_OPTIMAL_4X4
}

/// Takes whether each of a player's rated solves of that size was optimal, newest first.
pub fn solves_like_a_program(optimal: impl IntoIterator<Item = bool>) -> bool {
    let recent = optimal.into_iter().take(RECENT_RATED_SOLVES as usize);
    recent.filter(|&optimal| optimal).count() as i64 >= OPTIMAL_SOLVES_TO_FLAG
}
