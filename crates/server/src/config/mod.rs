//! The settings of `serve`. Each is a flag and a variable, and a row in `docs/settings.md`.

mod site;
mod values;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::BoolishValueParser;
use tilerace_core::Millis;
use tilerace_core::room::Timing;
use tilerace_records::Calendar;

pub(crate) use site::{Site, WebhookFormat, WebhookSettings};
pub(crate) use values::Networks;
use values::{
    PublicUrl, address, base_path, count, count_or_none, duration, interval, lag, lease, networks,
    public_url, time_zone,
};

#[derive(Clone, clap::Args)]
pub(crate) struct Config {
    #[command(flatten)]
    pub(crate) network: Network,
    #[command(flatten)]
    pub(crate) site: Site,
    #[command(flatten)]
    pub(crate) database: Database,
    #[command(flatten)]
    pub(crate) cluster: Cluster,
    #[command(flatten)]
    pub(crate) races: Races,
    #[command(flatten)]
    pub(crate) limits: LimitSettings,
    #[command(flatten)]
    pub(crate) webhook: WebhookSettings,
    #[command(flatten)]
    pub(crate) operation: Operation,
}

#[derive(Clone, clap::Args)]
pub(crate) struct Listen {
    /// The server's address and port; 0.0.0.0:8080 lets other machines in
    #[arg(long = "listen", env = "TILERACE_LISTEN", default_value = "127.0.0.1:8080", value_parser = address)]
    pub(crate) address: SocketAddr,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Network")]
pub(crate) struct Network {
    #[command(flatten)]
    pub(crate) listen: Listen,

    /// The address that people reach the server by, for the links that they share
    #[arg(long, env = "TILERACE_PUBLIC_URL", value_parser = public_url)]
    public_url: Option<PublicUrl>,

    /// The path that everything is served under; by default that of --public-url
    #[arg(long, env = "TILERACE_BASE_PATH", value_parser = base_path)]
    base_path: Option<String>,

    /// The proxies whose X-Forwarded-For is believed: addresses, networks, or `private`
    #[arg(long, env = "TILERACE_TRUSTED_PROXIES", default_value = "", hide_default_value = true, value_parser = networks)]
    pub(crate) trusted_proxies: Networks,
}

/// Where everything is kept.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Database")]
pub(crate) struct Database {
    /// The folder for the SQLite database and the solver's tables
    #[arg(long, env = "TILERACE_DATA_DIR", default_value = "data")]
    pub(crate) data_dir: PathBuf,

    /// A postgres:// URL, to use PostgreSQL in place of SQLite
    #[arg(long, env = "TILERACE_DATABASE_URL", hide_env_values = true)]
    pub(crate) database_url: Option<String>,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Cluster")]
pub(crate) struct Cluster {
    /// A redis:// or rediss:// URL, which with --database-url makes this a node of a cluster
    #[arg(long, env = "TILERACE_REDIS_URL", hide_env_values = true)]
    pub(crate) redis_url: Option<String>,

    /// A PEM file of the authorities to trust for rediss://, in place of the public ones
    #[arg(long, env = "TILERACE_REDIS_CA_FILE")]
    pub(crate) redis_ca_file: Option<PathBuf>,

    /// How long a node may be silent before the others take its rooms over
    #[arg(long, env = "TILERACE_LEASE", default_value = "5s", value_parser = lease)]
    pub(crate) lease: Duration,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Races")]
pub(crate) struct Races {
    /// The time from everyone being ready to the deal
    #[arg(long, env = "TILERACE_COUNTDOWN", default_value = "3s", value_parser = duration)]
    countdown: Duration,

    /// How long a racer who lost the connection keeps the seat
    #[arg(long, env = "TILERACE_RECONNECT_GRACE", default_value = "30s", value_parser = duration)]
    reconnect_grace: Duration,

    /// How long a race that a restart interrupted waits for anyone to come back
    #[arg(long, env = "TILERACE_RESUME_WINDOW", default_value = "10m", value_parser = duration)]
    resume_window: Duration,

    /// How long the server or Redis may stall before the races that it touches are unrated
    #[arg(long, env = "TILERACE_MAX_STALL", default_value = "1s", value_parser = interval)]
    pub(crate) max_stall: Duration,

    /// Rates a quick match only if both players have a password
    #[arg(long, env = "TILERACE_RATED_NEEDS_PASSWORD", value_parser = BoolishValueParser::new())]
    pub(crate) rated_needs_password: bool,

    /// Where days and weeks turn over, such as Asia/Shanghai
    #[arg(long, env = "TILERACE_TIME_ZONE", default_value = "UTC", value_parser = time_zone)]
    pub(crate) time_zone: Calendar,

