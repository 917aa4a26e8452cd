//! Whether one solve looks like a program's.
//!
//! Length alone cannot tell, because the best players need fewer moves than a quick solver does.
//! Method can. A person finishes one row or column after another, and so spends the end of a solve
//! in a small part of the board. A search has no such plan, and brings most tiles home at the last.
//!
//! The times of the moves decide nothing: the client reports them, so a program can give any.
//! `tests/bench/fair_play.rs` measures these rules against record solves and against the solvers.

mod route;

use tilerace_core::{Board, Move, Size};

/// A solve this near to the optimum is suspect. The nearest 4x4 record is 4 moves over.
const MAX_SUSPECT_EXCESS: usize = 2;

/// A 4x4's optimum is about 16 moves above its tiles' distance, and hardly ever 30. So a solve that
/// is further above it than this needs no solver to clear it.
const MAX_OPTIMAL_OVER_DISTANCE: usize = 32;

/// A solve's *endgame* is the moves at its end that stay within this many rows, or columns.
const ENDGAME_LINES: usize = 3;

/// An endgame this short is suspect. The shortest in a record is 27 moves.
const MAX_SUSPECT_ENDGAME: usize = 24;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Finding {
    Ordinary,
    Suspect,
    /// Only the solver can tell: it is suspect if no solution has fewer moves than this.
    SuspectIfOptimumReaches(usize),
}

/// Takes microseconds. Moves that do not solve the deal are ordinary, as is any solve of a size
/// other than 4x4 and 5x5.
pub fn review(deal: &Board, moves: &[Move]) -> Finding {
    let Some(longest_search) = longest_search(deal.size()) else { return Finding::Ordinary };
    let Some(route) = route::of(deal, moves) else { return Finding::Ordinary };
    let net_moves = route.len() - 1;
    let is_endgame_short =
        endgame(deal.size(), &route).is_some_and(|moves| moves <= MAX_SUSPECT_ENDGAME);
    let may_be_near_optimal = deal.size().cells() == 16
        && net_moves <= deal.distance() + MAX_OPTIMAL_OVER_DISTANCE + MAX_SUSPECT_EXCESS;
    if is_endgame_short && net_moves <= longest_search {
        Finding::Suspect
    } else if may_be_near_optimal {
        Finding::SuspectIfOptimumReaches(net_moves.saturating_sub(MAX_SUSPECT_EXCESS))
    } else {
        Finding::Ordinary
    }
}

/// About the most moves that a quick solver needs. A longer solve with a short endgame is more
/// likely a beginner's, who has no method either.
fn longest_search(size: Size) -> Option<usize> {
    match (size.width(), size.height()) {
        (4, 4) => Some(110),
        (5, 5) => Some(260),
        _ => None,
    }
}

/// Takes the gap's cell on each board. None if it never leaves so few lines.
fn endgame(size: Size, route: &[usize]) -> Option<usize> {
    let (width, height) = (size.width(), size.height());
    // How many moves from the end the gap was last outside the bottom rows, and the right columns.
    let above = route.iter().rev().position(|gap| height - gap / width > ENDGAME_LINES)?;
    let beside = route.iter().rev().position(|gap| width - gap % width > ENDGAME_LINES)?;
    Some(above.max(beside) - 1)
}
