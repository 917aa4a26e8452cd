//! Finds every board in a text. The browser's `rules/board-list.js` takes the same steps.

use super::blocks::{as_one, read_rows};
use super::layout::{self, Reading, split_off_size};
use super::lines::{self, Kind, Line, bare};
use super::{TextError, links, scramble};
use crate::{BoardError, excerpt};

/// A board or a fault, with the line where it begins.
pub(super) struct Entry {
    pub(super) line: usize,
    /// It takes several lines.
    pub(super) is_grid: bool,
    pub(super) stands_alone: bool,
    pub(super) reading: Reading,
}

/// The entries of a normalised text, in order. A link within a link is not followed.
pub(super) fn find_entries(text: &str, first_line: usize, in_link: bool) -> Vec<Entry> {
    let lines: Vec<Line> = lines::split(text, first_line).collect();
    if lines.is_empty() {
        return Vec::new();
    }
    let whole = as_one(&lines);
    if whole.reading.is_ok() {
        return vec![whole];
    }
    let (mut entries, mut rows) = (Vec::new(), Vec::new());
    for (index, line) in lines.iter().enumerate() {
        match line.kind {
            Kind::Heading => {}
            Kind::Row => rows.push(*line),
            Kind::Board if is_spoilt_row(&lines, index) => rows.push(*line),
            _ => {
                entries.extend(read_rows(&std::mem::take(&mut rows)));
                let readings = read_alone(line, in_link).into_iter();
                entries.extend(readings.map(|reading| alone(line, reading)));
            }
        }
    }
    entries.extend(read_rows(&rows));
    entries.extend(stray_text(&lines, &entries, first_line == 1));
    entries.sort_by_key(|entry| entry.line);
    entries
}

fn alone(line: &Line, reading: Reading) -> Entry {
    Entry { line: line.number, is_grid: false, stands_alone: true, reading }
}

/// A cell such as `n/a`, or one that a spreadsheet made a date, puts a slash in a row of a grid.
fn is_spoilt_row(lines: &[Line], index: usize) -> bool {
    let line = &lines[index];
    let is_like = |other: &Line| {
        other.kind == Kind::Row
            && other.number.abs_diff(line.number) == 1
            && other.width.abs_diff(line.width) <= 2
    };
    lines[index.saturating_sub(1)..].iter().take(3).any(is_like)
        && read_alone(line, false).iter().all(Result::is_err)
}

/// Words are a heading at the top of a file, above a grid or with a colon. Elsewhere they stand
/// where a board should, and are a fault.
fn stray_text(lines: &[Line], entries: &[Entry], at_top: bool) -> Vec<Entry> {
    let is_stray = |line: &&Line| {
        let next = entries.partition_point(|entry| entry.line < line.number);
        let is_label = line.text.trim_end().ends_with(':');
        !entries.get(next).is_some_and(|below| at_top && next == 0 || below.is_grid || is_label)
    };
    let fault = |line: &Line| alone(line, Err(BoardError::NotATile(excerpt(line.words()[0]))));
    lines.iter().filter(|line| line.kind == Kind::Heading).filter(is_stray).map(fault).collect()
}

fn read_alone(line: &Line, in_link: bool) -> Vec<Reading> {
    let reading = match line.kind {
        Kind::Link if in_link => Err(TextError::NoBoardInLink.into()),
        Kind::Link => return links::read(line.text),
        Kind::Moves => {
            scramble::read(bare(line.text)).map(Into::into).ok_or(TextError::Moves.into())
        }
        _ => layout::read(&[line.text]).or_else(|fault| read_field(line.text).ok_or(fault)?),
    };
    vec![reading]
}

/// A board with slashes may be an item of a list, or one column of a table.
fn read_field(text: &str) -> Option<Reading> {
    if split_off_size(text).is_some() {
        return None;
    }
    let mut fields: Vec<&str> = text.split(['\t', ',', ';', '|']).collect();
    if !fields.contains(&bare(text)) {
        fields.push(bare(text));
    }
    let with_rows = fields.into_iter().filter(|field| field.contains('/'));
    let mut boards = with_rows.map(|field| layout::read(&[field])).filter(Result::is_ok);
    boards.next().filter(|_| boards.next().is_none())
}
