//! What an admin can do, from `/admin` or the command line. It works on the store alone, so it needs
//! no running server. One that runs follows within a second, by its [`Enforcer`] and by the
//! store's invalidations.

mod enforcer;
mod order;
mod reporting;
mod usage;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use tilerace_core::wire::Refusal;
use tilerace_core::{Millis, Name, Player, PlayerId, client_bug, refusal};

pub(crate) use enforcer::Enforcer;
pub(crate) use order::{ANNOUNCEMENT_MS, Order, OrderForm};
pub(crate) use reporting::{ReportForm, Reporting};
use usage::RecentUse;

use crate::accounts::check_reservable;
use crate::clock;
use crate::store::{
    Action, Actor, Announcement, DayOfUse, Entry, Reported, Store, Suspicion, is_same_name,
    no_such_player,
};

const MAX_ANNOUNCEMENT_CHARS: usize = 300;

pub(crate) struct Moderation {
    store: Arc<Store>,
    recent_use: RecentUse,
}

/// Something that waits for an admin's judgement.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "case", rename_all = "snake_case")]
pub(crate) enum Case {
    Report(Reported),
    #[serde(untagged)]
    Suspicion(Suspicion),
}

impl Moderation {
    pub(crate) fn new(store: Arc<Store>) -> Self {
        Self { store, recent_use: RecentUse::default() }
    }

    /// Asks the store, so that a demotion counts from the very next request.
    pub(crate) async fn check_admin(&self, player: PlayerId) -> Result<(), Refusal> {
        match self.store.account_by_id(player).await? {
            Some(account) if account.admin && !account.banned => Ok(()),
            _ => Err(refusal!(NotHost, "not_admin", "Only this server's admins can do that.")),
        }
    }

    pub(crate) async fn queue(&self) -> Result<Vec<Case>, Refusal> {
        let reports = self.store.reported().await?.into_iter().map(Case::Report);
        Ok(reports.chain(self.store.suspicions().await?.into_iter().map(Case::Suspicion)).collect())
    }

    pub(crate) async fn recent_use(&self) -> (Vec<DayOfUse>, bool) {
        self.recent_use.days(&self.store).await
    }

    /// Returns the entry in the audit log, or none if things were so already.
    pub(crate) async fn carry_out(
        &self,
        by: Actor,
        order: Order,
    ) -> Result<Option<Entry>, Refusal> {
        let action = match order {
            Order::Undo(entry) => return self.store.undo(by, entry).await,
            Order::Rename(player, name) => {
                Action::Rename(player, self.name_for(player, name).await?)
            }
            Order::Announce { text, for_ms } => {
                Action::Announce(Some(announcement(&text, for_ms)?))
            }
            Order::Plain(action) => action,
        };
        self.store.act(by, action).await
    }

    /// The name that is made up is no guest's name, so that its owner can have a password.
    async fn name_for(&self, player: PlayerId, chosen: Option<Name>) -> Result<Name, Refusal> {
        let Some(name) = chosen else {
            return Ok(format!("Player {:.6}", player.to_string()).parse()?);
        };
        let account = self.store.account_by_id(player).await?.ok_or_else(no_such_player)?;
        if account.password_hash.is_some() {
            check_reservable(&name)?;
        }
        Ok(name)
    }

    /// Reads an id, or the name of a player who has a password.
    pub(crate) async fn player(&self, text: &str) -> Result<Player, Refusal> {
        if let Ok(id) = text.parse()
            && let Some(account) = self.store.account_by_id(id).await?
        {
            return Ok(account.player);
        }
        let unknown = || {
            client_bug!(
                BadValue,
                "No player has that id, and no registered player that name. Try `tilerace admin find`."
            )
        };
        let name = text.parse().map_err(|_| unknown())?;
        let player = self.store.account_by_name(&name).await?.ok_or_else(unknown)?.player;
        let Player { id, name: found, .. } = &player;
        if !is_same_name(found, &name) {
            return Err(client_bug!(
                BadValue,
                "No registered player has that name. If you mean {found}, give their id, {id}."
            ));
        }
        Ok(player)
    }
}

fn announcement(text: &str, for_ms: Millis) -> Result<Announcement, Refusal> {
    let blank = || refusal!(BadValue, "announcement_blank", "An announcement needs some text.");
    let text = tilerace_tournament::pasted_line("text", text, MAX_ANNOUNCEMENT_CHARS)?
        .ok_or_else(blank)?;
    Ok(Announcement { text, ends_at: clock::date() + for_ms })
}
