//! This server's sessions, by id and by player.

use std::sync::Arc;

use axum::extract::ws::close_code;
use dashmap::DashMap;
use tilerace_core::PlayerId;
use tilerace_core::wire::Refusal;

use super::Session;
use super::census::HeadCount;
use super::players::Whereabouts;
use super::session::Location;
use crate::cluster::cut_off;
use crate::directory::{Attachment, SessionId};
use crate::outbox::Frame;
use crate::rooms::{Displacement, Occupant};
use crate::store::TokenHash;

#[derive(Default)]
pub(crate) struct Sessions {
    by_id: DashMap<SessionId, Arc<Session>>,
    by_player: DashMap<PlayerId, Vec<Arc<Session>>>,
}

impl Sessions {
    pub(super) fn add(&self, session: &Arc<Session>) {
        self.by_id.insert(session.id, session.clone());
        self.by_player.entry(session.identity.id).or_default().push(session.clone());
    }

    pub(super) fn remove(&self, session: &Session) {
        self.by_id.remove(&session.id);
        self.by_player.remove_if_mut(&session.identity.id, |_, all| {
            all.retain(|other| other.id != session.id);
            all.is_empty()
        });
    }

    pub(super) fn get(&self, id: SessionId) -> Option<Arc<Session>> {
        self.by_id.get(&id).map(|session| session.clone())
    }

    pub(super) fn all(&self) -> Vec<Arc<Session>> {
        self.by_id.iter().map(|session| session.clone()).collect()
    }

    pub(super) fn of(&self, player: PlayerId) -> Vec<Arc<Session>> {
        self.by_player.get(&player).map(|all| all.clone()).unwrap_or_default()
    }

    pub(crate) fn queued_count(&self) -> usize {
        self.all().iter().filter(|session| session.is_queued()).count()
    }

    pub(super) fn displace(&self, attachment: Attachment, why: Displacement) {
        self.get(attachment.session).into_iter().for_each(|one| one.displaced(attachment, why));
    }

    pub(super) fn tell(&self, player: PlayerId, frame: &Frame) {
        self.of(player).iter().for_each(|one| one.tell(frame.clone()));
    }

    pub(crate) fn tell_all(&self, frame: &Frame) {
        self.all().iter().for_each(|one| one.tell(frame.clone()));
    }

    pub(super) fn online(&self, players: &[PlayerId]) -> Vec<PlayerId> {
        players.iter().copied().filter(|player| self.by_player.contains_key(player)).collect()
    }

    pub(super) fn head_count(&self) -> HeadCount {
        HeadCount::of(self.by_player.iter().map(|entry| *entry.key()), self.by_player.len())
    }

    /// Has each of a player's sockets send a fresh `welcome`.
    pub(crate) fn welcome_again(&self, player: PlayerId, found: Option<Whereabouts>) {
        self.of(player).iter().for_each(|session| session.welcome(found));
    }

    /// Tells the sockets that came with some of a player's tokens why they must go, and closes them.
    pub(crate) fn expel(
        &self,
        player: PlayerId,
        is_revoked: impl Fn(&TokenHash) -> bool,
        why: &Refusal,
    ) {
        for session in self.of(player).iter().filter(|session| is_revoked(&session.token)) {
            session.outbox.refuse(why.clone());
            session.outbox.close(close_code::POLICY);
        }
    }

    /// Tells everyone in a room or a queue why nothing happens there.
    pub(crate) fn tell_of_outage(&self) {
        let affected = self.all().into_iter().filter(|one| !matches!(one.at(), Location::Nowhere));
        affected.for_each(|session| session.outbox.refuse(cut_off()));
    }
}
