//! Solves as people do: a row, a column, a row … one tile at a time, until 2x2 remains.

use std::collections::{HashMap, VecDeque};

use tilerace_core::{Board, Move, Moves, Size};

/// Solves a board of any size, in time that grows with the length of the solution.
pub fn solve_like_a_person(board: &Board) -> Moves {
    let mut hands = Hands::new(board);
    while hands.solve_next_line() {}
    hands.solve_last_corner();
    hands.moves.into_iter().collect()
}

/// A solve under way. The rows above `top` and the columns before `left` are done.
pub(crate) struct Hands {
    pub(crate) board: Board,
    pub(crate) moves: Vec<Move>,
    pub(crate) top: usize,
    pub(crate) left: usize,
    size: Size,
    locked: Vec<bool>,
}

impl Hands {
    pub(crate) fn new(board: &Board) -> Self {
        let size = board.size();
        Self {
            board: board.clone(),
            moves: Vec::new(),
            top: 0,
            left: 0,
            size,
            locked: vec![false; size.cells()],
        }
    }

    /// The columns and rows that are not done.
    pub(crate) fn remaining(&self) -> (usize, usize) {
        (self.size.width() - self.left, self.size.height() - self.top)
    }

    /// Solves whichever of the top row and the left column is shorter. False at the last 2x2.
    pub(crate) fn solve_next_line(&mut self) -> bool {
        let (width, corner) = (self.size.width(), self.top * self.size.width() + self.left);
        match self.remaining() {
            (2, 2) => return false,
            (columns, rows) if rows >= columns => {
                self.solve_line(corner, columns, 1, width);
                self.top += 1;
            }
            (_, rows) => {
                self.solve_line(corner, rows, width, 1);
                self.left += 1;
            }
        }
        true
    }

    /// `along` steps through the line's cells, and `inward` steps away from it.
    fn solve_line(&mut self, first: usize, length: usize, along: usize, inward: usize) {
        let last = first + (length - 1) * along;
        for home in (first..last).step_by(along) {
            self.bring(home, &[home]);
            self.locked[home] = true;
        }
        // The last tile cannot go in without its neighbour stepping aside for a moment.
        let window =
            [0, 1, 2].map(|depth| [last - along + depth * inward, last + depth * inward]).concat();
        if self.cell_of(last) != last {
            self.bring(last, &window);
            self.walk_gap(&window, self.cell_of(last));
            self.arrange([last - along, last], &window);
        }
        self.locked[last] = true;
    }

    pub(crate) fn solve_last_corner(&mut self) {
        let (width, gap_home) = (self.size.width(), self.size.cells() - 1);
        let window = [gap_home - width - 1, gap_home - width, gap_home - 1, gap_home];
        self.arrange([window[0], window[1]], &window);
        self.walk_gap(&[gap_home], window[1]);
    }

    /// Where the tile that belongs in `home` is.
    fn cell_of(&self, home: usize) -> usize {
        self.board.tiles().iter().position(|&tile| usize::from(tile) == home + 1).unwrap_or(home)
    }

    /// Takes a tile step by step to one of some cells, each time by the step nearest to the gap.
    fn bring(&mut self, home: usize, targets: &[usize]) {
        let mut cell = self.cell_of(home);
        let size = self.size;
        let steps_left =
            |cell| targets.iter().map(|&target| size.steps_between(cell, target)).min();
        while !targets.contains(&cell) {
            let closer = size
                .neighbours(cell)
                .filter(|&next| !self.locked[next] && steps_left(next) < steps_left(cell));
            self.walk_gap(&closer.collect::<Vec<_>>(), cell);
            let next = self.board.gap();
            self.move_gap_to(cell);
            cell = next;
        }
    }

    /// Takes the gap to the nearest of some cells, around the locked ones and `spared`.
    fn walk_gap(&mut self, targets: &[usize], spared: usize) {
        let (size, locked) = (self.size, &self.locked);
        let free = |cell: usize| {
            size.neighbours(cell).filter(move |&next| !locked[next] && next != spared)
        };
        let path = shortest_path(self.board.gap(), free, |cell| targets.contains(&cell));
        path.into_iter().for_each(|cell| self.move_gap_to(cell));
    }

    /// Brings two tiles home in the fewest moves, with them and the gap inside a window.
    fn arrange(&mut self, homes: [usize; 2], window: &[usize]) {
        let size = self.size;
        let next = |(tiles, gap): ([usize; 2], usize)| {
            let within = size.neighbours(gap).filter(|cell| window.contains(cell));
            within.map(move |cell| (tiles.map(|tile| if tile == cell { gap } else { tile }), cell))
        };
        let start = (homes.map(|home| self.cell_of(home)), self.board.gap());
        for (_, gap) in shortest_path(start, next, |(tiles, _)| tiles == homes) {
            self.move_gap_to(gap);
        }
    }

    fn move_gap_to(&mut self, cell: usize) {
        self.play(Move::into_gap(self.size.width(), self.board.gap(), cell));
    }

    /// A move that undoes the one before is not made, but taken back.
    pub(crate) fn play(&mut self, step: Move) {
        self.board.play(step);
        if self.moves.pop_if(|last| *last == step.opposite()).is_none() {
            self.moves.push(step);
        }
    }
}

/// The states after `start` on a shortest way to a goal. Each caller's goal can be reached.
fn shortest_path<S, I>(start: S, next: impl Fn(S) -> I, is_goal: impl Fn(S) -> bool) -> Vec<S>
where
    S: Copy + Eq + std::hash::Hash,
    I: Iterator<Item = S>,
{
    let mut came_from = HashMap::with_capacity(32);
    let (mut state, mut queue) = (start, VecDeque::with_capacity(16));
    while !is_goal(state) {
        for after in next(state).filter(|&after| after != start) {
            came_from.entry(after).or_insert_with(|| (queue.push_back(after), state).1);
        }
        state = queue.pop_front().expect("the gap can always go round");
    }
    let mut path: Vec<S> =
        std::iter::successors(Some(state), |state| came_from.get(state).copied()).collect();
    path.pop();
    path.reverse();
    path
}
