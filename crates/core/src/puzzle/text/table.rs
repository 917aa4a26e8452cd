//! Lists with more columns than tiles, such as Korf's: an index, the tiles, then some results.

use super::TextError;
use super::cells::tile;
use super::layout::{self, Reading, has_each_tile, lay_out, numbers};
use super::lines::Line;
use crate::Size;

/// How many columns may stand before the tiles.
const STARTS: [usize; 3] = [0, 1, 2];

/// Gives a reading for each row, or none if these are no such list. The tiles begin in the column
/// where most lines have a board.
pub(super) fn read(rows: &[Line]) -> Option<Vec<Reading>> {
    let voters = |start| rows.iter().filter(move |row| votes_for(row, start));
    let votes = STARTS.map(|start| voters(start).count());
    let start = STARTS.into_iter().max_by_key(|&start| votes[start])?;
    let (most, model) = (votes[start], voters(start).next()?);
    if most * 2 < rows.len() || most == 1 && !convinces(model, start) {
        return None;
    }
    let alone: Vec<Reading> = rows.iter().map(|row| layout::read(&[row.text])).collect();
    if alone.iter().flatten().count() >= most {
        return None;
    }
    if votes.iter().filter(|&&count| count == most).count() > 1 {
        return Some(vec![Err(TextError::TwoColumns.into()); rows.len()]);
    }
    let usual = size_from(model, start)?;
    let index_at = |row: usize| tile(rows.get(row)?.words()[0]);
    let follows = |row: usize| index_at(row).is_some_and(|n| index_at(row + 1) == Some(n + 1));
    let read_row = |(row, alone): (usize, Reading)| {
        // An index that happens to be the one tile that a line lacks does not make it a board.
        if alone.is_ok() && !(start > 0 && (follows(row) || row > 0 && follows(row - 1))) {
            return alone;
        }
        let size = size_from(&rows[row], start);
        let words = rows[row].words();
        let cells = words.iter().skip(start).take(size.map_or(usize::MAX, Size::cells));
        lay_out(size.unwrap_or(usual), numbers(cells)?)
    };
    Some(alone.into_iter().enumerate().map(read_row).collect())
}

/// The square that begins at a column, unless so many columns would be left over that the line may
/// be a larger board with a tile missing.
fn size_from(row: &Line, start: usize) -> Option<Size> {
    let columns = row.width.checked_sub(start)?;
    let side = columns.isqrt();
    let most_spare = if side == 3 { 4 } else { 7 };
    Size::new(side, side).ok().filter(|size| side >= 3 && columns - size.cells() <= most_spare)
}

fn votes_for(row: &Line, start: usize) -> bool {
    let is_board = |words: &[&str]| {
        let tiles: Option<Vec<usize>> = words.iter().map(|word| tile(word)).collect();
        tiles.is_some_and(|tiles| has_each_tile(&tiles))
    };
    size_from(row, start).filter(|size| size.cells() < row.width).is_some_and(|size| {
        let words = row.words();
        // All of the line may be one flat list, of a board that is not square.
        is_board(&words[start..start + size.cells()]) && !(is_board(&words) && fills_rectangle(row))
    })
}

fn fills_rectangle(row: &Line) -> bool {
    (1..row.width)
        .any(|side| Size::new(side, row.width / side).is_ok_and(|it| it.cells() == row.width))
}

/// Nine tiles among the numbers of one line may be chance, unless a label or the index 1 is in
/// front.
fn convinces(row: &Line, start: usize) -> bool {
    size_from(row, start).is_some_and(|size| size.width() > 3)
        || start > 0 && tile(row.words()[0]).is_none_or(|index| index == 1)
}
