//! Finds rooms, wherever they run, and owns those that run here. It lasts as long as one lease, as
//! does everything that it holds.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use tilerace_core::room::Room;
use tilerace_core::wire::{Refusal, ServerMessage};
use tilerace_core::{PlayerId, RoomCode, refusal};
use tokio::sync::{Notify, Semaphore};
use tokio::time::sleep;
use tokio_util::task::TaskTracker;

use super::census::SharedCensus;
use super::fan_out::FanOuts;
use super::listing::SharedListing;
use super::messages::Message;
use super::proxies::Proxies;
use super::questions::Question;
use super::{Lobby, place};
use crate::cluster::{Lease, Peer, no_answer};
use crate::directory::Directory;
use crate::directory::ownership::{self, Found, MAX_OWNERS_TRIED, Owner, Ownership};
use crate::rooms::{NewRoom, Observer, RoomHandle, SpectatorBatch, no_such_room};
use crate::store::{ROOMS, Stored};
use crate::telemetry;

const RECOVERED_AT_ONCE: usize = 64;

pub(super) struct Locator {
    pub(super) lobby: Arc<Lobby>,
    pub(super) directory: Arc<dyn Directory>,
    pub(super) ownership: Ownership,
    pub(super) proxies: Arc<Proxies>,
    pub(super) fan_outs: FanOuts,
    pub(super) listing: SharedListing,
    pub(super) census: SharedCensus,
    pub(super) recovering: Semaphore,
    pub(super) queue_changed: Notify,
    /// The tasks for players who came back from the store with two places.
    pub(super) settling: TaskTracker,
}

pub(super) enum RoomRef {
    Local(RoomHandle),
    Remote(Peer),
}

impl Locator {
    pub(super) fn new(lobby: Arc<Lobby>, directory: Arc<dyn Directory>) -> Arc<Self> {
        // A closed tracker still takes tasks, and waiting for it ends whenever it has none.
        let settling = TaskTracker::new();
        settling.close();
        Arc::new(Self {
            ownership: Ownership::new(&ROOMS, directory.clone(), lobby.journal.clone()),
            lobby,
            directory,
            proxies: Arc::default(),
            fan_outs: FanOuts::default(),
            listing: SharedListing::default(),
            census: SharedCensus::default(),
            recovering: Semaphore::new(RECOVERED_AT_ONCE),
            queue_changed: Notify::new(),
            settling,
        })
    }

    /// Starts a task that stops when the lease ends.
    pub(super) fn spawn<F>(self: &Arc<Self>, task: impl FnOnce(Arc<Self>) -> F)
    where
        F: Future<Output: Send> + Send + 'static,
    {
        self.lease().spawn(task(self.clone()));
    }

    /// Every other node.
    pub(super) fn peers(&self) -> Vec<Peer> {
        self.directory.member().map(|member| member.peers()).unwrap_or_default()
    }

    /// The answers of the other nodes that give one in time.
    pub(super) async fn ask_peers<T: DeserializeOwned>(&self, question: &Message) -> Vec<T> {
        let Some(member) = self.directory.member() else { return Vec::new() };
        member.ask_all(question).await.into_iter().map(|(_, answer)| answer).collect()
    }

    /// A stored room that has no owner comes to this server.
    pub(super) async fn find(self: &Arc<Self>, code: RoomCode) -> Result<RoomRef, Refusal> {
        match ownership::find(self, &code.to_string()).await? {
            Found::Here(room) => Ok(RoomRef::Local(room)),
            Found::At(peer) => Ok(RoomRef::Remote(peer)),
            Found::TooNew => Err(refusal!(
                Busy,
                "upgrading",
                "That room is waiting for an upgraded server. Try again in a moment."
            )),
            Found::Nowhere => Err(no_such_room()),
        }
    }

    pub(super) async fn ask<T: DeserializeOwned>(
        self: &Arc<Self>,
        code: RoomCode,
        question: Question,
    ) -> Result<T, Refusal> {
        self.reach(code, &Message::Room(code, question.clone()), |room| {
            serde_json::from_value(question.answer(room, self.lease().id)?).map_err(|_| no_answer())
        })
        .await
    }

