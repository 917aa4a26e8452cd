//! Accepts connections. `axum::serve` would set neither TCP_NODELAY nor a limit on the time to
//! send headers.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket};

const HEADER_TIMEOUT: Duration = Duration::from_secs(10);
const MAX_HEADER_BYTES: usize = 32 * 1024;
/// Fixes what a client that never reads costs the kernel, which would otherwise allow megabytes.
const SEND_BUFFER_BYTES: u32 = 64 * 1024;
const BACKLOG: u32 = 4096;
const ACCEPT_RETRY: Duration = Duration::from_millis(100);

pub(crate) fn bind(address: SocketAddr) -> Result<TcpListener, String> {
    listen(address).map_err(|error| {
        let cause = match error.kind() {
            ErrorKind::AddrInUse => "another program is using that port".into(),
            ErrorKind::AddrNotAvailable => "this machine has no such address".into(),
            ErrorKind::PermissionDenied => "this user may not open that port".into(),
            _ => error.to_string(),
        };
        format!("Cannot listen on {address} because {cause}; choose another with --listen.")
    })
}

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    socket.set_reuseaddr(cfg!(unix))?;
    socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

pub(crate) async fn accept(listener: TcpListener, router: Router) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIMEOUT)
        .max_buf_size(MAX_HEADER_BYTES);
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                // This fails only if the connection is gone already.
                let _ = stream.set_nodelay(true);
                let routes = TowerToHyperService::new(router.clone());
                let service = service_fn(move |mut request: Request<Incoming>| {
                    request.extensions_mut().insert(ConnectInfo(peer));
                    routes.call(request)
                });
                tokio::spawn(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
            }
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(ACCEPT_RETRY).await;
            }
        }
    }
}
