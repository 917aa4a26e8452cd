//! Short solutions without tables: lines as a person solves them, then the rest in one sweep, as
//! a champion sees it.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use tilerace_core::{Board, Move, Moves, Size};

use crate::human::Hands;
use crate::patterns::MAX_CELLS;

/// How much more the distance left counts than the moves made. More is quicker, and longer.
const GREED: usize = 3;
const MAX_NODES: usize = 200_000;

/// A solution for any board, found at once. It is not proved shortest.
pub fn solve_quickly(board: &Board) -> Moves {
    solve_with_foresight(board, MAX_CELLS)
}

/// Solves line by line until at most this many cells remain.
pub(crate) fn solve_with_foresight(board: &Board, cells: usize) -> Moves {
    let mut hands = Hands::new(board);
    loop {
        let (columns, rows) = hands.remaining();
        if columns * rows <= cells
            && let Some(rest) = remainder(&hands).and_then(weighted_a_star)
        {
            rest.into_iter().for_each(|step| hands.play(step));
            break;
        }
        if !hands.solve_next_line() {
            hands.solve_last_corner();
            break;
        }
    }
    hands.moves.into_iter().collect()
}

/// What is left to solve, as a board of its own.
fn remainder(hands: &Hands) -> Option<Board> {
    let (width, (columns, rows)) = (hands.board.size().width(), hands.remaining());
    let renumber =
        |home: usize| (home / width - hands.top) * columns + home % width - hands.left + 1;
    let cells =
        hands.board.tiles().chunks(width).skip(hands.top).flat_map(|row| &row[hands.left..]);
    let tiles: Vec<usize> =
        cells.map(|&tile| usize::from(tile).checked_sub(1).map_or(0, renumber)).collect();
    Board::new(Size::new(columns, rows).ok()?, &tiles).ok()
}

fn weighted_a_star(start: Board) -> Option<Vec<Move>> {
    let size = start.size();
    let packed = start.tiles().iter().rev().fold(0u64, |tiles, &tile| tiles << 4 | u64::from(tile));
    // Each node's tiles, gap, moves so far and parent.
    let mut nodes = vec![(packed, start.gap(), 0, 0)];
    let mut open = BinaryHeap::from([Reverse((0, start.distance(), 0))]);
    let mut seen = HashSet::from([packed]);
    while let Some(Reverse((_, distance, index))) = open.pop().filter(|_| nodes.len() < MAX_NODES) {
        if distance == 0 {
            let line = std::iter::successors(Some(index), |&index| Some(nodes[index].3))
                .take_while(|&index| index != 0);
            let mut moves: Vec<Move> = line
                .map(|index| Move::into_gap(size.width(), nodes[nodes[index].3].1, nodes[index].1))
                .collect();
            moves.reverse();
            return Some(moves);
        }
        let (tiles, gap, made, _) = nodes[index];
        for cell in size.neighbours(gap) {
            let tile = tiles >> (4 * cell) & 15;
            let after = tiles ^ tile << (4 * cell) ^ tile << (4 * gap);
            if seen.insert(after) {
                let home = tile as usize - 1;
                let distance =
                    distance + size.steps_between(gap, home) - size.steps_between(cell, home);
                open.push(Reverse((made + 1 + GREED * distance, distance, nodes.len())));
                nodes.push((after, cell, made + 1, index));
            }
        }
    }
    None
}
