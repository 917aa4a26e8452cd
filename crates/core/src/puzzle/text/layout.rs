//! Reads a text that is known to be one board.

use super::TextError;
use super::cells::{Row, find_rows, find_words, tile};
use crate::{Board, BoardError, Size, excerpt};

/// Many times the largest board, drawn as a table.
const MAX_BOARD_BYTES: usize = 64 * 1024;

/// Every tile once, but perhaps unsolvable.
#[derive(Debug, Clone)]
pub(super) struct Layout {
    pub(super) size: Size,
    pub(super) tiles: Box<[u8]>,
    pub(super) has_size_line: bool,
}

pub(super) type Reading = Result<Layout, BoardError>;

impl From<Board> for Layout {
    fn from(board: Board) -> Self {
        Self { size: board.size(), tiles: board.tiles().into(), has_size_line: false }
    }
}

/// Reads one board, perhaps under a line that gives its size.
pub(super) fn read(lines: &[&str]) -> Reading {
    let text = lines.join("\n");
    let plain = match split_off_size(&text) {
        Some((size, rest)) => size.and_then(|size| read_cells(rest, Some(size))),
        None => read_cells(&text, None),
    };
    let (Err(_), [first, body @ ..]) = (&plain, lines) else { return plain };
    let Some(size_line) = SizeLine::read(first).filter(|_| !body.is_empty()) else { return plain };
    match size_line.read_under(body) {
        Ok(layout) => Ok(Layout { has_size_line: true, ..layout }),
        sized if size_line.announces(body) => sized,
        _ => plain,
    }
}

/// The size in front of `3x2: 1 2 3 4 0 5`, and the rest.
pub(super) fn split_off_size(text: &str) -> Option<(Result<Size, BoardError>, &str)> {
    let (size, rest) = text.split_once(':')?;
    let (width, height) = crossed(size)?;
    Some((Size::new(width, height).map_err(BoardError::from), rest))
}

fn crossed(text: &str) -> Option<(usize, usize)> {
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
}

/// A line such as `3`, `2 3` or `3x2`. Only what follows it can show that it is a size.
#[derive(Clone, Copy)]
pub(super) enum SizeLine {
    Side(usize),
    /// Rows and columns, in either order.
    Pair(usize, usize),
    /// Columns and rows, unless the rows show the opposite.
    Crossed(usize, usize),
}

impl SizeLine {
    pub(super) fn read(line: &str) -> Option<Self> {
        let words = find_words(line);
        let side = |word| tile(word).filter(|side| (1..1000).contains(side));
        match (crossed(&words.join(" ")), &words[..]) {
            (Some((a, b)), _) if a < 1000 && b < 1000 => Some(Self::Crossed(a, b)),
            (_, [a]) => side(a).map(Self::Side),
            (_, [a, b]) => Some(Self::Pair(side(a)?, side(b)?)),
            _ => None,
        }
    }

    /// Whether it agrees with a board. Some files give the number of tiles, as in `15`.
    pub(super) fn fits(self, size: Size) -> bool {
        let (width, height) = (size.width(), size.height());
        match self {
            Self::Side(n) => width == height && (n == width || width > 2 && n == size.cells() - 1),
            Self::Pair(a, b) | Self::Crossed(a, b) => [(a, b), (b, a)].contains(&(width, height)),
        }
    }

    /// Whether it is more likely the size of a faulty board than its first row.
    fn announces(self, body: &[&str]) -> bool {
        let width = find_words(body[0]).len();
        match self {
            Self::Side(_) => width > 1,
            Self::Pair(a, b) => {
                let cells: usize = body.iter().map(|line| find_words(line).len()).sum();
                width > 2 && (a == width || b == width) || a * b == cells
            }
            Self::Crossed(..) => true,
        }
    }

    fn read_under(self, body: &[&str]) -> Reading {
        let text = body.join("\n");
        if let Some(alone) = read_cells(&text, None).ok().filter(|alone| self.fits(alone.size)) {
            return Ok(alone);
        }
        let first = find_words(body[0]).len();
        let is_flat = |cells| first == 1 || first == cells && !text.contains('/');
        let (width, height) = match self {
            Self::Side(side) => (side, side),
            Self::Pair(a, b) if a != b && is_flat(a * b) => Err(TextError::TwoShapes(a, b))?,
            Self::Pair(a, b) if first == a => (a, b),
            Self::Crossed(a, b) if first != b => (a, b),
            Self::Pair(a, b) | Self::Crossed(a, b) => (b, a),
        };
        read_cells(&text, Some(Size::new(width, height)?))
    }
}

fn read_cells(text: &str, stated: Option<Size>) -> Reading {
    if text.len() > MAX_BOARD_BYTES {
        return Err(TextError::TooLong.into());
    }
    let rows = find_rows(text);
    let tiles = numbers(rows.iter().flatten())?;
    let size = match (stated, shape(&rows)?) {
        (Some(stated), Some(found)) if stated != found => {
            return Err(BoardError::OtherSize { stated, found });
        }
        (_, Some(size)) | (Some(size), None) => size,
        (None, None) => square(tiles.len())?,
    };
    lay_out(size, tiles)
}

pub(super) fn numbers<'a>(
    words: impl IntoIterator<Item = &'a &'a str>,
) -> Result<Vec<usize>, BoardError> {
    let number = |word: &&str| tile(word).ok_or_else(|| BoardError::NotATile(excerpt(word)));
    words.into_iter().map(number).collect()
}

pub(super) fn lay_out(size: Size, mut tiles: Vec<usize>) -> Reading {
    // Some number the gap as the last tile.
    if !tiles.contains(&0)
        && let Some(last) = tiles.iter_mut().find(|tile| **tile == size.cells())
    {
        *last = 0;
    }
    if tiles.len() == size.cells() && has_each_tile(&tiles) {
        let tiles = tiles.into_iter().map(|tile| tile as u8).collect();
        return Ok(Layout { size, tiles, has_size_line: false });
    }
    // This names the fault.
    Board::new(size, &tiles).map(Layout::from)
}

/// Whether these are 0, 1, 2 … in some order.
pub(super) fn has_each_tile(tiles: &[usize]) -> bool {
    let mut seen = vec![false; tiles.len()];
    tiles.iter().all(|&tile| seen.get_mut(tile).is_some_and(|seen| !std::mem::replace(seen, true)))
}

/// The size that the rows show, or none for a flat list.
fn shape(rows: &[Row]) -> Result<Option<Size>, BoardError> {
    let expected = rows.first().ok_or(BoardError::Empty)?.len();
    if let Some(row) = rows.iter().position(|row| row.len() != expected) {
        return Err(BoardError::UnevenRows { row: row + 1, expected, found: rows[row].len() });
    }
    Ok((expected > 1 && rows.len() > 1).then(|| Size::new(expected, rows.len())).transpose()?)
}

fn square(cells: usize) -> Result<Size, BoardError> {
    let side = cells.isqrt();
    if side * side != cells {
        return Err(BoardError::NotSquare(cells));
    }
    Ok(Size::new(side, side)?)
}
