//! `tilerace solve`.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use tilerace_core::{Board, Moves};
use tilerace_solver::{Budget, Solver, solve_quickly};

use super::{Failure, input};

const MAX_LINE_BYTES: u64 = 64 * 1024;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A file with one board a line; standard input if there is none
    file: Option<PathBuf>,
    /// Prints only solutions that are proved shortest
    #[arg(long)]
    optimal: bool,
    /// How long --optimal may search on each board
    #[arg(long, default_value = "1m", value_parser = humantime::parse_duration)]
    budget: Duration,
    /// The folder in which the 4x4 tables are cached
    #[arg(long, env = "TILERACE_DATA_DIR", default_value = "data")]
    data_dir: PathBuf,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let mut solver = Solver::new(Some(args.data_dir.clone()));
    let mut text = BufReader::new(input::open(args.file.as_deref())?);
    let mut failed = 0;
    for number in 1.. {
        let Some(line) = next_line(&mut text)
            .map_err(|error| format!("Line {number} cannot be read: {error}."))?
        else {
            break;
        };
        let line = without_comment(&line);
        if line.chars().all(|c| c.is_whitespace() || ",;\"".contains(c)) {
            continue;
        }
        match line.parse().map_err(Failure::from).and_then(|board| solve(&mut solver, &board, args))
        {
            Ok(moves) => {
                match writeln!(io::stdout(), "{}", format!("{} {moves}", moves.len()).trim_end()) {
                    Err(error) if error.kind() == ErrorKind::BrokenPipe => break,
                    written => written?,
                }
            }
            Err(cause) => {
                eprintln!("line {number}: {cause}");
                failed += 1;
            }
        }
    }
    match failed {
        0 => Ok(()),
        1 => Err("1 board has no answer.".into()),
        _ => Err(format!("{failed} boards have no answer.").into()),
    }
}

/// A spreadsheet's error, such as `#N/A`, is no comment: that would drop a board in silence.
fn without_comment(line: &str) -> &str {
    const SPREADSHEET_ERRORS: [&str; 7] =
        ["DIV/0!", "N/A", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!"];
    match line.split_once('#') {
        _ if line.trim_start().starts_with("//") => "",
        Some((board, rest)) if !SPREADSHEET_ERRORS.iter().any(|error| rest.starts_with(error)) => {
            board
        }
        _ => line,
    }
}

/// A line ends with LF, CRLF or CR.
fn next_line(text: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut line = Vec::new();
    let mut end = None;
    for byte in text.by_ref().take(MAX_LINE_BYTES).bytes() {
        match byte? {
            ending @ (b'\n' | b'\r') => {
                end = Some(ending);
                break;
            }
            byte => line.push(byte),
        }
    }
    match end {
        Some(b'\r') if text.fill_buf()?.starts_with(b"\n") => text.consume(1),
        None if line.len() as u64 == MAX_LINE_BYTES => {
            return Err(io::Error::other("it is far too long for a board"));
        }
        None if line.is_empty() => return Ok(None),
        _ => {}
    }
    Ok(Some(String::from_utf8_lossy(&line).into_owned()))
}

fn solve(solver: &mut Solver, board: &Board, args: &Args) -> Result<Moves, Failure> {
    if !args.optimal {
        return Ok(solve_quickly(board));
    }
    let bar = std::cell::LazyCell::new(|| {
        let style =
            ProgressStyle::with_template("Building the 4x4 tables, once {wide_bar} {percent}%");
        ProgressBar::new(1000)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_finish(indicatif::ProgressFinish::AndClear)
    });
    if let Err(error) =
        solver.prepare(board.size(), &|done| bar.set_position((done * 1000.0) as u64))
    {
        eprintln!("The tables cannot be cached in {}: {error}.", args.data_dir.display());
    }
    drop(bar);
    let answer = solver.solve(board, &Budget::new(args.budget));
    if !answer.is_optimal() {
        let (least, most) = (answer.at_least, answer.solution.len());
        return Err(format!(
            "No optimum was proved, only a bound: between {least} and {most} moves."
        )
        .into());
    }
    Ok(answer.solution)
}
