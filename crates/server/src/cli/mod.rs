//! The command line. Results go to standard output, and everything else to standard error.

mod check;
mod deal;

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{Parser, Subcommand};
use tracing_subscriber::EnvFilter;

use crate::config::Config;

/// A failure that ends a command. It reads as one plain sentence.
pub(crate) type Failure = Box<dyn std::error::Error + Send + Sync>;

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
}

pub(crate) fn run() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return report_usage(&error),
    };
    let outcome = match cli.command.unwrap_or(Command::Serve(Box::new(cli.config))) {
        Command::Serve(config) => serve(*config),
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

fn serve(config: Config) -> Result<(), Failure> {
    tracing_subscriber::fmt()
        .with_env_filter(
            EnvFilter::try_from_default_env().unwrap_or_else(|_| "info,sqlx=error".into()),
        )
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .with_target(false)
        .log_internal_errors(false)
        .init();
    tokio::runtime::Runtime::new()?.block_on(crate::serve::run(config))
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
