//! WebSockets: one task each, which reads requests and writes out its outbox.

mod heartbeat;
mod pump;
mod registry;
mod session;
mod transport;

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Request, State};
use axum::response::Response;
use tilerace_core::wire::{ErrorCode, Refusal};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

pub(crate) use registry::Sockets;

use crate::app::App;
use crate::limits::Address;
use session::Session;
use transport::Transport;

pub(crate) async fn upgrade(
    State(app): State<Arc<App>>,
    from: Address,
    mut request: Request,
) -> Result<Response, Refusal> {
    let response = create_response_with_body(&request, Body::empty).map_err(|cause| {
        ErrorCode::BadMessage.because(format!("This address takes only WebSockets. {cause}."))
    })?;
    let (permit, upgrade) = (app.limits.admit_socket(from), hyper::upgrade::on(&mut request));
    tokio::spawn(async move {
        let Some(mut socket) = Transport::accept(upgrade).await else { return };
        // Lent, because a future keeps a second copy of each argument that it owns.
        pump::run(&mut socket, &mut Session::open(app, from, permit)).await;
    });
    Ok(response)
}
