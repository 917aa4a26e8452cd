//! Brings what `tilerace admin` or another node did to this server's memory and sockets.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use tilerace_core::wire::Refusal;
use tilerace_core::{Millis, PlayerId, refusal};

use super::sharing::Message;
use super::{Accounts, banned};
use crate::clock;
use crate::cluster::{Handlers, Lease};
use crate::store::Invalidation;

/// On PostgreSQL this also shows a second server that this one is at work.
const POLL_EVERY: Duration = Duration::from_secs(1);
/// Each poll looks this far back, since clocks differ and commits come out of order.
const OVERLAP_MS: Millis = 30_000;
const KEPT_MS: Millis = 24 * 60 * 60 * 1000;
const CLEAR_EVERY_MS: Millis = 60 * 60 * 1000;

pub(super) async fn follow(accounts: Arc<Accounts>) {
    let (mut since, mut applied, mut clear_at) = (0, BTreeSet::new(), 0);
    loop {
        tokio::time::sleep(POLL_EVERY).await;
        let now = clock::date();
        // The clock may have been set back.
        since = now.saturating_sub(OVERLAP_MS).min(since);
        // A failure only delays an invalidation.
        if apply_all(&accounts, since, &mut applied).await.is_none() {
            continue;
        }
        since = now.saturating_sub(OVERLAP_MS);
        applied.retain(|row| row.noted_at >= since);
        if now >= clear_at {
            clear_at = now + CLEAR_EVERY_MS;
            let _ = accounts.store.remove_invalidations_before(now.saturating_sub(KEPT_MS)).await;
        }
    }
}

async fn apply_all(
    accounts: &Accounts,
    since: Millis,
    applied: &mut BTreeSet<Invalidation>,
) -> Option<()> {
    let (mut last, mut all_applied) =
        (Invalidation { noted_at: since, player: String::new() }, true);
    loop {
        let rows = accounts.store.invalidations_after(&last).await?;
        let Some(newest) = rows.last().cloned() else { return all_applied.then_some(()) };
        for row in rows {
            let Ok(player) = row.player.parse() else { continue };
            if applied.contains(&row) || accounts.reload_player(player).await.is_ok() {
                applied.insert(row);
            } else {
                all_applied = false;
            }
        }
        last = newest;
    }
}

impl Accounts {
    /// Acts on what other nodes say about players, for as long as a lease lasts.
    pub(crate) fn listen(self: &Arc<Self>, lease: Arc<Lease>, handlers: &mut Handlers) {
        let accounts = self.clone();
        handlers.on(move |reply, message| {
            let own = accounts.clone();
            match message {
                Message::Whose(token) => {
                    let identity =
                        own.identities.cache.by_token(&token).filter(|one| !one.is_banned());
                    reply.answer(Ok(identity.map(|one| one.introduction(&own.journal))));
                }
                Message::PlayerChanged(id) => {
                    lease.spawn(async move { reply.answer(own.reload_player(id).await) });
                }
                Message::NameReserved { name, replacement } => {
                    lease.spawn(async move {
                        own.show_names(own.identities.displace(&name, &replacement).await).await;
                        reply.answer(Ok(()));
                    });
                }
            }
        });
    }

    /// Reads a player from the store again, and brings memory, rooms and sockets into line.
    async fn reload_player(&self, id: PlayerId) -> Result<(), Refusal> {
        let reloaded = self.reload_identity(id).await;
        self.corrections.correct_rooms_showing(id).await.and(reloaded)
    }

    async fn reload_identity(&self, id: PlayerId) -> Result<(), Refusal> {
        self.identities.cache.distrust_reads();
        let identity = self.identities.cache.by_id(id);
        // In a cluster a player is the concern of the nodes that they have used, and of those that
        // run their tournaments.
        if identity.is_none() && self.identities.sharing.is_on() && !self.tournaments.knows(id) {
            return Ok(());
        }
        let renames = identity.as_ref().map_or(0, |identity| identity.renames());
        self.journal.flush().await?;
        let Some(account) = self.store.account_by_id(id).await? else {
            return self.forget_deleted(id).await;
        };
        let tokens = self.store.tokens_of(id).await?;
        let (player, is_banned) = (account.player.clone(), account.banned);
        let changed = identity.map_or(Some(true), |identity| identity.reload(account, renames));
        self.revoke(id, |token| !tokens.iter().any(|kept| kept == token));
        if is_banned {
            self.lobby.sessions.expel(id, |_| true, &banned());
            self.lobby.evict(id).await?;
        } else if changed == Some(true) {
            self.show_names(vec![player]).await;
        }
        changed
            .map(drop)
            .ok_or_else(|| refusal!(Busy, "just_renamed", "The player has just been renamed."))
    }
}
