//! Boards as text: `1 2 3/4 5 6/7 0 8`.

use std::fmt;
use std::str::FromStr;

use super::{Board, BoardError, Size};
use crate::excerpt;

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let tile = |word: &str| word.parse().map_err(|_| BoardError::NotATile(excerpt(word)));
        let rows: Vec<Vec<usize>> = text
            .split('/')
            .map(|row| row.split_whitespace().map(tile).collect())
            .collect::<Result<_, _>>()?;
        let expected = rows.first().map(Vec::len).filter(|&n| n > 0).ok_or(BoardError::Empty)?;
        if let Some(row) = rows.iter().position(|row| row.len() != expected) {
            return Err(BoardError::UnevenRows { row: row + 1, expected, found: rows[row].len() });
        }
        Self::new(Size::new(expected, rows.len())?, &rows.concat())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles().iter().enumerate().try_for_each(|(cell, tile)| match cell {
            0 => write!(f, "{tile}"),
            _ if cell % self.size().width() == 0 => write!(f, "/{tile}"),
            _ => write!(f, " {tile}"),
        })
    }
}

serde_as_text!(Board);
