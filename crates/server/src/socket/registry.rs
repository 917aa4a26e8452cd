//! Every open socket, for the rare word that must reach one from outside its room.

use std::sync::Arc;

use axum::extract::ws::close_code;
use dashmap::DashMap;
use tilerace_core::wire::Refusal;
use tilerace_core::{PlayerId, RoomCode};

use crate::outbox::{Outbox, SocketId};
use crate::store::TokenHash;

#[derive(Default)]
pub(crate) struct Sockets {
    open: DashMap<SocketId, Arc<Outbox>>,
    by_player: DashMap<PlayerId, Vec<(TokenHash, Arc<Outbox>)>>,
}

impl Sockets {
    pub(super) fn add(&self, outbox: &Arc<Outbox>) {
        self.open.insert(outbox.id, outbox.clone());
    }

    pub(super) fn remove(&self, outbox: &Outbox) {
        self.open.remove(&outbox.id);
    }

    pub(super) fn sign_in(&self, player: PlayerId, token: TokenHash, outbox: &Arc<Outbox>) {
        self.by_player.entry(player).or_default().push((token, outbox.clone()));
    }

    pub(super) fn sign_off(&self, player: PlayerId, outbox: &Outbox) {
        self.by_player.remove_if_mut(&player, |_, sockets| {
            sockets.retain(|(_, other)| other.id != outbox.id);
            sockets.is_empty()
        });
    }

    pub(crate) fn count(&self) -> usize {
        self.open.len()
    }

    pub(crate) fn close_all(&self) {
        self.open.iter().for_each(|outbox| outbox.close(close_code::RESTART));
    }

    fn of(&self, player: PlayerId) -> Vec<(TokenHash, Arc<Outbox>)> {
        self.by_player.get(&player).map(|sockets| sockets.clone()).unwrap_or_default()
    }

    /// Has each of a player's sockets send a fresh `welcome`.
    pub(crate) fn welcome_again(&self, player: PlayerId, room: Option<RoomCode>) {
        self.of(player).iter().for_each(|(_, outbox)| outbox.owe_welcome(room));
    }

    /// Tells the sockets that came with some of a player's tokens why they must go, and closes them.
    pub(crate) fn expel(
        &self,
        player: PlayerId,
        is_revoked: impl Fn(&TokenHash) -> bool,
        why: &Refusal,
    ) {
        for (_, outbox) in self.of(player).iter().filter(|(token, _)| is_revoked(token)) {
            outbox.refuse(why.clone());
            outbox.close(close_code::POLICY);
        }
    }
}
