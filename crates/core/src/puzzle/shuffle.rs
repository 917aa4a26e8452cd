//! The dealer.

use rand::CryptoRng;
use rand::seq::SliceRandom;

use super::{Board, Move, Size};

/// How a board is shuffled.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shuffle {
    /// Each solvable board is equally likely, but for those that one slide or none would solve.
    #[default]
    Uniform,
}

impl Shuffle {
    pub fn deal(self, size: Size, rng: &mut impl CryptoRng) -> Board {
        match self {
            Self::Uniform => uniform(size, rng),
        }
    }
}

/// Draws again instead of mending a bad draw, which leaves no room for bias.
fn uniform(size: Size, rng: &mut impl CryptoRng) -> Board {
    loop {
        let mut tiles: Box<[u8]> = Board::solved(size).tiles().into();
        tiles.shuffle(rng);
        if let Some(board) = Board::if_solvable(size, tiles).filter(|b| !is_nearly_solved(b)) {
            return board;
        }
    }
}

/// Only a slide to the left or upwards can bring the gap home.
fn is_nearly_solved(board: &Board) -> bool {
    [Move::Left, Move::Up].into_iter().any(|slide| {
        let mut board = board.clone();
        while board.play(slide) {}
        board.is_solved()
    })
}
