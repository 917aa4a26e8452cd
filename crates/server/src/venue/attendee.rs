//! One socket's way into and out of rooms.

use std::sync::Arc;

use serde_json::Number;
use tilerace_core::Millis;
use tilerace_core::room::Room;
use tilerace_core::wire::{ClientMessage, Create, Join, MoveBatch, Queue, Refusal, Watch};

use crate::app::App;
use crate::clock;
use crate::cluster::Guest;
use crate::limits::Budget;
use crate::live::{Link, Lobby, RoomHandle};

/// A socket that has said `hello`.
#[derive(Clone)]
pub(crate) enum Attendee {
    Alone(Arc<Lobby>, Arc<Link>),
    Node(Arc<Guest>),
}

impl Attendee {
    /// On a node it is in no room: a stand-in sits there for it.
    pub(crate) fn link(&self) -> &Link {
        match self {
            Self::Alone(_, link) => link,
            Self::Node(guest) => &guest.link,
        }
    }

    pub(crate) async fn queue(&self, request: &Queue) -> Result<(), Refusal> {
        match self {
            Self::Alone(lobby, link) => lobby.queue(link, request),
            Self::Node(guest) => guest.queue(request).await,
        }
    }

    /// The new room runs in this process.
    pub(crate) async fn create(
        &self,
        request: &Create,
        adjust: fn(&mut Room),
    ) -> Result<RoomHandle, Refusal> {
        match self {
            Self::Alone(lobby, link) => lobby.create(link, request, adjust),
            Self::Node(guest) => guest.create(request, adjust).await,
        }
    }

    pub(crate) async fn join(&self, request: &Join) -> Result<(), Refusal> {
        match self {
            Self::Alone(lobby, link) => lobby.join(link, request),
            Self::Node(guest) => guest.join(request).await,
        }
    }

    pub(crate) async fn watch(&self, request: &Watch) -> Result<(), Refusal> {
        match self {
            Self::Alone(lobby, link) => lobby.watch(link, request),
            Self::Node(guest) => guest.watch(request).await,
        }
    }

    pub(crate) async fn leave(&self) {
        match self {
            Self::Alone(lobby, link) => lobby.leave(link),
            Self::Node(guest) => guest.leave().await,
        }
    }

    /// Makes moves, or gives them back if they are for [`Attendee::play_and_wait`]. A remote seat's
    /// room keeps the budget itself, and sends any refusal.
    pub(crate) fn play(
        &self,
        batch: MoveBatch,
        round_trip_ms: Millis,
        reference: &Option<Number>,
        budget: &mut Budget,
    ) -> Result<Option<MoveBatch>, Refusal> {
        match self {
            Self::Node(guest) if guest.is_seated() => {
                if guest.is_hasty(&batch) {
                    return Ok(Some(batch));
                }
                guest.play(batch, round_trip_ms, reference.clone());
            }
            _ => {
                let (outcome, allowance) = self.link().play(batch, round_trip_ms);
                budget.charge_move(clock::now(), allowance).and(outcome)?;
            }
        }
        Ok(None)
    }

    /// Sends moves to a remote seat's room, and waits until it has them.
    pub(crate) async fn play_and_wait(
        &self,
        batch: MoveBatch,
        round_trip_ms: Millis,
        reference: Option<Number>,
    ) {
        if let Self::Node(guest) = self {
            guest.play(batch, round_trip_ms, reference);
            guest.catch_up().await;
        }
    }

    /// On a node, only the room knows who is racing.
    pub(crate) fn knows_its_race(&self) -> bool {
        matches!(self, Self::Alone(..))
    }

    /// Carries out a request that is for the socket's room.
    pub(crate) async fn act(&self, app: &App, message: ClientMessage) -> Result<(), Refusal> {
        match self {
            Self::Alone(_, link) => app.act(link, message),
            Self::Node(guest) => guest.act(app, message).await,
        }
    }

    pub(crate) fn has_remote_seat(&self) -> bool {
        matches!(self, Self::Node(guest) if guest.is_seated())
    }

    /// Waits for all that a seat's room has sent so far.
    pub(crate) async fn catch_up(&self) {
        if let Self::Node(guest) = self {
            guest.catch_up().await;
        }
    }

    /// Asks for a fresh `room`, or returns false if the socket is in none.
    pub(crate) fn resync(&self) -> bool {
        match self {
            Self::Alone(_, link) => link.resync(),
            Self::Node(guest) => guest.resync(),
        }
    }

    pub(crate) fn disconnect(&self) {
        match self {
            Self::Alone(lobby, link) => lobby.disconnect(link),
            Self::Node(guest) => guest.disconnect(),
        }
    }
}
