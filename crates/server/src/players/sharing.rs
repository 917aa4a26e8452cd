//! What the nodes of a cluster tell each other about players. On a server that stands alone, none
//! of it does anything.
//!
//! Word of a change makes it count everywhere at once. A node that misses the word finds a notice
//! in the store.

use std::sync::atomic::Ordering;

use serde::{Deserialize, Serialize};
use tilerace_core::wire::Refusal;
use tilerace_core::{Name, Player, PlayerId};

use super::{Identity, Players};
use crate::limits::Address;
use crate::store::TokenHash;

/// A player as one node describes them to another.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Introduction {
    pub(crate) player: Player,
    pub(crate) is_registered: bool,
    pub(crate) is_stored: bool,
    /// Told only to a room that they join, for the limits on what they do there.
    pub(crate) from: Option<Address>,
}

impl Players {
    pub(crate) fn introduction(&self, identity: &Identity) -> Introduction {
        let is_stored = !identity.is_visitor()
            && self.journal.is_durable(identity.enrolled_by.load(Ordering::Relaxed));
        Introduction {
            player: identity.player(),
            is_registered: identity.is_registered(),
            is_stored,
            from: None,
        }
    }

    /// Whose token this is, from memory alone.
    pub(crate) fn introduce(&self, token: &TokenHash) -> Option<Introduction> {
        self.known
            .by_token(token)
            .filter(|identity| !identity.is_banned())
            .map(|identity| self.introduction(&identity))
    }

    /// Lets a player come back by way of any node while the store is away.
    pub(super) async fn known_to_another_node(&self, token: TokenHash) -> Option<Identity> {
        let Introduction { player, is_registered, is_stored, .. } =
            self.node.as_ref()?.ask_whose(token).await?;
        let name = player.name.clone();
        let identity =
            if is_stored { Identity::house(player) } else { Identity::visitor(player, token) };
        if is_registered {
            identity.register(name);
        }
        Some(identity)
    }

    /// Lets a player who has no row come back by way of another node.
    pub(super) async fn share_visitor(&self, player: &Player, token: Option<&TokenHash>) {
        if let Some(node) = &self.node {
            // Failing that they are a new guest there, as after a restart.
            let _ = node.keep_visitor(player, token).await;
        }
    }

    pub(super) async fn visitor_of_another_node(
        &self,
        token: TokenHash,
    ) -> Result<Option<Identity>, Refusal> {
        let Some(node) = &self.node else { return Ok(None) };
        let Some(player) = node.visitor_by_token(&token).await? else { return Ok(None) };
        Ok(match self.store.account_by_id(player.id).await? {
            Some(account) if account.password_hash.is_some() || account.banned => {
                self.store.account_by_token(&token).await?.map(Identity::stored)
            }
            // A room's owner may have added the row before the visitor's own node added the token.
            account => {
                Some(Identity::visitor(account.map_or(player, |account| account.player), token))
            }
        })
    }

    /// A player whom the store does not have.
    pub(crate) async fn visitor(&self, id: PlayerId) -> Result<Option<Player>, Refusal> {
        match (self.known.by_id(id), &self.node) {
            (None, Some(node)) => node.visitor(id).await,
            (known, _) => Ok(known.map(|identity| identity.player())),
        }
    }

    /// Or a guest's token that is revoked in the store would still count as a visitor's.
    pub(super) async fn forget_visitor(&self, id: PlayerId) {
        if let Some(node) = &self.node {
            let _ = node.forget_visitor(id).await;
        }
    }

    /// For a change that the store has, with its notice.
    pub(super) async fn share_change(&self, id: PlayerId) {
        if let Some(node) = &self.node {
            node.tell_of_change(id).await;
        }
    }

    /// For a guest's new name, which is still in the journal.
    pub(super) async fn share_rename(&self, id: PlayerId) {
        if self.node.is_some() && self.journal.flush().await.is_ok() {
            let _ = self.store.post_notice(id).await;
            self.share_change(id).await;
        }
    }

    pub(super) async fn share_reservation(&self, name: &Name, stand_in: &Name) {
        if let Some(node) = &self.node {
            node.tell_of_reservation(name, stand_in).await;
        }
    }

    /// Catches up with races that other nodes ran. A stale rating only makes a worse pairing.
    pub(crate) async fn refresh_ratings(&self, identity: &Identity) {
        if let Ok(ratings) = self.store.ratings_of(identity.id).await {
            identity.set_ratings(ratings);
        }
    }
}
