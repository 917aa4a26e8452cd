//! What the nodes of a cluster tell each other about players. On a lone server none of it does
//! anything.
//!
//! A message makes a change count everywhere at once. A node that misses it finds an invalidation
//! in the store.

use std::sync::Arc;

use redis::{FromRedisValue, ToRedisArgs};
use serde::{Deserialize, Serialize};
use tilerace_core::wire::Refusal;
use tilerace_core::{Name, Player, PlayerId};

use crate::cluster::{Node, Topic, encode};
use crate::players::{Identity, Introduction};
use crate::store::TokenHash;

/// How long a visitor who only looks is known on every node.
const VISITOR_SECONDS: u64 = 24 * 60 * 60;

#[derive(Serialize, Deserialize)]
pub(super) enum Message {
    /// Gives the [`Introduction`] of a token's player, from memory alone.
    Whose(TokenHash),
    /// For a change that the store has already.
    PlayerChanged(PlayerId),
    NameReserved {
        name: Name,
        replacement: Name,
    },
}

impl Topic for Message {
    const NAME: &str = "accounts";
}

pub(super) struct Sharing(pub(super) Option<Arc<Node>>);

impl Sharing {
    pub(super) fn is_on(&self) -> bool {
        self.0.is_some()
    }

    /// Waits, briefly, until every other node has acted on it.
    pub(super) async fn tell_all(&self, message: Message) {
        if let Some(member) = self.0.as_ref().and_then(|node| node.latest()) {
            member.ask_all::<()>(&message).await;
        }
    }

    /// Lets a player come back by way of any node while the store is away.
    pub(super) async fn ask_whose(&self, token: TokenHash) -> Option<Identity> {
        let member = self.0.as_ref()?.member().await.ok()?;
        let answers = member.ask_all(&Message::Whose(token)).await;
        let Introduction { player, is_registered, is_stored } =
            answers.into_iter().find_map(|(_, answer)| answer)?;
        let name = player.name.clone();
        let identity = if is_stored {
            Identity::without_account(player)
        } else {
            Identity::visitor(player, token)
        };
        if is_registered {
            identity.register(name);
        }
        Some(identity)
    }

    /// Lets a player who has no row come back by way of another node. If this fails they are a new
    /// guest there, as after a restart. The token is for a visitor who is new.
    pub(super) async fn keep_visitor(&self, player: &Player, token: Option<&TokenHash>) {
        let id = player.id.to_string();
        if let Some(token) = token
            && self
                .call::<()>("set", ("token", hex::encode(token), &id, VISITOR_SECONDS))
                .await
                .is_err()
        {
            return;
        }
        let _ = self.call::<()>("set", ("visitor", &id, encode(player), VISITOR_SECONDS)).await;
    }

    pub(super) async fn visitor(&self, id: PlayerId) -> Result<Option<Player>, Refusal> {
        let text: Option<String> = self.call("get", ("visitor", id.to_string())).await?;
        Ok(text.and_then(|text| serde_json::from_str(&text).ok()))
    }

    pub(super) async fn visitor_by_token(
        &self,
        token: &TokenHash,
    ) -> Result<Option<Player>, Refusal> {
        let id: Option<String> = self.call("get", ("token", hex::encode(token))).await?;
        let Some(id) = id.and_then(|id| id.parse().ok()) else { return Ok(None) };
        self.visitor(id).await
    }

    /// Without this, a guest's token that is revoked in the store would still count as a visitor's.
    pub(super) async fn forget_visitor(&self, id: PlayerId) {
        let _ = self.call::<()>("delete", ("visitor", id.to_string())).await;
    }

    async fn call<T: FromRedisValue + Default>(
        &self,
        name: &str,
        arguments: impl ToRedisArgs,
    ) -> Result<T, Refusal> {
        let Some(node) = &self.0 else { return Ok(T::default()) };
        node.member().await?.call(name, arguments).await
    }
}
