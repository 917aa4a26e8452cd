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
mod photos;
mod players;
mod serve;
mod socket;
mod store;
mod study;
mod telemetry;
mod venue;

use std::process::ExitCode;

fn main() -> ExitCode {
    cli::run()
}
