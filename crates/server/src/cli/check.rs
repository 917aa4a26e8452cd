//! `tilerace check`.

use std::io::{self, Read, Write};
use std::path::PathBuf;

use tilerace_core::Board;

use super::{Failure, input};

const MAX_BYTES: u64 = 64 * 1024;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A file that holds one board; standard input if there is none
    file: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let mut bytes = Vec::new();
    let mut text = input::open(args.file.as_deref())?.take(MAX_BYTES + 1);
    text.read_to_end(&mut bytes).map_err(|error| format!("The board cannot be read: {error}."))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(format!("That is over {} KiB, too long for a board.", MAX_BYTES / 1024).into());
    }
    let board: Board = String::from_utf8_lossy(&bytes).parse()?;
    Ok(writeln!(io::stdout(), "{board}")?)
}
