//! WebSockets: one task each, which reads requests and writes out its outbox.

mod handler;
mod heartbeat;
mod pump;
mod transport;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::body::Body;
use axum::extract::Request;
use axum::extract::ws::close_code;
use axum::response::Response;
use dashmap::DashMap;
use tilerace_core::client_bug;
use tilerace_core::wire::Refusal;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

use crate::access::Access;
use crate::accounts::Accounts;
use crate::challenges::Challenges;
use crate::config::LimitSettings;
use crate::limits::{Address, Limits};
use crate::lobby::Lobby;
use crate::moderation::Enforcer;
use crate::outbox::{Outbox, SocketId};
use crate::rivals::Rivals;
use crate::store::{Journal, Store};
use crate::tournaments::Tournaments;
use handler::Handler;
use transport::Transport;

/// Every open socket, and the services that they call.
pub(crate) struct Sockets {
    pub(crate) open: DashMap<SocketId, Arc<Outbox>>,
    /// Set when the server stops, after which a new socket is closed at once.
    pub(crate) is_closing: AtomicBool,
    /// None on a public server.
    pub(crate) access: Option<Arc<Access>>,
    pub(crate) enforcer: Arc<Enforcer>,
    pub(crate) lobby: Arc<Lobby>,
    pub(crate) accounts: Arc<Accounts>,
    pub(crate) tournaments: Arc<Tournaments>,
    pub(crate) challenges: Arc<Challenges>,
    pub(crate) rivals: Arc<Rivals>,
    pub(crate) store: Arc<Store>,
    pub(crate) journal: Arc<Journal>,
    pub(crate) limits: Arc<Limits>,
    pub(crate) settings: LimitSettings,
}

impl Sockets {
    /// With `has_pass`, its `hello` needs no access code.
    pub(crate) fn upgrade(
        self: Arc<Self>,
        from: Address,
        has_pass: bool,
        mut request: Request,
    ) -> Result<Response, Refusal> {
        let response = create_response_with_body(&request, Body::empty).map_err(|cause| {
            client_bug!(BadMessage, "This address takes only WebSockets. {cause}.")
        })?;
        let (permit, upgrade) = (self.limits.admit_socket(from), hyper::upgrade::on(&mut request));
        tokio::spawn(async move {
            let Some(mut socket) = Transport::accept(upgrade).await else { return };
            // Lent, because a future keeps a second copy of each argument that it owns.
            pump::run(&mut socket, &mut Handler::open(self, from, has_pass, permit)).await;
        });
        Ok(response)
    }

    pub(crate) fn count(&self) -> usize {
        self.open.len()
    }

    fn add(&self, outbox: &Arc<Outbox>) {
        self.open.insert(outbox.id, outbox.clone());
        if self.is_closing.load(Ordering::SeqCst) {
            outbox.close(close_code::RESTART);
        }
    }

    pub(crate) fn close_all(&self) {
        self.is_closing.store(true, Ordering::SeqCst);
        self.open.iter().for_each(|outbox| outbox.close(close_code::RESTART));
    }
}
