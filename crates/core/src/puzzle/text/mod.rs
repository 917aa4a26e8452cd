//! Boards as text. They are written `1 2 3/4 5 6/7 0 8`, and read in any form that has only one
//! reading. `tests/vectors/boards.json` lists the forms, for this reader and the browser's.
//!
//! A text is read in steps. `lines` sorts its lines by kind. `links` and `scramble` read the lines
//! that stand alone. `blocks` and `table` decide which of the others belong together, and `layout`
//! reads each board that they find. Last, `goal` checks that the boards can be solved.

mod blocks;
mod cells;
mod error;
mod goal;
mod layout;
mod lines;
mod links;
mod list;
mod scramble;
mod slidysim;
mod table;

use std::fmt;
use std::str::FromStr;

pub use error::TextError;
pub use goal::Goal;
use unicode_normalization::UnicodeNormalization;

use super::{Board, BoardError};

/// Room for the largest board with a cell and a comment on each line in turn.
const MAX_LINES_OF_A_BOARD: usize = 600;

/// A board of a text, or what is wrong where one should be.
#[derive(Debug)]
pub struct Found {
    /// Where it begins, from 1.
    pub line: usize,
    /// Turned so that its goal is the usual one: see [`Goal`].
    pub board: Result<Board, BoardError>,
}

/// Reads every board of a text that begins at `first_line` of its file. With no `goal`, it is the
/// usual one, unless the boards suggest otherwise. Only a file of another kind fails as a whole.
pub fn read_all(
    text: &str,
    first_line: usize,
    goal: Option<Goal>,
) -> Result<Vec<Found>, BoardError> {
    Ok(goal::settle(entries(text, first_line)?, goal))
}

/// Reads a text that must hold exactly one board.
pub fn read_one(text: &str, goal: Goal) -> Result<Board, BoardError> {
    let entries = entries(text, 1)?;
    let count = entries.iter().filter(|entry| entry.reading.is_ok()).count();
    if count > 1 {
        return Err(TextError::Several(count).into());
    }
    let is_one_line = entries.iter().all(|entry| entry.line == entries[0].line);
    let mut only = Err(BoardError::Empty);
    for Found { line, board } in goal::settle(entries, Some(goal)) {
        match board {
            Err(cause) if is_one_line => return Err(cause),
            Err(cause) => return Err(TextError::OnLine(line, Box::new(cause)).into()),
            board => only = board,
        }
    }
    only
}

/// Reads the one board that a stranger has sent.
pub fn read_given(text: &str) -> Result<Board, BoardError> {
    // Thousands of lines would be slow to settle, and are no one board. In a link, a line ends
    // with `%0A`.
    let lines = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    if lines.count() + text.matches("%0").count() > MAX_LINES_OF_A_BOARD {
        return Err(TextError::TooLong.into());
    }
    read_one(text, Goal::GapLast).map_err(|error| match error {
        // Slashes are our own notation, which implies our own goal.
        BoardError::Text(TextError::GapFirst) if text.contains('/') => BoardError::Unsolvable,
        error => error,
    })
}

/// Whether a line has one reading whatever follows it, as a board with slashes or a link has.
/// Blank lines and comments give `None`.
pub fn stands_alone(line: &str) -> Option<bool> {
    lines::split(&normalised(line), 1).last().map(|line| line.kind.stands_alone())
}

fn entries(text: &str, first_line: usize) -> Result<Vec<list::Entry>, BoardError> {
    match history_kind(text) {
        Some(kind) => Err(TextError::History(kind).into()),
        None => Ok(list::find_entries(&normalised(text), first_line, false)),
    }
}

/// Full-width digits and the like become plain ones, and byte-order marks go.
fn normalised(text: &str) -> String {
    if text.is_ascii() { text.into() } else { text.nfkc().filter(|&c| c != '\u{FEFF}').collect() }
}

/// Knows a file of times by its beginning, whatever separators and quotes a spreadsheet gave it.
fn history_kind(text: &str) -> Option<&'static str> {
    const STARTS: [(&str, &str); 4] = [
        ("{session", "a csTimer export"),
        ("{properties", "a csTimer export"),
        ("notimecomment", "a csTimer CSV file"),
        ("datesizemodeshuffleseconds", "a Tilerace CSV file of solves"),
    ];
    let start = text.chars().take(200).filter(|&c| c.is_ascii_alphabetic() || c == '{');
    let start = start.collect::<String>().to_ascii_lowercase();
    let start = start.strip_prefix("sep").unwrap_or(&start);
    STARTS.into_iter().find(|(known, _)| start.starts_with(known)).map(|(_, kind)| kind)
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        // Programs match on `Unsolvable`, whatever other goal the board may reach.
        read_given(text).map_err(|error| match error {
            BoardError::Text(TextError::GapFirst | TextError::OtherGoal) => BoardError::Unsolvable,
            error => error,
        })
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

serde_as_text!(Board, "Rows from the top, with 0 for the gap: `1 2 3/4 5 6/7 0 8`");
