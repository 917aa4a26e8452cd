//! `tilerace check`.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tilerace_core::Board;

use super::Failure;

const MAX_BYTES: u64 = 64 * 1024;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A file that holds one board; standard input if there is none
    file: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let board: Board = read_text(args.file.as_deref())?.parse()?;
    Ok(writeln!(io::stdout(), "{board}")?)
}

/// Reads UTF-8, or the UTF-16 that Windows and spreadsheets save with a byte-order mark.
fn read_text(path: Option<&Path>) -> Result<String, Failure> {
    let name = path.map_or("Standard input".into(), |path| path.display().to_string());
    let mut bytes = Vec::new();
    match path {
        Some(path) => File::open(path).and_then(|f| f.take(MAX_BYTES + 1).read_to_end(&mut bytes)),
        None => io::stdin().take(MAX_BYTES + 1).read_to_end(&mut bytes),
    }
    .map_err(|error| format!("{name} cannot be read: {error}."))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(
            format!("{name} is over {} KiB, too long for a board.", MAX_BYTES / 1024).into()
        );
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
