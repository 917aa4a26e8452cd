use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use tilerace_core::{Board, Move};

use super::Value;

/// Some solution of a small board, by always trying the closest arrangement next.
pub(crate) fn solve(board: &Value) -> String {
    let mut found = vec![(board.as_str().unwrap().parse::<Board>().unwrap(), String::new())];
    let mut seen = HashSet::new();
    let mut open = BinaryHeap::from([Reverse((0, 0))]);
    loop {
        let (board, letters) = found[open.pop().unwrap().0.1].clone();
        if board.is_solved() {
            return letters;
        }
        for step in Move::ALL {
            let mut next = board.clone();
            if next.play(step) && seen.insert(next.clone()) {
                open.push(Reverse((5 * distance(&next) + letters.len(), found.len())));
                found.push((next, format!("{letters}{}", step.letter())));
            }
        }
    }
}

fn distance(board: &Board) -> usize {
    let width = board.size().width();
    let homes = board.tiles().iter().map(|&tile| usize::from(tile).checked_sub(1)).enumerate();
    let steps =
        |a: usize, b: usize| (a % width).abs_diff(b % width) + (a / width).abs_diff(b / width);
    homes.filter_map(|(cell, home)| Some(steps(cell, home?))).sum()
}
