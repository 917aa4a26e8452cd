use super::text::TextError;
use super::{Move, Size, SizeError};

/// An arrangement of tiles that can be solved. The goal is 1, 2, 3 … with the gap last.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    /// Row after row, with 0 for the gap.
    tiles: Box<[u8]>,
    gap: usize,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    #[error("There is no board in that text. One is written like 1 2 3/4 5 6/7 0 8.")]
    Empty,
    #[error("\"{0}\" is not a tile. Tiles are whole numbers, with 0 for the gap.")]
    NotATile(String),
    #[error("The rows are uneven: row 1 has {expected} cells and row {row} has {found}.")]
    UnevenRows { row: usize, expected: usize, found: usize },
    #[error("A list of {0} cells makes no square. Put a slash or a line break after each row.")]
    NotSquare(usize),
    #[error("The board says {stated}, but its rows make {found}.")]
    OtherSize { stated: Size, found: Size },
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("A {size} board has {} cells, not {found}.", size.cells())]
    WrongCount { size: Size, found: usize },
    #[error("A {size} board has no tile {tile}, and {} is missing.", tile_name(*missing))]
    NoSuchTile { size: Size, tile: usize, missing: usize },
    #[error("The board has {} twice, and {} is missing.", tile_name(*tile), tile_name(*missing))]
    Repeated { tile: usize, missing: usize },
    #[error("That board is unsolvable. Swapping any two tiles would make it solvable.")]
    Unsolvable,
    /// Any other cause, which only its sentence tells.
    #[doc(hidden)]
    #[error(transparent)]
    Text(#[from] TextError),
}

fn tile_name(tile: usize) -> String {
    if tile == 0 { "the gap".into() } else { format!("tile {tile}") }
}

/// No tile can go the way that a move asks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("No tile can go that way.")]
#[non_exhaustive]
pub struct IllegalMove {
    /// Where the move stands in its list, from 0.
    pub index: usize,
}

impl Board {
    pub fn solved(size: Size) -> Self {
        let cells = size.cells();
        Self { size, tiles: (1..=cells).map(|n| (n % cells) as u8).collect(), gap: cells - 1 }
    }

    /// Checks tiles that are given row after row, with 0 for the gap.
    pub fn new(size: Size, tiles: &[usize]) -> Result<Self, BoardError> {
        if tiles.len() != size.cells() {
            return Err(BoardError::WrongCount { size, found: tiles.len() });
        }
        if let Some(missing) = (0..tiles.len()).find(|tile| !tiles.contains(tile)) {
            for (cell, &tile) in tiles.iter().enumerate() {
                if tile >= tiles.len() {
                    return Err(BoardError::NoSuchTile { size, tile, missing });
                }
                if tiles[..cell].contains(&tile) {
                    return Err(BoardError::Repeated { tile, missing });
                }
            }
        }
        Self::if_solvable(size, tiles.iter().map(|&tile| tile as u8).collect())
            .ok_or(BoardError::Unsolvable)
    }

    /// A move swaps two cells and takes the gap one step, so it flips both the parity of the
    /// permutation and that of the gap's distance from home. A board is solvable if they agree.
    pub(super) fn if_solvable(size: Size, tiles: Box<[u8]>) -> Option<Self> {
        let gap = tiles.iter().position(|&tile| tile == 0)?;
        let last = tiles.len() - 1;
        let mut homes: Vec<usize> =
            tiles.iter().map(|&tile| usize::from(tile).checked_sub(1).unwrap_or(last)).collect();
        let mut swaps = 0;
        for cell in 0..homes.len() {
            while homes[cell] != cell {
                let home = homes[cell];
                homes.swap(cell, home);
                swaps += 1;
            }
        }
        (swaps % 2 == size.steps_between(gap, last) % 2).then_some(Self { size, tiles, gap })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles row after row, with 0 for the gap.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// The sum of the tiles' steps from home. No solution is shorter.
    pub fn distance(&self) -> usize {
        let homes = self.tiles.iter().map(|&tile| usize::from(tile).checked_sub(1)).enumerate();
        homes.filter_map(|(cell, home)| Some(self.size.steps_between(cell, home?))).sum()
    }

    /// The gap's cell.
    pub fn gap(&self) -> usize {
        self.gap
    }

    pub fn is_solved(&self) -> bool {
        self.gap == self.tiles.len() - 1
            && self.tiles[..self.gap].iter().zip(1..).all(|(&tile, home)| usize::from(tile) == home)
    }

    /// Makes a move, or returns false and changes nothing if no tile can go that way.
    pub fn play(&mut self, step: Move) -> bool {
        let Some(from) = self.size.source(self.gap, step) else { return false };
        self.tiles.swap(self.gap, from);
        self.gap = from;
        true
    }

    /// Makes all of the moves or none of them.
    pub fn play_all(&mut self, moves: &[Move]) -> Result<(), IllegalMove> {
        let Some(index) = moves.iter().position(|&step| !self.play(step)) else { return Ok(()) };
        self.undo(&moves[..index]);
        Err(IllegalMove { index })
    }

    /// Takes back the moves that were made last.
    pub(crate) fn undo(&mut self, moves: &[Move]) {
        for step in moves.iter().rev() {
            self.play(step.opposite());
        }
    }
}
