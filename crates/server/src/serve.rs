//! The life of a server: listen, serve, drain, stop.

use std::io::{self, Write};
use std::time::Duration;

use tokio::time::{sleep, timeout};

use crate::app::App;
use crate::cli::Failure;
use crate::config::Config;
use crate::http;

const DRAIN_POLL: Duration = Duration::from_millis(20);
/// How long sockets get to take their close frames.
const FAREWELL: Duration = Duration::from_millis(500);

pub(crate) async fn run(config: Config) -> Result<(), Failure> {
    let mut signals = Signals::listen()?;
    let listener = http::bind(config.listen)?;
    let address = listener.local_addr()?;
    let app = App::start(config).await?;
    tokio::spawn(http::accept(listener, http::router(app.clone())));
    // Serving goes on even if nobody reads our output.
    let _ = writeln!(io::stdout(), "Tilerace is ready at http://{address}");

    signals.next().await;
    tracing::info!("stopping as soon as no race runs");
    app.lobby.drain();
    tokio::select! {
        () = wait_until(app.config.drain, || !app.lobby.has_races()) => {}
        () = signals.next() => {}
    }
    app.sockets.close_all();
    wait_until(FAREWELL, || app.sockets.count() == 0).await;
    if app.journal.flush().await.is_err() {
        tracing::error!("stopping with writes that the database has not taken");
    }
    app.store.close().await;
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

/// Ctrl-C and SIGTERM, which process 1 in a container must handle itself.
#[cfg(unix)]
struct Signals([tokio::signal::unix::Signal; 2]);

#[cfg(unix)]
impl Signals {
    fn listen() -> io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        // Taking this one makes a file-size limit fail a write, as a full disk does, and not kill us.
        drop(signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?);
        Ok(Self([signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?]))
    }

    async fn next(&mut self) {
        let [interrupt, terminate] = &mut self.0;
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    }
}

#[cfg(windows)]
struct Signals(tokio::signal::windows::CtrlC);

#[cfg(windows)]
impl Signals {
    fn listen() -> io::Result<Self> {
        tokio::signal::windows::ctrl_c().map(Self)
    }

    async fn next(&mut self) {
        self.0.recv().await;
    }
}
