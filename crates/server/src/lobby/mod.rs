//! The ways into and out of rooms and the queue, for a lone server and a node alike.
//!
//! Each socket has a [`Session`]. The [`Locator`] finds rooms by way of the directory, and a room
//! is either local or on a peer. For a seat on a peer, a proxy sits there for the session.
//!
//! Locks are taken in one order: a permit to recover, a session's turn, a player's place, a room's
//! gate, the room, and then a session's state or the proxies. Only those before the room are held
//! across an `await`.

mod acts;
mod audience;
mod census;
mod entering;
mod fan_out;
mod fixtures;
mod inbox;
mod listing;
mod locator;
mod messages;
mod pairing;
mod photos;
mod place;
mod players;
mod proxies;
mod questions;
mod recovery;
mod session;
mod sessions;
mod standby;
#[cfg(test)]
#[path = "../../../../tests/lobby/mod.rs"]
mod tests;

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tilerace_core::RoomCode;
use tilerace_core::room::Room;
use tilerace_core::wire::{Refusal, RoomView, SettingsPatch};
use tokio::sync::mpsc::UnboundedSender;
use tokio::time::timeout;

pub(crate) use audience::SOCKETS_PER_TURN;
pub(crate) use census::{Census, Waiter};
use locator::Locator;
use photos::PhotoCache;
use questions::{Question, unless_closed};
pub(crate) use session::Session;
use sessions::Sessions;

use crate::bots::Bots;
use crate::cluster::{Handlers, cut_off};
use crate::config::Config;
use crate::directory::{Directory, ownership};
use crate::rooms::{NewRoom, RoomHandle, Rooms, room_code};
use crate::store::Journal;

/// A node serves after this long, even if it is still taking rooms over.
const FIRST_SEARCH_TIMEOUT: Duration = Duration::from_secs(3);

pub(crate) struct Lobby {
    pub(crate) rooms: Arc<Rooms>,
    pub(crate) bots: Bots,
    pub(crate) sessions: Sessions,
    standbys: standby::Standbys,
    journal: Arc<Journal>,
    photos: PhotoCache,
    has_exhibition: bool,
    /// Gets each room that comes back from the store.
    restored: UnboundedSender<RoomHandle>,
    /// Each lease has its own. This is the latest, whose lease may be over.
    locator: Mutex<Option<Arc<Locator>>>,
}

impl Lobby {
    pub(crate) fn new(
        config: &Config,
        rooms: Arc<Rooms>,
        restored: UnboundedSender<RoomHandle>,
    ) -> Arc<Self> {
        Arc::new(Self {
            bots: Bots::new(rooms.clone(), config.limits.max_bots),
            journal: rooms.services.journal.clone(),
            rooms,
            sessions: Sessions::default(),
            standbys: standby::Standbys::default(),
            photos: PhotoCache::new(),
            has_exhibition: config.races.exhibition,
            restored,
            locator: Mutex::default(),
        })
    }

    /// Goes over to the directory of a new lease. [`Lobby::start`] comes next.
    pub(crate) fn begin(self: &Arc<Self>, directory: Arc<dyn Directory>, handlers: &mut Handlers) {
        let locator = Locator::new(self.clone(), directory);
        inbox::listen(&locator, handlers);
        *self.locator.lock() = Some(locator);
    }

    /// Starts pairing, and puts each session back where it was under the last lease. It returns
    /// once the stored rooms are back, so that `welcome` can name a player's room after a restart.
    pub(crate) async fn start(&self) {
        let Some(locator) = self.latest_locator() else { return };
        locator.spawn(pairing::pair_players);
        locator.spawn(standby::call_players);
        locator.spawn(Locator::renew_seats);
        for session in self.sessions.all() {
            // The last lease's bus may have delivered a seat while that lease was ending.
            session.orphan(None);
            session.recover_soon();
        }
        let restoring = async {
            ownership::start(&locator).await;
            locator.settling.wait().await;
        };
        match locator.directory.member() {
            Some(_) => _ = timeout(FIRST_SEARCH_TIMEOUT, restoring).await,
            None => restoring.await,
        }
        if self.has_exhibition
            && let Err(refusal) = self.open_exhibition().await
        {
            tracing::warn!(%refusal, "the exhibition cannot open");
        }
    }

    /// Ends the lease and gives up every room. Fails if the store, from which the next owners
    /// start, has not taken all that the rooms had saved.
    pub(crate) async fn end(&self) -> Result<(), Refusal> {
        self.latest_locator().inspect(|locator| locator.directory.lease().end());
        self.rooms.abandon_lapsed();
        self.sessions.all().iter().for_each(|session| _ = session.orphan(None));
        self.journal.flush().await
    }

    /// Fails on a node that is cut off from the others.
    pub(crate) async fn check_reach(&self) -> Result<(), Refusal> {
        self.locator().await.map(drop)
    }

    async fn locator(&self) -> Result<Arc<Locator>, Refusal> {
        let locator = self.latest_locator().ok_or_else(cut_off)?;
        locator.directory.check_reach().await.map(|()| locator)
    }

    fn latest_locator(&self) -> Option<Arc<Locator>> {
        self.locator.lock().clone()
    }

    /// Opens a room from [`Rooms::empty`] on this server, with nobody in it yet.
    pub(crate) async fn open(&self, room: NewRoom) -> Result<RoomHandle, Refusal> {
        self.locator().await?.open(room).await
    }

    async fn open_exhibition(&self) -> Result<(), Refusal> {
        let mut settings = SettingsPatch::default();
        settings.listed = Some(true);
        let room =
            self.rooms.empty(|now, timing, rng| Room::private(now, &settings, timing, rng))?;
        self.bots.start_exhibition(&self.open(room).await?);
        Ok(())
    }

    pub(crate) async fn view(&self, code: &str) -> Result<RoomView, Refusal> {
        self.locator().await?.ask(room_code(code)?, Question::View).await
    }

    /// Fails for a room that nobody may watch.
    pub(crate) async fn view_as_spectator(&self, code: &str) -> Result<RoomView, Refusal> {
        self.locator().await?.ask::<()>(room_code(code)?, Question::IsOpen).await?;
        self.view(code).await
    }

    pub(crate) async fn close_room(&self, room: RoomCode) -> Result<(), Refusal> {
        self.locator().await?.ask(room, Question::Close).await.or_else(unless_closed)
    }
}
