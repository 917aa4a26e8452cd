//! The life of a server: listen, serve, drain, stop.

mod app;
mod banner;
mod metrics;
mod system;

use std::io::{self, Write};
use std::time::Duration;

use tokio::time::{sleep, timeout};

use app::App;
pub(crate) use system::Signals;

use crate::Failure;
use crate::config::Config;
use crate::http::{self, Gate, Services};
use crate::telemetry;

const DRAIN_POLL: Duration = Duration::from_millis(20);
/// How long sockets get to take their close frames.
const FAREWELL: Duration = Duration::from_millis(500);
/// The share of open files that sockets leave for plain requests and the database.
const SPARE_FILES_ONE_IN: u64 = 8;

pub(crate) async fn run(config: Config) -> Result<(), Failure> {
    config.network.check()?;
    telemetry::start_logging(&config.operation);
    let mut signals = Signals::listen()?;
    let listener = http::bind(config.network.listen.address, "--listen")?;
    let metrics =
        config.operation.metrics_listen.map(|at| http::bind(at, "--metrics-listen")).transpose()?;
    let mut banner = banner::text(
        listener.local_addr()?,
        metrics.as_ref().and_then(|m| m.local_addr().ok()),
        &config.network,
    );

    let files = system::raise_open_file_limit()
        .map_or(usize::MAX, |files| (files - files / SPARE_FILES_ONE_IN) as usize);
    let max_sockets = config.limits.max_sockets.min(files);
    let app = tokio::select! {
        app = App::start(config, max_sockets) => app?,
        () = signals.next() => return Ok(()),
    };
    let Services { config, lobby, sockets, store, .. } = &*app.services;
    if store.has_admin().await == Ok(false) {
        banner += banner::NO_ADMIN;
    }
    if let Some(listener) = metrics {
        metrics::serve(listener, app.services.clone())?;
    }
    let gate = Gate::new(app.services.clone());
    tokio::spawn(http::accept(listener, config.limits.header_timeout, move |peer, request| {
        gate.clone().answer(peer, request)
    }));
    // Serving goes on even if nobody reads our output.
    let _ = io::stdout().write_all(banner.as_bytes());
    tracing::info!(
        version = env!("CARGO_PKG_VERSION"),
        rooms = lobby.rooms.count(),
        max_sockets,
        "serving"
    );

    signals.next().await;
    tracing::info!("stopping as soon as no race runs");
    lobby.rooms.drain();
    tokio::select! {
        () = wait_until(config.operation.drain, || !lobby.rooms.has_races()) => {}
        () = signals.next() => {}
    }
    sockets.close_all();
    wait_until(FAREWELL, || sockets.count() == 0).await;
    app.stop().await;
    Ok(())
}

async fn wait_until(limit: Duration, done: impl Fn() -> bool) {
    let polling = async {
        while !done() {
            sleep(DRAIN_POLL).await;
        }
    };
    let _ = timeout(limit, polling).await;
}
