//! Brings what `tilerace admin` did, in a process of its own, to this server's memory and sockets.

use std::sync::Arc;
use std::time::Duration;

use tilerace_core::PlayerId;
use tilerace_core::wire::Refusal;

use crate::app::App;

const POLL_EVERY: Duration = Duration::from_secs(1);

pub(crate) async fn follow_notices(app: Arc<App>) {
    loop {
        tokio::time::sleep(POLL_EVERY).await;
        // A notice stays until it has been heeded, so a failure only puts it off.
        for notice in app.store.notices().await.unwrap_or_default() {
            if reload(&app, notice.player).await.is_ok() {
                let _ = app.store.remove_notice(&notice).await;
            }
        }
    }
}

async fn reload(app: &App, id: PlayerId) -> Result<(), Refusal> {
    let Some(account) = app.store.account_by_id(id).await? else { return Ok(()) };
    let tokens = app.store.tokens_of(id).await?;
    let (player, banned) = (account.player.clone(), account.banned);
    let renamed = app.players.known.by_id(id).is_none_or(|identity| identity.reload(account));
    app.revoke(id, |token| !tokens.iter().any(|kept| kept == token));
    if banned {
        app.sockets.expel(id, |_| true, &super::banned());
        app.lobby.evict(id);
    } else if renamed {
        app.show_names(vec![player]);
    }
    Ok(())
}