    /// Runs `local` if a room is here, and else sends its owner a message that does the same.
    pub(super) async fn reach<T: DeserializeOwned>(
        self: &Arc<Self>,
        code: RoomCode,
        remote: &Message,
        local: impl FnOnce(&RoomHandle) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        for _ in 0..MAX_OWNERS_TRIED {
            let owner = match self.find(code).await? {
                RoomRef::Local(room) => return local(&room),
                RoomRef::Remote(owner) => owner,
            };
            if let Some(answer) = owner.ask(remote).await {
                return answer;
            }
        }
        Err(no_answer())
    }

    pub(super) async fn open(self: &Arc<Self>, room: NewRoom) -> Result<RoomHandle, Refusal> {
        self.ownership.claim(&[room.room.code().to_string()]).await?;
        Ok(self.lobby.rooms.open(room, self, vec![]))
    }

    /// Keeps the directory from forgetting who sits in this server's rooms.
    pub(super) async fn renew_seats(self: Arc<Self>) -> Result<(), Refusal> {
        loop {
            sleep(ownership::RENEW_EVERY).await;
            for room in self.lobby.rooms.all() {
                let elsewhere = self.directory.keep_seats(room.code(), &room.read(clients)).await?;
                self.settle_soon(&room, elsewhere);
            }
        }
    }

    fn settle_soon(self: &Arc<Self>, room: &RoomHandle, players: Vec<PlayerId>) {
        for player in players {
            self.spawn(|own| self.settling.track_future(place::settle(own, room.clone(), player)));
        }
    }
}

/// Everyone with a seat, but for the built-in bots.
fn clients(room: &Room) -> Vec<PlayerId> {
    room.seated().filter(|player| !player.is_house()).map(|player| player.id).collect()
}

impl Owner for Locator {
    type Thing = RoomHandle;

    fn ownership(&self) -> &Ownership {
        &self.ownership
    }

    fn running(&self, id: &str) -> Option<RoomHandle> {
        self.lobby.rooms.get(id.parse().ok()?)
    }

    fn running_ids(&self) -> Vec<String> {
        self.lobby.rooms.all().iter().map(|room| room.code().to_string()).collect()
    }

    async fn restore(self: &Arc<Self>, stored: Stored) -> Result<Found<RoomHandle>, Refusal> {
        let new = match self.lobby.rooms.restore(stored).await? {
            Found::Here(new) => new,
            Found::TooNew => return Ok(Found::TooNew),
            Found::At(_) | Found::Nowhere => return Ok(Found::Nowhere),
        };
        metrics::counter!(telemetry::TAKEOVERS).increment(self.directory.member().is_some().into());
        let elsewhere = self.directory.keep_seats(new.room.code(), &clients(&new.room)).await?;
        let room = self.lobby.rooms.open(new, self, vec![]);
        self.settle_soon(&room, elsewhere);
        let _ = self.lobby.restored.send(room.clone());
        Ok(Found::Here(room))
    }

    fn is_draining(&self) -> bool {
        self.lobby.rooms.is_draining()
    }
}

impl Observer for Locator {
    fn lease(&self) -> &Arc<Lease> {
        self.directory.lease()
    }

    fn unseated(self: &Arc<Self>, room: &RoomHandle, player: PlayerId) {
        self.spawn(|own| place::forget_seat(own, room.clone(), player));
    }

    fn tell(&self, player: PlayerId, news: &ServerMessage) {
        self.lobby.tell_player(player, news);
    }

    fn broadcast(&self, batch: SpectatorBatch) {
        self.fan_outs.publish(self.directory.member(), batch);
    }

    fn superseded(&self) {
        self.directory.superseded();
    }

    fn closed(self: &Arc<Self>, room: &RoomHandle) {
        ownership::give_up(self, room.code().to_string());
    }
}
