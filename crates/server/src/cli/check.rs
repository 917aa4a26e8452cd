//! `tilerace check`.

use std::io::{self, Read, Write};
use std::path::PathBuf;

use tilerace_core::BoardError;
use tilerace_core::board_text::{TextError, read_one};

use super::goal::GoalArg;
use super::{Failure, input};

/// Room for the longest SlidySim link.
const MAX_BYTES: u64 = 2 * 1024 * 1024;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A file that holds one board; standard input if there is none
    file: Option<PathBuf>,
    /// The board's goal; a gap-first board is printed as the gap-last one that equals it
    #[arg(long, default_value = "gap-last")]
    goal: GoalArg,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let mut bytes = Vec::new();
    let mut text = input::open(args.file.as_deref())?.take(MAX_BYTES + 1);
    text.read_to_end(&mut bytes).map_err(|error| format!("The board cannot be read: {error}."))?;
    match read_one(&String::from_utf8_lossy(&bytes), args.goal.into()) {
        // The kind of a file shows in its beginning, however long it is.
        Err(kind @ BoardError::Text(TextError::History(_))) => Err(kind.into()),
        _ if bytes.len() as u64 > MAX_BYTES => {
            Err(format!("That is over {} MiB, too long for a board.", MAX_BYTES >> 20).into())
        }
        board => Ok(writeln!(io::stdout(), "{}", board?)?),
    }
}
