//! Accepts connections. `axum::serve` would set neither TCP_NODELAY nor a limit on the time to
//! send headers.

use std::convert::Infallible;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use axum::response::Response;
use futures_util::FutureExt;
use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpSocket};
use tokio::time::{Instant, sleep, timeout};

const MAX_HEADER_BYTES: usize = 32 * 1024;
/// Fixes what a client that never reads costs the kernel, which would otherwise allow megabytes.
const SEND_BUFFER_BYTES: u32 = 64 * 1024;
const BACKLOG: u32 = 4096;
const ACCEPT_RETRY: Duration = Duration::from_millis(100);
const WARN_EVERY: Duration = Duration::from_secs(60);
/// A plain connection is asked to end after this long, and cut after twice that, which bounds
/// one that never reads its answer. A socket is no longer one of these.
const CONNECTION_AGE: Duration = Duration::from_secs(5 * 60);

pub(crate) fn bind(address: SocketAddr, flag: &str) -> Result<TcpListener, String> {
    listen(address).map_err(|error| {
        let cause = match error.kind() {
            ErrorKind::AddrInUse => "another program is using that port".into(),
            ErrorKind::AddrNotAvailable => "this machine has no such address".into(),
            ErrorKind::PermissionDenied => "this user may not open that port".into(),
            _ => error.to_string(),
        };
        format!("Cannot listen on {address} because {cause}; choose another with {flag}.")
    })
}

/// The address by which this machine reaches a listener of its own.
pub(crate) fn reachable(listening: IpAddr) -> IpAddr {
    match listening {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
        ip => ip,
    }
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

pub(crate) async fn accept<A, F>(listener: TcpListener, header_timeout: Duration, answer: A)
where
    A: Fn(IpAddr, Request<Incoming>) -> F + Clone + Send + 'static,
    F: Future<Output = Response> + Send + 'static,
{
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(header_timeout)
        .max_buf_size(MAX_HEADER_BYTES);
    let mut warned: Option<Instant> = None;
    loop {
        let (stream, peer) = match listener.accept().await {
            Ok(accepted) => accepted,
            // Most often the open files have run out. Connections wait in the backlog meanwhile.
            Err(error) => {
                if warned.is_none_or(|at| at.elapsed() > WARN_EVERY) {
                    tracing::warn!(%error, "cannot accept connections for now");
                    warned = Some(Instant::now());
                }
                sleep(ACCEPT_RETRY).await;
                continue;
            }
        };
        // This fails only if the connection is gone already.
        let _ = stream.set_nodelay(true);
        let answer = answer.clone();
        let service =
            service_fn(move |request| answer(peer.ip(), request).map(Ok::<_, Infallible>));
        let mut connection =
            Box::pin(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
        tokio::spawn(async move {
            if timeout(CONNECTION_AGE, &mut connection).await.is_err() {
                connection.as_mut().graceful_shutdown();
                let _ = timeout(CONNECTION_AGE, connection).await;
            }
        });
    }
}
