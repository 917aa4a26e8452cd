//! Who placed where.

use std::cmp::Reverse;

use super::Run;
use crate::Millis;
use crate::wire::{HoldReason, Outcome, Standing};

/// The place that everyone shares in a race that nobody has won.
const NOT_FIRST: usize = 2;

/// Lower is better, and equal ranks share a place.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Solved(Millis),
    Walkover,
    Unsolved(Reverse<u16>),
    Quit,
}

/// The order of places, lowest first, for a tournament to rank racers across rooms.
pub fn finishing_order(outcome: Outcome, time_ms: Option<Millis>, progress: u16) -> impl Ord {
    rank_of(Some(outcome), time_ms, progress)
}

fn rank(run: &Run) -> Rank {
    rank_of(run.outcome, run.time_ms, run.progress.thousandths())
}

fn rank_of(outcome: Option<Outcome>, time_ms: Option<Millis>, progress: u16) -> Rank {
    match (time_ms, outcome) {
        (Some(time_ms), _) => Rank::Solved(time_ms),
        (_, Some(Outcome::Walkover)) => Rank::Walkover,
        (_, Some(outcome)) if outcome.is_quit() => Rank::Quit,
        _ => Rank::Unsolved(Reverse(progress)),
    }
}

pub(super) fn place(runs: &[Run], run: &Run) -> usize {
    let own = rank(run);
    let place = 1 + runs.iter().filter(|other| rank(other) < own).count();
    // When everyone quits, nobody is first.
    if own == Rank::Quit { place.max(NOT_FIRST) } else { place }
}

/// A race that the host stopped before anyone had won it ranks nobody above another, or the host
/// could stop it while ahead.
pub(super) fn standings(runs: &[Run], was_stopped: bool) -> Vec<Standing> {
    let is_undecided = was_stopped && runs.iter().all(|run| rank(run) > Rank::Walkover);
    let mut best_first: Vec<&Run> = runs.iter().collect();
    best_first.sort_by_key(|run| rank(run));
    best_first
        .into_iter()
        .map(|run| Standing {
            seat: run.seat,
            player: run.player.clone(),
            place: if is_undecided { NOT_FIRST } else { place(runs, run) },
            outcome: run.outcome.unwrap_or(Outcome::Timeout),
            time_ms: run.time_ms,
            move_count: run.moves.len(),
            progress: run.progress.thousandths(),
            held: run.held,
            held_for: run
                .time_ms
                .filter(|_| run.held)
                .map(|time_ms| HoldReason::of_held_solve(run.moves.len(), time_ms)),
            rating: None,
            best: None,
        })
        .collect()
}
