//! Where players and rooms are found: in this server's own lobby, or anywhere in a cluster.
//! Sockets and routes ask here, and so work the same on both.

mod acts;
mod attendee;

use std::sync::Arc;

use axum::body::Bytes;
use tilerace_core::room::Command;
use tilerace_core::wire::{Refusal, RoomView};
use tilerace_core::{PhotoId, Player, PlayerId, RoomCode};

pub(crate) use attendee::Attendee;

use crate::app::App;
use crate::cluster::Node;
use crate::limits::Address;
use crate::live::{Link, Lobby, RoomHandle, Seating, room_code};
use crate::photos::Photo;

pub(crate) enum Venue {
    Alone(Arc<Lobby>),
    Node(Arc<Node>),
}

impl Venue {
    pub(crate) fn admit(&self, link: Link) -> Attendee {
        match self {
            Self::Alone(lobby) => Attendee::Alone(lobby.clone(), Arc::new(link)),
            Self::Node(node) => Attendee::Node(node.admit(link)),
        }
    }

    /// Fails on a node that is cut off from the others.
    pub(crate) async fn check_reach(&self) -> Result<(), Refusal> {
        match self {
            Self::Alone(_) => Ok(()),
            Self::Node(node) => node.term().await.map(drop),
        }
    }

    /// Hands a node's rooms over to the others.
    pub(crate) async fn close(&self) {
        if let Self::Node(node) = self {
            node.resign().await;
        }
    }

    /// Of this process's own sockets.
    pub(crate) fn queued_count(&self) -> usize {
        match self {
            Self::Alone(lobby) => lobby.queued_count(),
            Self::Node(node) => node.queued_count(),
        }
    }

    pub(crate) async fn seating(&self, player: PlayerId) -> Result<Option<Seating>, Refusal> {
        match self {
            Self::Alone(lobby) => Ok(lobby
                .room_of(player)
                .and_then(|room| room.read(|room| Seating::of(room, player)))),
            Self::Node(node) => node.term().await?.seating(player).await,
        }
    }

    /// Where a player holds a seat, as far as can be told at once.
    pub(crate) async fn room_of(&self, player: PlayerId) -> Option<RoomCode> {
        match self {
            Self::Alone(_) => Some(self.seating(player).await.ok()??.room),
            Self::Node(node) => node.term().await.ok()?.room_of(player).await,
        }
    }

    /// Takes a player out of their seat, whichever socket holds it.
    pub(crate) async fn evict(&self, player: PlayerId) -> Result<(), Refusal> {
        match self {
            Self::Alone(lobby) => lobby.evict(player),
            Self::Node(node) => node.term().await?.evict(player).await?,
        }
        Ok(())
    }

    /// Shows a player's new name in their room.
    pub(crate) async fn update(&self, player: Player) -> Result<(), Refusal> {
        match self {
            Self::Alone(lobby) => lobby
                .room_of(player.id)
                .map_or(Ok(()), |room| room.command_for(player.id, Command::Update(player))),
            Self::Node(node) => node.term().await?.update(player).await,
        }
    }

    pub(crate) async fn view(&self, code: &str) -> Result<RoomView, Refusal> {
        match self {
            Self::Alone(lobby) => Ok(lobby.rooms.find(code)?.read(|room| room.view(None))),
            Self::Node(node) => node.term().await?.view(room_code(code)?).await,
        }
    }

    /// A page of the live list, and how many rooms are on the list in all.
    pub(crate) async fn list(
        &self,
        offset: usize,
        limit: usize,
    ) -> Result<(Vec<RoomView>, usize), Refusal> {
        match self {
            Self::Alone(lobby) => {
                let ranking = lobby.rooms.ranking();
                let page = ranking.iter().skip(offset).take(limit);
                Ok((
                    page.filter_map(|&(_, code)| lobby.rooms.listed_view(code)).collect(),
                    ranking.len(),
                ))
            }
            Self::Node(node) => Ok(node.term().await?.list(offset, limit).await),
        }
    }

    /// Whether a photo from this player would be taken.
    pub(crate) async fn check_photo(&self, code: &str, from: PlayerId) -> Result<(), Refusal> {
        match self {
            Self::Alone(lobby) => lobby.rooms.find(code)?.read(|room| room.check_photo_from(from)),
            Self::Node(node) => node.term().await?.check_photo(room_code(code)?, from).await,
        }
    }
}

impl App {
    pub(crate) async fn upload_photo(
        &self,
        code: &str,
        host: PlayerId,
        from: Address,
        photo: Photo,
    ) -> Result<(), Refusal> {
        match &self.venue {
            Venue::Alone(_) => {
                self.show_photo(&self.rooms.find(code)?, host, Some(from), photo).await
            }
            Venue::Node(node) => {
                node.term().await?.upload_photo(room_code(code)?, host, from, photo).await
            }
        }
    }

    pub(crate) async fn show_photo(
        &self,
        room: &RoomHandle,
        host: PlayerId,
        from: Option<Address>,
        photo: Photo,
    ) -> Result<(), Refusal> {
        room.show_photo(host, self.rooms.hold_photo(&self.photos, &photo, from)?)?;
        // The photo is shown whether or not it would survive a crash.
        let _ = self.journal.flush().await;
        Ok(())
    }

    pub(crate) async fn photo(&self, id: PhotoId) -> Result<Option<Bytes>, Refusal> {
        match (self.photos.get(id), &self.venue) {
            (None, Venue::Node(node)) => node.term().await?.photo(id).await,
            (own, _) => Ok(own),
        }
    }
}
