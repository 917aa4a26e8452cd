//! A solve without its wasted moves.

use std::collections::{HashMap, VecDeque};

use tilerace_core::{Board, Move};

const TILE_BITS: usize = 5;
const MAX_CELLS: usize = u128::BITS as usize / TILE_BITS;

/// A board that is cheap to copy and to hash.
#[derive(Clone, Copy)]
struct Position {
    tiles: u128,
    gap: usize,
}

impl Position {
    fn of(board: &Board) -> Self {
        let pack = |tiles, &tile| tiles << TILE_BITS | u128::from(tile);
        Self { tiles: board.tiles().iter().rev().fold(0, pack), gap: board.gap() }
    }

    fn with_gap_at(self, cell: usize) -> Self {
        let tile = self.tiles >> (TILE_BITS * cell) & ((1 << TILE_BITS) - 1);
        let tiles = self.tiles ^ tile << (TILE_BITS * cell) ^ tile << (TILE_BITS * self.gap);
        Self { tiles, gap: cell }
    }
}

/// The shortest way from the deal to the goal through the boards that a solve passed, as the gap's
/// cell on each. So every detour that comes back is left out.
///
/// None if the moves do not solve the deal, or if that is larger than 5x5.
pub(super) fn of(deal: &Board, moves: &[Move]) -> Option<Vec<usize>> {
    let size = Some(deal.size()).filter(|size| size.cells() <= MAX_CELLS)?;
    let start = Position::of(deal);
    let (mut board, mut position) = (deal.clone(), start);
    // Each board that was passed, and once the search has reached it, the next on the way home.
    let mut onward = HashMap::<u128, Option<Position>>::with_capacity(moves.len() + 1);
    for &step in moves {
        onward.insert(position.tiles, None);
        board.play(step).then_some(())?;
        position = position.with_gap_at(board.gap());
    }
    let goal = board.is_solved().then_some(position)?;
    onward.remove(&goal.tiles);

    let mut queue = VecDeque::from([goal]);
    while let Some(nearer) = queue.pop_front() {
        for further in size.neighbours(nearer.gap).map(|cell| nearer.with_gap_at(cell)) {
            if let Some(next @ None) = onward.get_mut(&further.tiles) {
                *next = Some(nearer);
                queue.push_back(further);
            }
        }
    }
    let route = std::iter::successors(Some(start), |position| *onward.get(&position.tiles)?);
    Some(route.map(|position| position.gap).collect())
}
