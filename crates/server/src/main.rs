//! The `tilerace` binary. `docs/architecture.md` is the map.

mod app;
mod bots;
mod cli;
mod clock;
mod cluster;
mod config;
mod http;
mod limits;
mod live;
mod moderation;
mod outbox;
mod photos;
mod players;
mod serve;
mod socket;
mod stalls;
mod store;
mod study;
mod telemetry;
mod venue;
mod worker;

use std::process::ExitCode;

/// A failure that ends a command. It reads as one plain sentence.
type Failure = Box<dyn std::error::Error + Send + Sync>;

fn main() -> ExitCode {
    cli::run()
}
