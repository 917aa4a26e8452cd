//! The listener for Prometheus.

use std::sync::Arc;
use std::time::Duration;

use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use metrics::{describe_gauge, gauge};
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};
use tokio::net::TcpListener;
use tokio::runtime::Handle;

use crate::http::{self, Services};
use crate::{Failure, telemetry};

type Reading = fn(&Services) -> usize;

const GAUGES: [(&str, &str, Reading); 5] = [
    ("tilerace_sockets", "Open sockets", |all| all.sockets.count()),
    ("tilerace_rooms", "Open rooms", |all| all.lobby.rooms.count()),
    ("tilerace_queued_players", "Players waiting for a quick match", |all| {
        all.lobby.sessions.queued_count()
    }),
    ("tilerace_backlog_writes", "Writes waiting for the database", |all| all.journal.backlog()),
    ("tilerace_tasks", "Live tasks", |_| Handle::current().metrics().num_alive_tasks()),
];
const BUCKETS_SECONDS: &[f64] =
    &[0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1.0, 2.0, 5.0, 15.0, 60.0];
const UPKEEP_EVERY: Duration = Duration::from_secs(5);

/// Until this is called, recording a metric does nothing.
pub(super) fn serve(listener: TcpListener, services: Arc<Services>) -> Result<(), Failure> {
    let recorder = PrometheusBuilder::new().set_buckets(BUCKETS_SECONDS)?.install_recorder()?;
    telemetry::describe();
    for (name, description, _) in GAUGES {
        describe_gauge!(name, description);
    }
    tokio::spawn(keep_up(recorder.clone()));
    let header_timeout = services.config.limits.header_timeout;
    tokio::spawn(http::accept(listener, header_timeout, move |_, request| {
        std::future::ready(if request.uri().path() == "/metrics" {
            GAUGES.iter().for_each(|&(name, _, read)| gauge!(name).set(read(&services) as f64));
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
