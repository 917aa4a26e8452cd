//! The `tilerace` binary. `docs/architecture.md` is the map.

mod access;
mod accounts;
mod analysis;
mod bots;
mod challenges;
mod cli;
#[cfg_attr(test, path = "../../../tests/lobby/clock.rs")]
mod clock;
mod cluster;
mod config;
mod directory;
mod http;
mod limits;
mod lobby;
mod moderation;
mod outbox;
mod photos;
mod players;
mod practice;
mod rivals;
mod rooms;
mod serve;
mod socket;
mod stalls;
mod store;
mod telemetry;
mod tournaments;
mod webhook;
mod words;
mod worker;

use std::process::ExitCode;

/// A failure that ends a command. It reads as one plain sentence.
type Failure = Box<dyn std::error::Error + Send + Sync>;

fn main() -> ExitCode {
    cli::run()
}
