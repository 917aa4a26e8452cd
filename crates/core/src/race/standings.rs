//! Who placed where.

use std::cmp::Reverse;

use super::Run;
use crate::Millis;
use crate::wire::{Outcome, Standing};

/// Lower is better, and equal ranks share a place.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Solved(Millis),
    Walkover,
    Unsolved(Reverse<u16>),
    Quit,
}

fn rank(run: &Run) -> Rank {
    match (run.time_ms, run.outcome) {
        (Some(time_ms), _) => Rank::Solved(time_ms),
        (_, Some(Outcome::Walkover)) => Rank::Walkover,
        (_, Some(outcome)) if outcome.is_quit() => Rank::Quit,
        _ => Rank::Unsolved(Reverse(run.progress.thousandths())),
    }
}

pub(super) fn place(runs: &[Run], run: &Run) -> usize {
    let own = rank(run);
    let place = 1 + runs.iter().filter(|other| rank(other) < own).count();
    // When everyone quits, nobody is first.
    if own == Rank::Quit { place.max(2) } else { place }
}

pub(super) fn standings(runs: &[Run]) -> Vec<Standing> {
    let mut standings: Vec<Standing> = runs
        .iter()
        .map(|run| Standing {
            seat: run.seat,
            player: run.player.clone(),
            place: place(runs, run),
            outcome: run.outcome.unwrap_or(Outcome::Timeout),
            time_ms: run.time_ms,
            move_count: run.moves.len(),
            progress: run.progress.thousandths(),
            held: run.held,
            rating: None,
        })
        .collect();
    standings.sort_by_key(|standing| standing.place);
    standings
}
