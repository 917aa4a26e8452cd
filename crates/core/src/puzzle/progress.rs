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
        let dealt = deal.distance();
        Self { dealt, now: dealt, lowest: dealt }
    }

    /// Makes a move on the board that this progress follows, or returns false if it is illegal.
    pub fn play(&mut self, board: &mut Board, step: Move) -> bool {
        let to = board.gap();
        if !board.play(step) {
            return false;
        }
        let (size, home) = (board.size(), usize::from(board.tiles()[to]) - 1);
        self.now = self.now + size.steps_between(to, home) - size.steps_between(board.gap(), home);
        self.lowest = self.lowest.min(self.now);
        true
    }

    /// 0 at the deal, and 1000 only once the board has been solved.
    pub fn thousandths(self) -> u16 {
        (1000 * (self.dealt - self.lowest)).checked_div(self.dealt).unwrap_or(1000) as u16
    }
}
