//! Brings what `tilerace admin` or another node did to this server's memory and sockets.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use tilerace_core::wire::{ErrorCode, Refusal};
use tilerace_core::{Millis, PlayerId};

use crate::app::App;
use crate::clock;
use crate::store::Notice;

/// On PostgreSQL this also shows a second server that this one is at work.
const POLL_EVERY: Duration = Duration::from_secs(1);
/// Each poll looks this far back, since clocks differ and commits come out of order.
const OVERLAP_MS: Millis = 30_000;
const KEPT_MS: Millis = 24 * 60 * 60 * 1000;
const CLEAR_EVERY_MS: Millis = 60 * 60 * 1000;

pub(crate) async fn follow_notices(app: Arc<App>) {
    let (mut since, mut heeded, mut clear_at) = (0, BTreeSet::new(), 0);
    loop {
        tokio::time::sleep(POLL_EVERY).await;
        let now = clock::date();
        // The clock may have been set back.
        since = now.saturating_sub(OVERLAP_MS).min(since);
        // A failure only puts a notice off.
        if heed_all(&app, since, &mut heeded).await.is_none() {
            continue;
        }
        since = now.saturating_sub(OVERLAP_MS);
        heeded.retain(|notice| notice.noted_at >= since);
        if now >= clear_at {
            clear_at = now + CLEAR_EVERY_MS;
            let _ = app.store.remove_notices_before(now.saturating_sub(KEPT_MS)).await;
        }
    }
}

async fn heed_all(app: &App, since: Millis, heeded: &mut BTreeSet<Notice>) -> Option<()> {
    let (mut last, mut all_heeded) = (Notice { noted_at: since, player: String::new() }, true);
    loop {
        let notices = app.store.notices_after(&last).await?;
        let Some(newest) = notices.last().cloned() else { return all_heeded.then_some(()) };
        for notice in notices {
            let Ok(player) = notice.player.parse() else { continue };
            if heeded.contains(&notice) || app.reload_player(player).await.is_ok() {
                heeded.insert(notice);
            } else {
                all_heeded = false;
            }
        }
        last = newest;
    }
}

impl App {
    /// Takes the store's word on a player.
    pub(crate) async fn reload_player(&self, id: PlayerId) -> Result<(), Refusal> {
        let reloaded = self.reload_identity(id).await;
        self.correct_rooms_showing(id).await.and(reloaded)
    }

    async fn reload_identity(&self, id: PlayerId) -> Result<(), Refusal> {
        self.players.known.distrust_reads();
        let identity = self.players.known.by_id(id);
        // In a cluster a player is the concern of the nodes that they have used.
        if identity.is_none() && self.players.node.is_some() {
            return Ok(());
        }
        let renames = identity.as_ref().map_or(0, |identity| identity.renames());
        self.journal.flush().await?;
        let Some(account) = self.store.account_by_id(id).await? else {
            return self.forget_deleted(id).await;
        };
        let tokens = self.store.tokens_of(id).await?;
        let (player, banned) = (account.player.clone(), account.banned);
        let changed = identity.map_or(Some(true), |identity| identity.reload(account, renames));
        self.revoke(id, |token| !tokens.iter().any(|kept| kept == token));
        if banned {
            self.sockets.expel(id, |_| true, &super::banned());
            self.venue.evict(id).await?;
        } else if changed == Some(true) {
            self.show_names(vec![player]).await;
        }
        changed
            .map(drop)
            .ok_or_else(|| ErrorCode::Busy.because("The player has just been renamed."))
    }
}
