//! The two ways into the admins' queue that begin outside a race: a player's report, and a stored
//! name that the filter matches.

use std::sync::Arc;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;
use tilerace_core::PlayerId;
use tilerace_core::wire::Refusal;

use crate::accounts::Accounts;
use crate::cluster::{Allowance, Attempts, SharedCounts};
use crate::limits::{Address, Limits, too_many_reports};
use crate::players::Identity;
use crate::store::{Journal, Store, Subject, SubjectKind};
use crate::words::Decency;

const FROM_A_PLAYER: Allowance = Allowance { name: "reports", every_ms: 5 * 60_000, burst: 10 };
const MAX_NOTE_CHARS: usize = 200;
/// The filter reports no more stored names than this, whatever words the operator has given it.
const MAX_FILTERED: usize = 10_000;
const RETRY_EVERY: Duration = Duration::from_secs(10);

pub(crate) struct Reporting {
    accounts: Arc<Accounts>,
    store: Arc<Store>,
    journal: Arc<Journal>,
    limits: Arc<Limits>,
    by_player: Attempts<PlayerId>,
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct ReportForm {
    kind: SubjectKind,
    /// The id of the player, photo or race, or the tournament's code.
    subject: String,
    note: Option<String>,
}

impl Reporting {
    pub(crate) fn new(
        accounts: Arc<Accounts>,
        store: Arc<Store>,
        journal: Arc<Journal>,
        limits: Arc<Limits>,
        cluster: Option<SharedCounts>,
    ) -> Self {
        let by_player = Attempts::new(FROM_A_PLAYER, too_many_reports, cluster);
        Self { accounts, store, journal, limits, by_player }
    }

    pub(crate) async fn report(
        &self,
        from: Address,
        reporter: &Identity,
        ReportForm { kind, subject, note }: ReportForm,
    ) -> Result<(), Refusal> {
        let note =
            tilerace_tournament::pasted_line("note", &note.unwrap_or_default(), MAX_NOTE_CHARS)?;
        self.by_player.charge(reporter.id).await?;
        self.limits.reports.charge(from)?;
        reporter.ensure_stored(&self.journal).await?;
        self.await_row(&subject).await?;
        self.store.add_report(&Subject::parse(kind, &subject)?, reporter.id, note.as_deref()).await
    }

    /// The subject of a report or an action may be a visitor, or still on its way to the store.
    pub(crate) async fn await_row(&self, subject: &str) -> Result<(), Refusal> {
        if let Ok(player) = subject.parse() {
            self.accounts.identities.enrol(player).await?;
        }
        self.journal.flush().await
    }

    /// Goes over the stored names and titles in the background, if the filter has changed.
    pub(crate) fn check_stored_names(&self, decency: Arc<Decency>) {
        let store = self.store.clone();
        tokio::spawn(async move {
            while report_indecent(&store, &decency).await.is_err() {
                tokio::time::sleep(RETRY_EVERY).await;
            }
        });
    }
}

async fn report_indecent(store: &Store, decency: &Arc<Decency>) -> Result<(), Refusal> {
    let fingerprint = decency.fingerprint();
    if store.is_filtered_by(&fingerprint).await? {
        return Ok(());
    }
    let mut matches = Vec::new();
    for kind in [SubjectKind::Tournament, SubjectKind::Name] {
        let mut last = Subject { kind, id: String::new() };
        while matches.len() < MAX_FILTERED {
            let (mut names, decency) = (store.names_after(&last).await?, decency.clone());
            let Some((newest, _)) = names.last() else { break };
            last = newest.clone();
            let filtering = tokio::task::spawn_blocking(move || {
                names.retain(|(_, name)| decency.objects_to(name));
                names
            });
            matches.extend(filtering.await.unwrap_or_default());
        }
    }
    store.report_filtered(&fingerprint, &matches).await
}
