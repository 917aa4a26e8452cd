use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::Move;
use crate::excerpt;

const SIDES: RangeInclusive<usize> = 2..=16;

/// Columns and rows, each from 2 to 16, written `5x3`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    #[error("A size is columns and rows, written like 4x4, which \"{0}\" is not.")]
    Unreadable(String),
    #[error("Each side of a board is 2 to 16 cells long, so {0}x{1} is not possible.")]
    OutOfRange(usize, usize),
}

impl Size {
    pub fn new(width: usize, height: usize) -> Result<Self, SizeError> {
        if SIDES.contains(&width) && SIDES.contains(&height) {
            Ok(Self { width: width as u8, height: height as u8 })
        } else {
            Err(SizeError::OutOfRange(width, height))
        }
    }

    pub(crate) const fn square(side: u8) -> Self {
        Self { width: side, height: side }
    }

    pub fn width(self) -> usize {
        self.width.into()
    }

    pub fn height(self) -> usize {
        self.height.into()
    }

    pub fn cells(self) -> usize {
        self.width() * self.height()
    }

    /// The cells that share a side with this one.
    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> {
        Move::ALL.into_iter().filter_map(move |step| self.source(cell, step))
    }

    /// The cell whose tile makes a move into a gap, if there is one.
    pub(super) fn source(self, gap: usize, step: Move) -> Option<usize> {
        let width = self.width();
        match step {
            Move::Up => Some(gap + width).filter(|&cell| cell < self.cells()),
            Move::Down => gap.checked_sub(width),
            Move::Left => Some(gap + 1).filter(|cell| cell % width != 0),
            Move::Right => (!gap.is_multiple_of(width)).then(|| gap - 1),
        }
    }

    /// The number of steps between two cells, which count along the rows from 0.
    pub fn steps_between(self, a: usize, b: usize) -> usize {
        let width = self.width();
        (a % width).abs_diff(b % width) + (a / width).abs_diff(b / width)
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::square(4)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (width, height) = text
            .split_once(['x', 'X', '×'])
            .and_then(|(w, h)| Some((w.trim().parse().ok()?, h.trim().parse().ok()?)))
            .ok_or_else(|| SizeError::Unreadable(excerpt(text)))?;
        Self::new(width, height)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

serde_as_text!(Size, "Columns, then rows: `5x3`");
