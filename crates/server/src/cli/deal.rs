//! `tilerace deal`.

use std::io::{self, BufWriter, ErrorKind, Write};

use tilerace_core::{Shuffle, Size};

use super::Failure;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Columns and rows, each from 2 to 16
    #[arg(long, default_value = "4x4")]
    size: Size,
    /// uniform, or walk:N for N random moves from the goal
    #[arg(long, default_value = "uniform")]
    shuffle: Shuffle,
    /// How many boards to print
    #[arg(long, default_value_t = 1)]
    count: u64,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut rng = rand::rng();
    let written = (0..args.count)
        .try_for_each(|_| writeln!(out, "{}", args.shuffle.deal(args.size, &mut rng)))
        .and_then(|()| out.flush());
    match written {
        // A reader such as `head` may stop early.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("The deals cannot be written: {error}.").into())
        }
        _ => Ok(()),
    }
}
