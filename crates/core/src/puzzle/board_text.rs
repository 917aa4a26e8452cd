//! Boards as text. They are written `1 2 3/4 5 6/7 0 8`, and read in any form that has only one
//! reading. `tests/vectors/boards.json` lists the forms, for this reader and the browser's.

use std::fmt;
use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use super::{Board, BoardError, Size};
use crate::excerpt;

const ROW_ENDS: &[char] = &['/', '\n', '\r'];
/// What ends a row in a text with none of the above, in order of preference.
const INLINE_ROW_ENDS: [&[char]; 3] = [&[']', ')', '}'], &[';'], &['|']];
/// These end rows only if that makes the rows even: `1 2, 3 0` and `1,2 3,0`.
const LOOSE_ROW_ENDS: [&[char]; 2] = [&[','], &[' ']];
/// Two of these with nothing between them hold an empty cell, as from a spreadsheet.
const CELL_ENDS: &[char] = &[',', ';', '\t', '|', '│'];
const WRAPPING: &str = "[](){}\"'`“”‘’\u{FEFF}\u{200B}";
const GAP_MARKS: &str = "_-–—.·*xX□";
/// Up to here every tile is one digit, so a row needs no separators.
const MAX_COMPACT_CELLS: usize = 10;

/// The words of a row, with "" for an empty cell.
type Row<'a> = Vec<&'a str>;

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let text: String = text.nfkc().collect();
        let text = text.lines().filter(|line| !is_remark(line)).collect::<Vec<_>>().join("\n");
        let (stated, text) = match text.split_once(':').map(|(size, rest)| (size.parse(), rest)) {
            Some((Ok(size), rest)) => (Some(size), rest),
            _ => (None, text.as_str()),
        };
        let rows = settle_empty_cells(spread_digits(split_rows(text)));
        let mut tiles =
            rows.iter().flatten().map(|word| tile(word)).collect::<Result<Vec<_>, _>>()?;
        let size = match (stated, shape(&rows)?) {
            (_, Some(size)) | (Some(size), None) => size,
            (None, None) => square(tiles.len())?,
        };
        // Some number the gap as the last tile.
        if !tiles.contains(&0)
            && let Some(last) = tiles.iter_mut().find(|tile| **tile == size.cells())
        {
            *last = 0;
        }
        match stated {
            Some(stated) if stated != size => Err(BoardError::OtherSize { stated, found: size }),
            _ => Self::new(size, &tiles),
        }
    }
}

/// A comment, or the fence around a block of code in a chat.
fn is_remark(line: &str) -> bool {
    let line = line.trim_start_matches(['\u{FEFF}', ' ']);
    line.starts_with("# ")
        || line.starts_with("```") && !line.contains(|c: char| c.is_ascii_digit())
}

fn split_rows(text: &str) -> Vec<Row<'_>> {
    let lines = split_at(text, ROW_ENDS);
    if lines.len() != 1 {
        return lines;
    }
    let is_grid = |rows: &Vec<Row>| rows.len() > 1 && rows.iter().any(|row| filled(row) > 1);
    let is_even = |rows: &Vec<Row>| rows.iter().all(|row| filled(row) == filled(&rows[0]));
    let line = text.trim_matches(|c| ROW_ENDS.contains(&c) || c == ' ');
    let inline = INLINE_ROW_ENDS.into_iter().map(|ends| split_at(line, ends));
    let loose = LOOSE_ROW_ENDS.into_iter().map(|ends| split_at(line, ends)).filter(is_even);
    inline.chain(loose).find(is_grid).unwrap_or(lines)
}

fn split_at<'a>(text: &'a str, row_ends: &[char]) -> Vec<Row<'a>> {
    let rows = text.split(row_ends).filter(|line| !is_rule(line)).map(split_cells);
    rows.filter(|row| filled(row) > 0).collect()
}

/// A table's horizontal line, such as `|---|---|` or `+--+--+`.
fn is_rule(line: &str) -> bool {
    let strokes = line.chars().filter(|c| "-=─".contains(*c)).count();
    strokes > 1 && line.len() > 3 && !line.chars().any(char::is_alphanumeric)
}

fn split_cells(line: &str) -> Row<'_> {
    let is_blank = |c: char| c.is_whitespace() || WRAPPING.contains(c);
    let mut row = Row::new();
    for cell in line.split(CELL_ENDS) {
        let before = row.len();
        row.extend(cell.split(is_blank).filter(|word| !word.is_empty()));
        if row.len() == before {
            row.push("");
        }
    }
    row
}

fn filled(row: &Row) -> usize {
    row.iter().filter(|word| !word.is_empty()).count()
}

/// Reads `123/456/708` as a character a cell.
fn spread_digits(rows: Vec<Row<'_>>) -> Vec<Row<'_>> {
    let characters = || rows.iter().flatten().flat_map(|word| word.chars());
    let compact = rows.iter().all(|row| matches!(row[..], [word] if word.len() > 1))
        && characters().count() <= MAX_COMPACT_CELLS
        && characters().all(|c| c.is_ascii_digit() || GAP_MARKS.contains(c));
    if !compact {
        return rows;
    }
    rows.iter().map(|row| row[0].split_inclusive(|_| true).collect()).collect()
}

/// An empty cell is the gap if nothing else is. Otherwise it is a stray separator.
fn settle_empty_cells(mut rows: Vec<Row<'_>>) -> Vec<Row<'_>> {
    let count: usize = rows.iter().map(filled).sum();
    let is_gap = |word: &&str| !word.is_empty() && tile(word).is_ok_and(|n| n == 0 || n == count);
    let has_other_gap = rows.iter().flatten().any(|word| is_gap(word) && tile(word) == Ok(0));
    let is_whole = rows.iter().all(|row| filled(row) == filled(&rows[0]))
        && (rows.len() > 1 || count.isqrt().pow(2) == count)
        && rows.iter().flatten().any(is_gap);
    if has_other_gap || is_whole {
        rows.iter_mut().for_each(|row| row.retain(|word| !word.is_empty()));
    } else if rows.len() > 1 {
        while rows.iter().all(|row| row.first() == Some(&"")) {
            rows.iter_mut().for_each(|row| _ = row.remove(0));
        }
        while rows.iter().all(|row| row.last() == Some(&"")) {
            rows.iter_mut().for_each(|row| _ = row.pop());
        }
    }
    rows
}

fn tile(word: &str) -> Result<usize, BoardError> {
    if word.chars().all(|c| GAP_MARKS.contains(c)) {
        return Ok(0);
    }
    // A spreadsheet may write 7 as 7.0, and a sentence may end after it.
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let plain = whole.len() <= 6
        && whole.bytes().all(|b| b.is_ascii_digit())
        && fraction.bytes().all(|b| b == b'0');
    whole.parse().ok().filter(|_| plain).ok_or_else(|| BoardError::NotATile(excerpt(word)))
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

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles().iter().enumerate().try_for_each(|(cell, tile)| match cell {
            0 => write!(f, "{tile}"),
            _ if cell % self.size().width() == 0 => write!(f, "/{tile}"),
            _ => write!(f, " {tile}"),
        })
    }
}

serde_as_text!(Board, "Rows from the top, with 0 for the gap: `1 2 3/4 5 6/7 0 8`");
