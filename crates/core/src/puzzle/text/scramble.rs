//! csTimer's sliding-puzzle scrambles: moves played from the solved board, parted by spaces.

use crate::{Board, Move, Size};

const SMALLEST_SIDE: usize = 3;

/// The board that a scramble makes, on the smallest square that holds its moves.
pub(super) fn read(text: &str) -> Option<Board> {
    // Spaces or arrows are all that tells a scramble from a solution.
    if !text.contains(|c: char| c.is_whitespace() || "↑↓←→".contains(c)) {
        return None;
    }
    let mut moves = Vec::new();
    for word in text.split_whitespace() {
        let (step, count) = slide(word)?;
        moves.extend(std::iter::repeat_n(step, count));
    }
    // No tile can go up or left on a solved board, so such a start names the travel of the gap.
    if matches!(moves.first()?, Move::Up | Move::Left) {
        moves.iter_mut().for_each(|step| *step = step.opposite());
    }
    let squares = (SMALLEST_SIDE..).map_while(|side| Size::new(side, side).ok());
    squares.map(Board::solved).find_map(|mut board| board.play_all(&moves).ok().map(|()| board))
}

/// A letter or an arrow, with a count of one digit or none.
pub(super) fn slide(word: &str) -> Option<(Move, usize)> {
    let mut characters = word.chars();
    let step = match characters.next()? {
        'U' | '↑' => Move::Up,
        'D' | '↓' => Move::Down,
        'L' | '←' => Move::Left,
        'R' | '→' => Move::Right,
        _ => return None,
    };
    match characters.as_str().as_bytes() {
        [] => Some((step, 1)),
        [digit @ b'1'..=b'9'] => Some((step, usize::from(digit - b'0'))),
        _ => None,
    }
}
