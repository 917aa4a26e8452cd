//! The command line. Results go to standard output, and everything else to standard error.

mod admin;
mod backup;
mod batches;
mod bot;
mod check;
mod deal;
mod goal;
mod healthcheck;
mod input;
mod load;
mod solve;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use tokio::runtime::Builder;

use crate::Failure;
use crate::config::{Config, Listen};

/// Race to solve the same sliding puzzle. With no command, serves.
#[derive(Parser)]
#[command(name = "tilerace", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    config: Config,
}

#[derive(Subcommand)]
enum Command {
    /// Runs the server
    Serve(Box<Config>),
    /// Prints deals from the server's own dealer, one board a line
    Deal(deal::Args),
    /// Reads a board as people write it, and prints it in the standard form or says what is wrong
    Check(check::Args),
    /// Reads a file of boards, and prints the length and the moves of a solution for each
    Solve(solve::Args),
    /// Races on a server as a bot
    Bot(bot::Args),
    /// Races many bots on a server, and prints how long their moves take
    Load(load::Args),
    /// Succeeds if the server on this machine is alive
    Healthcheck(Listen),
    /// Saves the database in a file, also while a server runs
    Backup(backup::FileArgs),
    /// Fills an empty database from a backup
    Restore(backup::FileArgs),
    /// Copies the database into an empty PostgreSQL one
    Copy(backup::CopyArgs),
    /// Names admins, moderates players, races and rooms, makes announcements, and prunes
    Admin(admin::Args),
}

pub(crate) fn run() -> ExitCode {
    let matches = without_empty_variables(Cli::command()).try_get_matches();
    let cli = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli,
        Err(error) => return report_usage(&error),
    };
    let outcome = match cli.command.unwrap_or(Command::Serve(Box::new(cli.config))) {
        Command::Serve(config) => block_on(crate::serve::run(*config)),
        Command::Healthcheck(listen) => healthcheck::run(&listen),
        Command::Backup(args) => block_on(backup::backup(args)),
        Command::Restore(args) => block_on(backup::restore(args)),
        Command::Copy(args) => block_on(backup::copy(args)),
        Command::Admin(args) => block_on(admin::run(args)),
        Command::Solve(args) => solve::run(&args),
        Command::Bot(args) => block_on(bot::run(args)),
        Command::Load(args) => block_on(load::run(args)),
        Command::Check(args) => check::run(&args),
        Command::Deal(args) => deal::run(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("tilerace: {failure}");
            ExitCode::FAILURE
        }
    }
}

/// An empty variable counts as unset, since that is what Compose passes for one that is.
fn without_empty_variables(command: clap::Command) -> clap::Command {
    let is_empty = |name| std::env::var_os(name).is_some_and(|value| value.is_empty());
    command
        .mut_args(|flag| {
            if flag.get_env().map(ToOwned::to_owned).is_some_and(is_empty) {
                flag.env(None)
            } else {
                flag
            }
        })
        .mut_subcommands(without_empty_variables)
}

fn block_on(command: impl Future<Output = Result<(), Failure>>) -> Result<(), Failure> {
    // With one core there is nobody to share tasks with, and the simpler scheduler costs less.
    let mut runtime = match std::thread::available_parallelism().map(usize::from) {
        Ok(1) => Builder::new_current_thread(),
        _ => Builder::new_multi_thread(),
    };
    runtime.enable_all().build()?.block_on(command)
}

/// Prints help in full, and a mistake as one line.
fn report_usage(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        error.exit();
    }
    let text = error.to_string();
    let cause = text.lines().take_while(|line| !line.is_empty()).map(str::trim);
    let cause = cause.collect::<Vec<_>>().join(" ");
    eprintln!(
        "tilerace: {} (see --help).",
        cause.trim_start_matches("error: ").trim_end_matches('.')
    );
    ExitCode::from(2)
}
