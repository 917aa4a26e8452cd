//! Decides which lines of numbers make one board.

use std::collections::HashSet;
use std::ops::Range;

use super::cells::tile;
use super::layout::{self, SizeLine};
use super::lines::Line;
use super::list::Entry;
use super::table;

/// Reads lines of the kind `Row` that have nothing but breaks and headings between them.
pub(super) fn read_rows(rows: &[Line]) -> Vec<Entry> {
    let [first, rest @ ..] = rows else { return Vec::new() };
    let whole = as_one(rows);
    if whole.reading.is_ok() {
        return vec![whole];
    }
    // Contests put the number of boards on the first line.
    if let [word] = first.words()[..]
        && let Some(count) = tile(word).filter(|count| (1..=rest.len()).contains(count))
    {
        let entries = read_several(rest);
        let opens_with_square = entries.first().is_some_and(|entry| {
            let is_row = !entry.is_grid && rest[0].width == count;
            !is_row && entry.reading.as_ref().is_ok_and(|it| it.size.width() == it.size.height())
        });
        if entries.len() == count && opens_with_square {
            return entries;
        }
    }
    read_several(rows)
}

/// Reads one or more lines as a single board.
pub(super) fn as_one(rows: &[Line]) -> Entry {
    let reading = layout::read(&rows.iter().map(|row| row.text).collect::<Vec<_>>());
    Entry { line: rows[0].number, is_grid: rows.len() > 1, stands_alone: false, reading }
}

fn read_several(rows: &[Line]) -> Vec<Entry> {
    let Some(readings) = table::read(rows) else {
        let blocks: Vec<&[Line]> = find_blocks(rows).into_iter().map(|it| &rows[it]).collect();
        let labels = usize::from(are_numbered(&blocks));
        return blocks.into_iter().flat_map(|block| read_block(&block[labels..])).collect();
    };
    let entry = |(row, reading): (&Line, _)| Entry {
        line: row.number,
        is_grid: false,
        stands_alone: false,
        reading,
    };
    rows.iter().zip(readings).map(entry).collect()
}

/// Whether the first lines count 1, 2, 3 …, and so are no sizes.
fn are_numbered(blocks: &[&[Line]]) -> bool {
    let label = |block: &[Line]| match opening_size(block) {
        Some(SizeLine::Side(label)) => Some(label),
        _ => None,
    };
    blocks.len() > 1 && blocks.iter().zip(1..).all(|(block, number)| label(block) == Some(number))
}

/// Cuts at each break and before each size line, but not through a grid: two boards have their low
/// tiles in common, and two parts of one board have none.
fn find_blocks(rows: &[Line]) -> Vec<Range<usize>> {
    let mut blocks: Vec<Range<usize>> = Vec::new();
    let mut seen = HashSet::new();
    for part in find_paragraphs(rows) {
        let tiles = tiles_in(&rows[part.clone()]);
        let is_new = tiles.intersection(&seen).count() * 2 <= tiles.len().min(seen.len());
        match blocks.last_mut() {
            Some(block) if is_new && may_continue(&rows[block.clone()], &rows[part.clone()]) => {
                block.end = part.end;
                seen.extend(tiles);
            }
            _ => {
                blocks.push(part);
                seen = tiles;
            }
        }
    }
    blocks
}

fn find_paragraphs(rows: &[Line]) -> Vec<Range<usize>> {
    let mut paragraphs: Vec<Range<usize>> = Vec::new();
    let mut after_size = false;
    for (index, row) in rows.iter().enumerate() {
        let follows = index > 0 && rows[index - 1].number + 1 == row.number;
        let ends_paragraph = rows.get(index + 1).is_none_or(|next| next.number > row.number + 1);
        // The last line before a break belongs to what is above it, as a row with a cell missing.
        let is_size = opening_size(&rows[index..]).is_some() && !(follows && ends_paragraph);
        match paragraphs.last_mut() {
            Some(last) if !is_size && (after_size || follows) => {
                last.end += 1;
            }
            _ => paragraphs.push(index..index + 1),
        }
        after_size = is_size;
    }
    paragraphs
}

/// The first line as a size, if the second allows it to be one.
fn opening_size(rows: &[Line]) -> Option<SizeLine> {
    let [first, second, ..] = rows else { return None };
    let size = (first.width <= 3).then(|| SizeLine::read(first.text))??;
    let is_allowed = match size {
        SizeLine::Side(_) => second.width > 1,
        SizeLine::Pair(a, b) => second.width > 2 && [a, b, a * b].contains(&second.width),
        SizeLine::Crossed(..) => true,
    };
    is_allowed.then_some(size)
}

fn may_continue(block: &[Line], part: &[Line]) -> bool {
    let last_width = |rows: &[Line]| rows.last().map_or(0, |row| row.width);
    last_width(block).abs_diff(last_width(part)) <= 1
        && !(as_one(part).reading.is_ok() && as_one(block).reading.is_ok())
}

fn tiles_in(rows: &[Line]) -> HashSet<usize> {
    rows.iter().flat_map(Line::words).filter_map(tile).collect()
}

fn read_block(block: &[Line]) -> Vec<Entry> {
    let whole = as_one(block);
    if whole.reading.is_ok() {
        return vec![whole];
    }
    let size = opening_size(block);
    let body = &block[usize::from(size.is_some())..];
    let Some(mut entries) = read_list(body).filter(|entries| entries.len() > 1) else {
        return vec![whole];
    };
    let mut layouts = entries.iter().filter_map(|entry| entry.reading.as_ref().ok());
    if size.is_some_and(|size| !layouts.any(|layout| size.fits(layout.size))) {
        entries.insert(0, as_one(&block[..1]));
    }
    entries
}

/// Square grids with nothing between them, or a board a line. One faulty grid gives `None`, since
/// its rows must not pass for small boards.
fn read_list(rows: &[Line]) -> Option<Vec<Entry>> {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.width).collect();
    widths.sort_unstable();
    let (usual, widest) = (*widths.get(widths.len() / 2)?, *widths.last()?);
    let sound = |entries: &[Entry]| entries.iter().filter(|entry| entry.reading.is_ok()).count();
    if usual > 1 && rows.len().is_multiple_of(usual) {
        let grids: Vec<Entry> = rows.chunks(usual).map(as_one).collect();
        if sound(&grids) * 2 >= grids.len() {
            return Some(grids);
        }
    }
    let lines: Vec<Entry> = rows.chunks(1).map(as_one).collect();
    let is_grid = sound(&lines) * 2 <= lines.len() && tiles_in(rows).len() * 2 >= widest * 3;
    (!is_grid).then_some(lines)
}
