//! Logs and metrics. Neither ever holds a token, a password or a room's code.

use std::io::{self, IsTerminal};

use metrics::{counter, describe_counter, describe_histogram};
use tilerace_core::wire::ErrorCode;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;

use crate::config::{LogFormat, LogLevel, Operation};

pub(crate) const MOVES: &str = "tilerace_moves_total";
pub(crate) const RACES: &str = "tilerace_races_total";
pub(crate) const QUEUE_WAIT: &str = "tilerace_queue_wait_seconds";
pub(crate) const COMMIT_TIME: &str = "tilerace_commit_seconds";
pub(crate) const COMMIT_FAILURES: &str = "tilerace_commit_failures_total";
pub(crate) const TAKEOVERS: &str = "tilerace_takeovers_total";
const ERRORS: &str = "tilerace_errors_total";

/// Only our own events are logged: a library's may quote a message or a URL.
pub(crate) fn start_logging(settings: &Operation) {
    let level = match settings.log_level {
        LogLevel::Error => Level::ERROR,
        LogLevel::Warn => Level::WARN,
        LogLevel::Info => Level::INFO,
    };
    let ours = tracing_subscriber::registry().with(Targets::new().with_target("tilerace", level));
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        .with_target(false)
        .log_internal_errors(false);
    match settings.log_format {
        LogFormat::Text => ours.with(lines.with_ansi(io::stderr().is_terminal())).init(),
        LogFormat::Json => ours.with(lines.json().flatten_event(true)).init(),
    }
}

pub(crate) fn count_error(code: ErrorCode) {
    let code = serde_json::json!(code).as_str().unwrap_or_default().to_owned();
    counter!(ERRORS, "code" => code).increment(1);
}

/// Makes the counters and histograms known to the recorder.
pub(crate) fn describe() {
    describe_counter!(MOVES, "Moves accepted");
    describe_counter!(RACES, "Races that have ended");
    describe_counter!(ERRORS, "Errors sent to clients, by code");
    describe_counter!(COMMIT_FAILURES, "Commits that failed");
    describe_counter!(TAKEOVERS, "Rooms that this node took over from another");
    describe_histogram!(QUEUE_WAIT, "The time from entering a queue to being paired");
    describe_histogram!(COMMIT_TIME, "The time that a shared commit takes");
    for name in [MOVES, RACES, COMMIT_FAILURES, TAKEOVERS] {
        counter!(name).increment(0);
    }
}
