use std::fmt::{self, Write};
use std::ops::Deref;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The most moves that one text may spell out, since `R999999999` is short to write.
const MAX_WRITTEN_MOVES: usize = 1_000_000;

/// One tile going one cell, named for the way the tile travels.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Move {
    Up,
    Down,
    Left,
    Right,
}

impl Move {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub fn letter(self) -> char {
        match self {
            Self::Up => 'U',
            Self::Down => 'D',
            Self::Left => 'L',
            Self::Right => 'R',
        }
    }

    /// The move of the tile in `cell` into the gap beside it, on a board this wide.
    pub fn into_gap(width: usize, gap: usize, cell: usize) -> Self {
        match cell {
            _ if cell == gap + width => Self::Up,
            _ if cell + width == gap => Self::Down,
            _ if cell > gap => Self::Left,
            _ => Self::Right,
        }
    }

    /// The move that undoes this one.
    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    fn from_letter(letter: char) -> Result<Self, MovesError> {
        Self::ALL.into_iter().find(|m| m.letter() == letter).ok_or(MovesError::NotAMove(letter))
    }
}

/// A list of moves. People write `R3U`; the wire has one letter a move, `RRRU`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Moves(Vec<Move>);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MovesError {
    #[error("moves are the letters U, D, L and R, and {0:?} is none of them")]
    NotAMove(char),
    #[error("a count follows its letter, and the moves add up to between 1 and a million")]
    BadCount,
}

impl Moves {
    /// Reads one letter a move, as on the wire.
    pub fn from_letters(letters: &str) -> Result<Self, MovesError> {
        letters.chars().map(Move::from_letter).collect()
    }

    /// Writes one letter a move, as on the wire.
    pub fn to_letters(&self) -> String {
        self.iter().map(|m| m.letter()).collect()
    }
}

impl FromStr for Moves {
    type Err = MovesError;

    fn from_str(text: &str) -> Result<Self, MovesError> {
        let mut moves = Vec::new();
        let mut rest = text.trim().chars();
        while let Some(letter) = rest.next() {
            let step = Move::from_letter(letter.to_ascii_uppercase())?;
            let tail = rest.as_str();
            let after = tail.trim_start_matches(|c: char| c.is_ascii_digit());
            let count = match &tail[..tail.len() - after.len()] {
                "" => 1,
                digits => digits.parse().or(Err(MovesError::BadCount))?,
            };
            if count == 0 || count > MAX_WRITTEN_MOVES - moves.len() {
                return Err(MovesError::BadCount);
            }
            moves.extend(std::iter::repeat_n(step, count));
            rest = after.trim_start().chars();
        }
        Ok(Self(moves))
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.chunk_by(|a, b| a == b).try_for_each(|slide| match slide.len() {
            1 => f.write_char(slide[0].letter()),
            count => write!(f, "{}{count}", slide[0].letter()),
        })
    }
}

schema_as_text!(Moves, "One of the letters `UDLR` for each move");

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_letters())
    }
}

impl<'de> Deserialize<'de> for Moves {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::from_letters(&String::deserialize(from)?).map_err(de::Error::custom)
    }
}

impl Deref for Moves {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl From<&[Move]> for Moves {
    fn from(moves: &[Move]) -> Self {
        Self(moves.to_vec())
    }
}

impl FromIterator<Move> for Moves {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self(moves.into_iter().collect())
    }
}

impl Extend<Move> for Moves {
    fn extend<I: IntoIterator<Item = Move>>(&mut self, moves: I) {
        self.0.extend(moves);
    }
}
