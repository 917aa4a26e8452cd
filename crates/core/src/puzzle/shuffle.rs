//! The dealer.

use std::fmt;
use std::str::FromStr;

use rand::CryptoRng;
use rand::seq::SliceRandom;

use super::{Board, Move, Size};
use crate::client_bug;
use crate::wire::Refusal;

const MAX_WALK: u16 = 10_000;

/// How a board is shuffled, written `uniform` or `walk:200`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shuffle {
    /// Each solvable board is equally likely, but for those that one slide or none would solve.
    #[default]
    Uniform,
    /// This many random moves from the goal, and then the gap goes home. A short walk is gentle.
    Walk(u16),
    /// A shuffle from a later version. It deals as a uniform one.
    Unknown,
}

impl Shuffle {
    pub fn deal(self, size: Size, rng: &mut impl CryptoRng) -> Board {
        match self {
            Self::Uniform | Self::Unknown => uniform(size, rng),
            Self::Walk(moves) => walk(size, moves.into(), rng),
        }
    }
}

impl FromStr for Shuffle {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        match text.strip_prefix("walk:").map(str::parse) {
            None if text == "uniform" => Ok(Self::Uniform),
            Some(Ok(moves @ 1..=MAX_WALK)) => Ok(Self::Walk(moves)),
            _ => Err(client_bug!(
                BadValue,
                "A shuffle is uniform, or walk:N with N from 1 to {MAX_WALK}."
            )),
        }
    }
}

impl fmt::Display for Shuffle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Uniform => f.write_str("uniform"),
            Self::Walk(moves) => write!(f, "walk:{moves}"),
            Self::Unknown => f.write_str("unknown"),
        }
    }
}

serde_as_text!(Shuffle, "`uniform`, or `walk:N`", fallback = |_| Self::Unknown);

fn walk(size: Size, mut moves: usize, rng: &mut impl CryptoRng) -> Board {
    loop {
        let mut board = Board::solved(size);
        let mut undo = None;
        for _ in 0..moves {
            let mut steps = Move::ALL;
            steps.shuffle(rng);
            undo = steps
                .into_iter()
                .find(|&step| Some(step) != undo && board.play(step))
                .map(Move::opposite);
        }
        while board.play(Move::Left) {}
        while board.play(Move::Up) {}
        if !board.is_solved() {
            return board;
        }
        // Some lengths always end solved, such as 1 anywhere and 12 on a 2x2.
        moves += 1;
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
