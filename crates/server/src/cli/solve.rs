//! `tilerace solve`.

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use tilerace_core::board_text::{Found, Goal, read_all};
use tilerace_core::{Board, Moves};
use tilerace_solver::{Budget, Solver, solve_quickly};

use super::Failure;
use super::batches::Batches;
use super::goal::GoalArg;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A file of boards, as lines, grids, scrambles or links; standard input if there is none
    file: Option<PathBuf>,
    /// Prints only solutions that are proved shortest
    #[arg(long)]
    optimal: bool,
    /// What to solve towards; without it, gap-last, and a list that looks gap-first is refused
    #[arg(long)]
    goal: Option<GoalArg>,
    /// How long --optimal may search on each board
    #[arg(long, default_value = "1m", value_parser = humantime::parse_duration)]
    budget: Duration,
    /// The folder in which the 4x4 tables are cached
    #[arg(long, env = "TILERACE_DATA_DIR", default_value = "data")]
    data_dir: PathBuf,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let mut solver = Solver::new(Some(args.data_dir.clone()));
    let mut batches = Batches::open(args.file.as_deref())?;
    let goal = args.goal.map(Goal::from);
    let mut failed = 0;
    'input: while let Some(batch) = batches.next()? {
        for Found { line, board } in read_all(&batch.text, batch.first_line, goal)? {
            match board.map_err(Failure::from).and_then(|board| solve(&mut solver, &board, args)) {
                Ok(moves) => match print(&goal.unwrap_or(Goal::GapLast).as_written(moves)) {
                    Err(error) if error.kind() == ErrorKind::BrokenPipe => break 'input,
                    written => written?,
                },
                Err(cause) => {
                    eprintln!("line {line}: {cause}");
                    failed += 1;
                }
            }
        }
    }
    match failed {
        0 => Ok(()),
        1 => Err("1 board has no answer.".into()),
        _ => Err(format!("{failed} boards have no answer.").into()),
    }
}

fn print(moves: &Moves) -> io::Result<()> {
    writeln!(io::stdout(), "{}", format!("{} {moves}", moves.len()).trim_end())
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
