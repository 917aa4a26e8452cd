//! The settings of `serve`. Each is a flag and a variable.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::BoolishValueParser;
use tilerace_core::Millis;
use tilerace_core::room::Timing;

const LONGEST_DURATION: Duration = Duration::from_secs(60 * 60);

#[derive(Clone, clap::Args)]
pub(crate) struct Config {
    /// The address and port to serve on; 0.0.0.0:8080 lets other machines in
    #[arg(long, env = "TILERACE_LISTEN", default_value = "127.0.0.1:8080", value_parser = address)]
    pub(crate) listen: SocketAddr,

    #[command(flatten)]
    pub(crate) database: Database,

    /// The time from everyone being ready to the deal
    #[arg(long, env = "TILERACE_COUNTDOWN", default_value = "3s", value_parser = duration)]
    countdown: Duration,

    /// How long a racer who lost the connection keeps the seat
    #[arg(long, env = "TILERACE_RECONNECT_GRACE", default_value = "30s", value_parser = duration)]
    reconnect_grace: Duration,

    /// How long a race that a restart interrupted waits for anyone to come back
    #[arg(long, env = "TILERACE_RESUME_WINDOW", default_value = "10m", value_parser = duration)]
    resume_window: Duration,

    /// Rates a quick match only if both players have a password
    #[arg(long, env = "TILERACE_RATED_NEEDS_PASSWORD", value_parser = BoolishValueParser::new())]
    pub(crate) rated_needs_password: bool,

    /// How many writes may wait for the database before new races are refused
    #[arg(long, env = "TILERACE_MAX_BACKLOG", default_value_t = 20_000, value_parser = count)]
    pub(crate) max_backlog: usize,

    /// How long running races may go on after SIGTERM or Ctrl-C
    #[arg(long, env = "TILERACE_DRAIN", default_value = "8s", value_parser = duration)]
    pub(crate) drain: Duration,

    /// How often each socket is pinged; one that stays silent for a whole interval after a ping is closed
    #[arg(long, env = "TILERACE_PING_INTERVAL", default_value = "10s", value_parser = interval)]
    pub(crate) ping_interval: Duration,

    /// The MiB that rooms' photos may take together; 0 allows none
    #[arg(long, env = "TILERACE_PHOTO_MEMORY", default_value_t = 128)]
    pub(crate) photo_memory: u16,
}

/// Where everything is kept.
#[derive(Clone, clap::Args)]
pub(crate) struct Database {
    /// The folder for the SQLite database
    #[arg(long, env = "TILERACE_DATA_DIR", default_value = "data")]
    pub(crate) data_dir: PathBuf,

    /// A postgres:// URL, to use PostgreSQL in place of SQLite
    #[arg(long, env = "TILERACE_DATABASE_URL", hide_env_values = true)]
    pub(crate) database_url: Option<String>,
}

impl Config {
    pub(crate) fn timing(&self) -> Timing {
        let mut timing = Timing::default();
        timing.countdown_ms = self.countdown.as_millis() as Millis;
        timing.grace_ms = self.reconnect_grace.as_millis() as Millis;
        timing.resume_ms = self.resume_window.as_millis() as Millis;
        timing
    }
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let found = text.to_socket_addrs().ok().and_then(|mut addresses| addresses.next());
    found.ok_or("it must be an address and a port, such as 127.0.0.1:8080")
}

fn count(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&count| count > 0).ok_or("it must be a whole number above 0")
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let duration = humantime::parse_duration(text).ok().filter(|&d| d <= LONGEST_DURATION);
    duration.ok_or("it must be a duration of at most an hour, such as 250ms or 3s")
}

fn interval(text: &str) -> Result<Duration, &'static str> {
    Some(duration(text)?).filter(|d| d.as_millis() >= 100).ok_or("it must be at least 100ms")
}
