//! What there is to learn from a solve.

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::Serialize;
use tilerace_core::{Board, Millis, Move};

use crate::{Answer, Budget, Solver};

const PAUSES_SHOWN: usize = 3;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Analysis {
    pub splits: Vec<Split>,
    /// The longest first. The look at the board before the first move is one too.
    pub pauses: Vec<Pause>,
    /// The indices of the moves that led away from the goal, if that could be worked out.
    pub away: Option<Vec<usize>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Split {
    pub stage: Stage,
    pub move_count: usize,
    pub time_ms: Millis,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stage {
    Row,
    /// A row together with a column.
    Fringe,
    /// All that the last row or fringe left.
    Rest,
    /// What a racer who did not solve did after their last row or fringe.
    Unfinished,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Pause {
    /// The index of the move that ended it.
    pub before_move: usize,
    pub time_ms: Millis,
}

/// `best` is the solver's answer for the deal, and `at` has a time for each move.
pub fn analyse(
    solver: &mut Solver,
    deal: &Board,
    best: &Answer,
    moves: &[Move],
    at: &[Millis],
    budget: &Budget,
) -> Analysis {
    let away = best.is_optimal().then(|| solver.moves_away(deal, &best.solution, moves, budget));
    Analysis { splits: splits(deal, moves, at), pauses: pauses(at), away: away.flatten() }
}

fn pauses(at: &[Millis]) -> Vec<Pause> {
    let before = std::iter::once(&0).chain(at);
    let gaps = at.iter().zip(before).enumerate();
    let mut pauses: Vec<Pause> = gaps
        .map(|(before_move, (at, before))| Pause {
            before_move,
            time_ms: at.saturating_sub(*before),
        })
        .collect();
    pauses.sort_by_key(|pause| Reverse(pause.time_ms));
    pauses.truncate(PAUSES_SHOWN);
    pauses.retain(|pause| pause.time_ms > 0);
    pauses
}

/// By fringes if the first column was done before the second row, and otherwise by rows.
fn splits(deal: &Board, moves: &[Move], at: &[Millis]) -> Vec<Split> {
    let (width, height) = (deal.size().width(), deal.size().height());
    let (rows, solved) = milestones(deal, moves, height - 2, |count, cell| cell / width < count);
    let (fringes, _) = milestones(deal, moves, width.min(height) - 2, |count, cell| {
        cell / width < count || cell % width < count
    });
    let by_fringe = height > 3
        && fringes.first().is_some_and(|fringe| rows.get(1).is_none_or(|row| fringe < row));
    let (stage, ends) = if by_fringe { (Stage::Fringe, fringes) } else { (Stage::Row, rows) };

    let last = (if solved { Stage::Rest } else { Stage::Unfinished }, moves.len());
    let time =
        |count: usize| count.checked_sub(1).and_then(|index| at.get(index)).copied().unwrap_or(0);
    let mut start = 0;
    let split = |(stage, end): (Stage, usize)| {
        let start = std::mem::replace(&mut start, end);
        Split { stage, move_count: end - start, time_ms: time(end).saturating_sub(time(start)) }
    };
    ends.into_iter().map(|end| (stage, end)).chain([last]).map(split).collect()
}

/// After how many moves each stage was first complete, and whether the moves solve the board.
/// `within(n, cell)` says whether a cell belongs to the first `n` stages.
fn milestones(
    deal: &Board,
    moves: &[Move],
    stages: usize,
    within: impl Fn(usize, usize) -> bool,
) -> (Vec<usize>, bool) {
    let (mut board, mut ends) = (deal.clone(), Vec::new());
    for made in 0..=moves.len() {
        let is_complete = |count| {
            board
                .tiles()
                .iter()
                .enumerate()
                .all(|(cell, &tile)| usize::from(tile) == cell + 1 || !within(count, cell))
        };
        while ends.len() < stages && is_complete(ends.len() + 1) {
            ends.push(made);
        }
        if let Some(&step) = moves.get(made) {
            board.play(step);
        }
    }
    (ends, board.is_solved())
}
