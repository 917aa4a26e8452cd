//! WebSockets: one task each, which reads requests and writes out its outbox.

mod handler;
mod heartbeat;
mod pump;
mod transport;

use std::sync::Arc;

use axum::body::Body;
use axum::extract::Request;
use axum::extract::ws::close_code;
use axum::response::Response;
use dashmap::DashMap;
use tilerace_core::wire::{ErrorCode, Refusal};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use crate::accounts::Accounts;
use crate::config::LimitSettings;
use crate::limits::{Address, Limits};
use crate::lobby::Lobby;
use crate::outbox::{Outbox, SocketId};
use crate::store::{Journal, Store};
use handler::Handler;
use transport::Transport;

/// Every open socket, and the services that they call.
pub(crate) struct Sockets {
    pub(crate) open: DashMap<SocketId, Arc<Outbox>>,
    pub(crate) lobby: Arc<Lobby>,
    pub(crate) accounts: Arc<Accounts>,
    pub(crate) store: Arc<Store>,
    pub(crate) journal: Arc<Journal>,
    pub(crate) limits: Arc<Limits>,
    pub(crate) settings: LimitSettings,
}

impl Sockets {
    pub(crate) fn upgrade(
        self: Arc<Self>,
        from: Address,
        mut request: Request,
    ) -> Result<Response, Refusal> {
        let response = create_response_with_body(&request, Body::empty).map_err(|cause| {
            ErrorCode::BadMessage.because(format!("This address takes only WebSockets. {cause}."))
        })?;
        let (permit, upgrade) = (self.limits.admit_socket(from), hyper::upgrade::on(&mut request));
        tokio::spawn(async move {
            let Some(mut socket) = Transport::accept(upgrade).await else { return };
            // Lent, because a future keeps a second copy of each argument that it owns.
            pump::run(&mut socket, &mut Handler::open(self, from, permit)).await;
        });
        Ok(response)
    }

    pub(crate) fn count(&self) -> usize {
        self.open.len()
    }

    pub(crate) fn close_all(&self) {
        self.open.iter().for_each(|outbox| outbox.close(close_code::RESTART));
    }
}
