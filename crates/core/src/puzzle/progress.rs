use super::{Board, Move};

/// How far a solve has come, in thousandths.
///
/// The tiles' summed distance from home shrinks in step with the work left in a row-by-row solve.
/// Placing a tile briefly disturbs others, so progress counts the lowest distance reached so far.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Progress {
    dealt: usize,
    now: usize,
    lowest: usize,
}

impl Progress {
    pub(crate) fn new(deal: &Board) -> Self {
        let dealt = deal.distance();
        Self { dealt, now: dealt, lowest: dealt }
    }

    /// Makes a move on the board that this progress follows, or returns false if it is illegal.
    pub(crate) fn play(&mut self, board: &mut Board, step: Move) -> bool {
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
    pub(crate) fn thousandths(self) -> u16 {
        (1000 * (self.dealt - self.lowest)).checked_div(self.dealt).unwrap_or(1000) as u16
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use serde_json::Value;

    use super::*;
    use crate::{Moves, Size};

    #[test]
    fn the_shared_vectors_pass() {
        let vectors = include_str!("../../../../tests/vectors/moves.json");
        let vectors: Value = serde_json::from_str(vectors).unwrap();
        for case in vectors["cases"].as_array().unwrap() {
            let mut board: Board = case["board"].as_str().unwrap().parse().unwrap();
            let moves = Moves::from_letters(case["moves"].as_str().unwrap()).unwrap();
            let mut progress = Progress::new(&board);
            let legal = moves.iter().all(|&step| progress.play(&mut board, step));
            let reached = legal.then(|| progress.thousandths().into());
            assert_eq!(reached, case["progress"].as_u64(), "{case}");
        }
    }

    #[test]
    fn it_never_falls_and_ends_at_the_solve() {
        let mut rng = StdRng::seed_from_u64(15);
        for length in 0..300 {
            let size = Size::new(rng.random_range(2..=16), rng.random_range(2..=16)).unwrap();
            let mut board = Board::solved(size);
            let steps = (0..length).map(|_| *Move::ALL.choose(&mut rng).unwrap());
            let walk: Moves = steps.filter(|&step| board.play(step)).collect();
            let (mut progress, mut solved_once) = (Progress::new(&board), board.is_solved());
            for step in walk.iter().rev() {
                let before = progress.thousandths();
                assert!(progress.play(&mut board, step.opposite()));
                solved_once |= board.is_solved();
                assert!(progress.thousandths() >= before);
                assert_eq!(progress.thousandths() == 1000, solved_once);
            }
            assert!(board.is_solved());
        }
    }
}
