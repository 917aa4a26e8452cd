//! The goal that boards are solved towards.
//!
//! Half of all arrangements can reach a given goal. If a side of the board is odd, the same half
//! reaches both goals here, so nothing shows which is meant. If both sides are even, each
//! arrangement reaches exactly one of them.

use super::layout::Layout;
use super::list::Entry;
use super::{Found, TextError};
use crate::{Board, BoardError, Moves, Size};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    /// `1 2 3 … 0`, the goal of every [`Board`].
    GapLast,
    /// `0 1 2 …`, as in research papers. Such a board becomes a [`Board`] by half a turn, with its
    /// tiles numbered from the other end.
    GapFirst,
}

impl Goal {
    /// A solution of the [`Board`] that was read, as moves on the board that was written.
    pub fn as_written(self, solution: Moves) -> Moves {
        match self {
            Self::GapLast => solution,
            Self::GapFirst => solution.iter().map(|step| step.opposite()).collect(),
        }
    }

    pub(super) fn board(self, layout: Layout) -> Result<Board, BoardError> {
        let Layout { size, mut tiles, has_size_line } = layout;
        if self == Self::GapFirst {
            tiles.reverse();
            for tile in &mut tiles {
                *tile = ((size.cells() - usize::from(*tile)) % size.cells()) as u8;
            }
        }
        Board::if_solvable(size, tiles).ok_or_else(|| match self {
            Self::GapLast if tells_goals_apart(size) => TextError::GapFirst.into(),
            Self::GapFirst if tells_goals_apart(size) => TextError::GapLast.into(),
            _ if has_size_line => TextError::OtherGoal.into(),
            _ => BoardError::Unsolvable,
        })
    }
}

fn tells_goals_apart(size: Size) -> bool {
    size.width().is_multiple_of(2) && size.height().is_multiple_of(2)
}

/// Checks each board against the goal. If none was chosen and the list looks written for the
/// gap-first goal, its boards that happen to reach ours are refused too, since their answers would
/// be false. A line that stands alone is in the notation of a tool that has our goal.
pub(super) fn settle(entries: Vec<Entry>, goal: Option<Goal>) -> Vec<Found> {
    let check = |entry: Entry| {
        let board = entry.reading.and_then(|layout| goal.unwrap_or(Goal::GapLast).board(layout));
        (entry.stands_alone, Found { line: entry.line, board })
    };
    let checked: Vec<(bool, Found)> = entries.into_iter().map(check).collect();
    let listed = checked.iter().filter(|(alone, _)| !alone).map(|(_, found)| &found.board);
    let in_doubt = goal.is_none() && suggest_gap_first(listed);
    let refuse_in_doubt = |(alone, mut found): (bool, Found)| {
        if in_doubt && !alone && found.board.is_ok() {
            found.board = Err(TextError::TwoGoals.into());
        }
        found
    };
    checked.into_iter().map(refuse_in_doubt).collect()
}

/// One unsolvable board is a slip, and a random list has about as many of each kind.
fn suggest_gap_first<'a>(boards: impl Iterator<Item = &'a Result<Board, BoardError>>) -> bool {
    let (mut only_first, mut only_last) = (0, 0);
    for board in boards {
        match board {
            Err(BoardError::Text(TextError::GapFirst)) => only_first += 1,
            Ok(board) if tells_goals_apart(board.size()) => only_last += 1,
            _ => {}
        }
    }
    only_first >= 2 && only_first >= 3 * only_last
}
