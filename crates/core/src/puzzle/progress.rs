use super::{Board, Move};

/// How far a solve has come, in thousandths.
///
/// The tiles' summed distance from home shrinks in step with the work left in a row-by-row solve.
/// Placing a tile briefly disturbs others, so progress counts the lowest distance reached so far.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Progress {
    dealt: usize,
    now: usize,
    lowest: usize,
}

impl Progress {
    pub fn new(deal: &Board) -> Self {
        let dealt = (0..deal.size().cells()).map(|cell| steps_home(deal, cell, cell)).sum();
        Self { dealt, now: dealt, lowest: dealt }
    }

    /// Makes a move on the board that this progress follows, or returns false if it is illegal.
    pub fn play(&mut self, board: &mut Board, step: Move) -> bool {
        let to = board.gap();
        if !board.play(step) {
            return false;
        }
        self.now = self.now + steps_home(board, to, to) - steps_home(board, to, board.gap());
        self.lowest = self.lowest.min(self.now);
        true
    }

    /// 0 at the deal, and 1000 only once the board has been solved.
    pub fn thousandths(self) -> u16 {
        (1000 * (self.dealt - self.lowest)).checked_div(self.dealt).unwrap_or(1000) as u16
    }
}

/// The distance from the cell `from` to the home of the tile that is in `cell`.
fn steps_home(board: &Board, cell: usize, from: usize) -> usize {
    match board.tiles()[cell] {
        0 => 0,
        tile => board.size().steps_between(from, usize::from(tile) - 1),
    }
}