    /// Keeps two bots ready to race on /tv whenever someone watches
    #[arg(long, env = "TILERACE_EXHIBITION", value_parser = BoolishValueParser::new())]
    pub(crate) exhibition: bool,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct LimitSettings {
    /// Open sockets in all; fewer if the open-file limit is lower
    #[arg(long, env = "TILERACE_MAX_SOCKETS", default_value_t = 50_000, value_parser = count)]
    pub(crate) max_sockets: usize,

    /// Open rooms, at which no private one can be made
    #[arg(long, env = "TILERACE_MAX_ROOMS", default_value_t = 50_000, value_parser = count)]
    pub(crate) max_rooms: usize,

    /// Tournaments that have not ended; 0 allows none
    #[arg(long, env = "TILERACE_MAX_TOURNAMENTS", default_value_t = 1000, value_parser = count_or_none)]
    pub(crate) max_tournaments: usize,

    /// Bots and ghosts seated in all rooms together; 0 allows none
    #[arg(long, env = "TILERACE_MAX_BOTS", default_value_t = 500, value_parser = count_or_none)]
    pub(crate) max_bots: usize,

    /// Writes that may wait for the database before new races are refused
    #[arg(long, env = "TILERACE_MAX_BACKLOG", default_value_t = 20_000, value_parser = count)]
    pub(crate) max_backlog: usize,

    /// How late the server may run before it merges moves and refuses new races
    #[arg(long, env = "TILERACE_MAX_LAG", default_value = "25ms", value_parser = lag)]
    pub(crate) max_lag: Duration,

    /// The MiB that rooms' photos may take together; 0 allows none
    #[arg(long, env = "TILERACE_PHOTO_MEMORY_MIB", default_value_t = 48)]
    pub(crate) photo_memory_mib: u16,

    /// The MiB of practice solves that one account may keep; 0 allows none
    #[arg(long, env = "TILERACE_PRACTICE_MIB_PER_ACCOUNT", default_value_t = 80)]
    pub(crate) practice_mib_per_account: u16,

    /// Open sockets for one public address
    #[arg(long, env = "TILERACE_SOCKETS_PER_ADDRESS", default_value_t = 1000, value_parser = count)]
    pub(crate) sockets_per_address: usize,

    /// Tournaments that have not ended, for one public address
    #[arg(long, env = "TILERACE_TOURNAMENTS_PER_ADDRESS", default_value_t = 20, value_parser = count)]
    pub(crate) tournaments_per_address: usize,

    /// New guests an hour for one public address
    #[arg(long, env = "TILERACE_GUESTS_PER_ADDRESS_HOUR", default_value_t = 1000, value_parser = count)]
    pub(crate) guests_per_address_hour: usize,

    /// New private rooms, challenges and tournaments an hour for one public address
    #[arg(long, env = "TILERACE_ROOMS_PER_ADDRESS_HOUR", default_value_t = 300, value_parser = count)]
    pub(crate) rooms_per_address_hour: usize,

    /// HTTP requests a minute for one public address, the client's own files aside
    #[arg(long, env = "TILERACE_REQUESTS_PER_ADDRESS_MINUTE", default_value_t = 20_000, value_parser = count)]
    pub(crate) requests_per_address_minute: usize,

    /// The time that a connection has to send a request's headers
    #[arg(long, env = "TILERACE_HEADER_TIMEOUT", default_value = "10s", value_parser = interval)]
    pub(crate) header_timeout: Duration,

    /// The time that a socket has to say hello
    #[arg(long, env = "TILERACE_HELLO_TIMEOUT", default_value = "10s", value_parser = interval)]
    pub(crate) hello_timeout: Duration,

    /// How often each socket is pinged; one that is silent until the next ping is closed
    #[arg(long, env = "TILERACE_PING_INTERVAL", default_value = "10s", value_parser = interval)]
    pub(crate) ping_interval: Duration,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Operation")]
pub(crate) struct Operation {
    /// How long running races may go on after SIGTERM or Ctrl-C
    #[arg(long, env = "TILERACE_DRAIN", default_value = "8s", value_parser = duration)]
    pub(crate) drain: Duration,

    /// An address and port for Prometheus to read /metrics from
    #[arg(long, env = "TILERACE_METRICS_LISTEN", value_parser = address)]
    pub(crate) metrics_listen: Option<SocketAddr>,

    /// The form of the log, which goes to standard error
    #[arg(long, env = "TILERACE_LOG_FORMAT", default_value = "text")]
    pub(crate) log_format: LogFormat,

    /// The least that is logged
    #[arg(long, env = "TILERACE_LOG_LEVEL", default_value = "info")]
    pub(crate) log_level: LogLevel,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum LogFormat {
    Text,
    Json,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum LogLevel {
    Error,
    Warn,
    Info,
}

impl Network {
    /// Like `/tilerace`, or empty for the root.
    pub(crate) fn base_path(&self) -> &str {
        self.base_path
            .as_deref()
            .or(self.public_url.as_ref().map(|url| url.path.as_str()))
            .unwrap_or("")
    }

    /// The home page's public address, with its closing slash.
    pub(crate) fn public_url(&self) -> Option<String> {
        self.public_url.as_ref().map(|url| format!("{}{}/", url.origin, self.base_path()))
    }

    /// Checks what no single flag's reader can.
    pub(crate) fn check(&self) -> Result<(), String> {
        match &self.public_url {
            Some(PublicUrl { path, .. }) if !path.is_empty() && path != self.base_path() => {
                Err(format!(
                    "The --public-url ends in {path}, but --base-path is another; give only one of them."
                ))
            }
            _ => Ok(()),
        }
    }
}

impl Races {
    pub(crate) fn timing(&self) -> Timing {
        let mut timing = Timing::default();
        timing.countdown_ms = self.countdown.as_millis() as Millis;
        timing.grace_ms = self.reconnect_grace.as_millis() as Millis;
        timing.resume_ms = self.resume_window.as_millis() as Millis;
        timing
    }
}
