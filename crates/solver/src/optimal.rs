//! Shortest solutions, or honest bounds.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;

use tilerace_core::{Board, Move, Moves, Size};

use crate::patterns::{MAX_CELLS, Patterns};
use crate::search::Search;
use crate::{Budget, cache, solve_quickly};

const CACHE_FILE: &str = "solver-4x4.tables";

/// A solution, and what has been proved about the shortest.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    pub solution: Moves,
    /// No solution has fewer moves.
    pub at_least: usize,
}

impl Answer {
    pub fn is_optimal(&self) -> bool {
        self.solution.len() == self.at_least
    }
}

/// Searches boards of up to 16 cells, with tables that it makes when a size first needs them.
pub struct Solver {
    cache_folder: Option<PathBuf>,
    patterns: HashMap<Size, Patterns>,
}

impl Solver {
    /// Only the 4x4 tables take long enough to be worth keeping in the folder.
    pub fn new(cache_folder: Option<PathBuf>) -> Self {
        Self { cache_folder, patterns: HashMap::new() }
    }

    /// Gets a size's tables ready, so that no budget is spent on them. If the 4x4 ones must be
    /// built, `progress` hears the share that is done. An error means only that they could not be
    /// cached.
    pub fn prepare(&mut self, size: Size, progress: &dyn Fn(f64)) -> io::Result<()> {
        if size.cells() > MAX_CELLS || self.patterns.contains_key(&size) {
            return Ok(());
        }
        let is_4x4 = (size.width(), size.height()) == (4, 4);
        let file =
            self.cache_folder.as_ref().filter(|_| is_4x4).map(|folder| folder.join(CACHE_FILE));
        if let Some(cached) = file.as_ref().and_then(|file| cache::load(file, size)) {
            self.patterns.insert(size, cached);
            return Ok(());
        }
        let built = self
            .patterns
            .entry(size)
            .or_insert(Patterns::build(size, if is_4x4 { progress } else { &|_| () }));
        file.map_or(Ok(()), |file| cache::save(&file, built))
    }

    fn search<'a>(&'a mut self, size: Size, budget: &'a Budget) -> Option<Search<'a>> {
        let _ = self.prepare(size, &|_| ());
        self.patterns.get(&size).map(|patterns| Search::new(patterns, budget))
    }

    /// An optimal solution if the budget allows, and otherwise a longer one with a bound.
    pub fn solve(&mut self, board: &Board, budget: &Budget) -> Answer {
        let Some(mut search) = self.search(board.size(), budget) else {
            return Answer { solution: solve_quickly(board), at_least: board.distance() };
        };
        let mut at_least = search.lower_bound(board);
        loop {
            match search.within(board, at_least) {
                Ok(Some(solution)) => return Answer { solution, at_least },
                Ok(None) => at_least += 2,
                Err(_) => return Answer { solution: solve_quickly(board), at_least },
            }
        }
    }

    /// The indices of the moves that led away from the goal, or none if that is beyond the budget.
    /// `optimal` is a shortest solution of the deal.
    pub(crate) fn moves_away(
        &mut self,
        deal: &Board,
        optimal: &Moves,
        moves: &[Move],
        budget: &Budget,
    ) -> Option<Vec<usize>> {
        let mut search = self.search(deal.size(), budget)?;
        // A move takes a board exactly one nearer or one further, so one iteration tells which.
        let mut way_home: Vec<Move> = optimal.iter().rev().copied().collect();
        let (mut board, mut away) = (deal.clone(), Vec::new());
        for (index, &step) in moves.iter().enumerate() {
            board.play(step).then_some(())?;
            if way_home.pop_if(|next| *next == step).is_some() {
                continue;
            }
            match search.within(&board, way_home.len().saturating_sub(1)).ok()? {
                Some(shorter) => way_home = shorter.iter().rev().copied().collect(),
                None => {
                    way_home.push(step.opposite());
                    away.push(index);
                }
            }
        }
        Some(away)
    }
}
