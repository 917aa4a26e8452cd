//! Logs and metrics. Neither ever holds a token, a password or a room's code.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::time::Duration;

use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use metrics::{counter, describe_counter, describe_gauge, describe_histogram, gauge};
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};
use tilerace_core::wire::ErrorCode;
use tokio::net::TcpListener;
use tokio::runtime::Handle;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;

use crate::Failure;
use crate::app::App;
use crate::config::{LogFormat, LogLevel, Operation};
use crate::http;

pub(crate) const MOVES: &str = "tilerace_moves_total";
pub(crate) const RACES: &str = "tilerace_races_total";
pub(crate) const QUEUE_WAIT: &str = "tilerace_queue_wait_seconds";
pub(crate) const COMMIT_TIME: &str = "tilerace_commit_seconds";
pub(crate) const COMMIT_FAILURES: &str = "tilerace_commit_failures_total";
pub(crate) const TAKEOVERS: &str = "tilerace_takeovers_total";
const ERRORS: &str = "tilerace_errors_total";

type Reading = fn(&App) -> usize;

const GAUGES: [(&str, &str, Reading); 5] = [
    ("tilerace_sockets", "Open sockets", |app| app.sockets.count()),
    ("tilerace_rooms", "Open rooms", |app| app.rooms.count()),
    ("tilerace_queued_players", "Players waiting for a quick match", |app| {
        app.venue.queued_count()
    }),
    ("tilerace_backlog_writes", "Writes waiting for the database", |app| app.journal.backlog()),
    ("tilerace_tasks", "Live tasks", |_| Handle::current().metrics().num_alive_tasks()),
];
const BUCKETS_SECONDS: &[f64] =
    &[0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1.0, 2.0, 5.0, 15.0, 60.0];
const UPKEEP_EVERY: Duration = Duration::from_secs(5);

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

/// Until this is called, recording a metric does nothing.
pub(crate) fn serve_metrics(listener: TcpListener, app: Arc<App>) -> Result<(), Failure> {
    let recorder = PrometheusBuilder::new().set_buckets(BUCKETS_SECONDS)?.install_recorder()?;
    describe_counter!(MOVES, "Moves accepted");
    describe_counter!(RACES, "Races that have ended");
    describe_counter!(ERRORS, "Errors sent to clients, by code");
    describe_counter!(COMMIT_FAILURES, "Commits that failed");
    describe_counter!(TAKEOVERS, "Rooms that this node took over from another");
    describe_histogram!(QUEUE_WAIT, "The time from entering a queue to being paired");
    describe_histogram!(COMMIT_TIME, "The time that a shared commit takes");
    for (name, description, _) in GAUGES {
        describe_gauge!(name, description);
    }
    for name in [MOVES, RACES, COMMIT_FAILURES, TAKEOVERS] {
        counter!(name).increment(0);
    }
    tokio::spawn(keep_up(recorder.clone()));
    let header_timeout = app.config.limits.header_timeout;
    tokio::spawn(http::accept(listener, header_timeout, move |_, request| {
        std::future::ready(if request.uri().path() == "/metrics" {
            GAUGES.iter().for_each(|&(name, _, read)| gauge!(name).set(read(&app) as f64));
            ([(header::CONTENT_TYPE, "text/plain; version=0.0.4")], recorder.render())
                .into_response()
        } else {
            (StatusCode::NOT_FOUND, "Only /metrics is here.\n").into_response()
        })
    }));
    Ok(())
}

/// Folds samples into their buckets, or they would pile up while nobody reads them.
async fn keep_up(recorder: PrometheusHandle) {
    loop {
        tokio::time::sleep(UPKEEP_EVERY).await;
        recorder.run_upkeep();
    }
}
