//! The audit log: who changed what, and how to take it back.

use schemars::JsonSchema;
use serde::Serialize;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};
use tilerace_core::refusal;
use tilerace_core::wire::Refusal;

use super::actions::{Change, Unchanged};
use super::{Action, Actor, reports};
use crate::clock;
use crate::store::columns::{Shown, from_json, text};
use crate::store::{LONG_TIMEOUT, Result, Store, within};

const ENTRIES_PER_PAGE: usize = 50;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "AuditEntry")]
pub(crate) struct Entry {
    pub(crate) id: i64,
    pub(crate) at: i64,
    /// None for the command line.
    pub(crate) by: Option<Shown>,
    pub(crate) action: String,
    /// An id or a code, or else empty.
    pub(crate) subject: String,
    /// The name that a rename gave, or else the subject's name or title as it is now.
    pub(crate) label: Option<String>,
    pub(crate) detail: Option<String>,
    pub(crate) can_undo: bool,
    /// The entry that this one took back.
    pub(crate) undoes: Option<i64>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct AuditPage {
    /// Newest first.
    pub(crate) entries: Vec<Entry>,
    cursor: Option<i64>,
}

impl Store {
    /// Returns the new entry, or none if things were so already.
    pub(crate) async fn act(&self, by: Actor, action: Action) -> Result<Option<Entry>, Refusal> {
        self.audited(async |db| {
            let change = action.apply(db, by).await?;
            Ok(note(db, by, change, None).await?)
        })
        .await
    }

    /// Takes an entry back, and reopens the reports that it settled.
    pub(crate) async fn undo(&self, by: Actor, entry: i64) -> Result<Option<Entry>, Refusal> {
        self.audited(async |db| {
            let change = undoing_of(db, entry).await?.apply(db, by).await?;
            let id = note(db, by, change, Some(entry)).await?;
            reports::reopen(db, entry).await?;
            Ok(id)
        })
        .await
    }

    /// `write` gives the id of the entry that it has made. It refuses before it writes anything.
    pub(super) async fn audited(
        &self,
        write: impl AsyncFnOnce(&mut AnyConnection) -> Result<i64, Unchanged>,
    ) -> Result<Option<Entry>, Refusal> {
        within(LONG_TIMEOUT, async {
            let mut db = self.begin().await?;
            let outcome = match write(&mut db).await {
                Ok(id) => Ok(entries_before(&mut db, id + 1, 1).await?.pop()),
                Err(Unchanged::AlreadySo) => Ok(None),
                Err(Unchanged::Refused(refusal)) => Err(refusal),
                Err(Unchanged::Failed(error)) => return Err(error),
            };
            db.commit().await.map(|()| outcome)
        })
        .await?
    }

    pub(crate) async fn audit_log(&self, before: Option<i64>) -> Result<AuditPage, Refusal> {
        let before = before.unwrap_or(i64::MAX);
        let mut entries =
            self.read(async |db| entries_before(db, before, ENTRIES_PER_PAGE + 1).await).await?;
        let has_more = entries.len() > ENTRIES_PER_PAGE;
        entries.truncate(ENTRIES_PER_PAGE);
        let cursor = entries.last().filter(|_| has_more).map(|entry| entry.id);
        Ok(AuditPage { entries, cursor })
    }
}

async fn undoing_of(db: &mut AnyConnection, entry: i64) -> Result<Action, Unchanged> {
    let query = sqlx::query_as::<_, (Option<String>, i64)>(
        "SELECT undo, (SELECT count(*) FROM audit WHERE subject = own.subject AND undoes = own.id)
         FROM audit own WHERE id = $1",
    );
    match query.bind(entry).fetch_optional(db).await? {
        Some((Some(undo), _)) => Ok(from_json(&undo)?),
        Some((None, 1..)) => Err(Unchanged::AlreadySo),
        Some(_) => Err(refusal!(
            NotNow,
            "cannot_undo",
            "That cannot be undone, or a later action has replaced it."
        )
        .into()),
        None => Err(refusal!(NotFound, "audit_entry", "The audit log has no such entry.").into()),
    }
}

/// Returns the new entry's id. The caller holds the writers' lock, so no other takes the same.
pub(super) async fn note(
    db: &mut AnyConnection,
    by: Actor,
    change: Change,
    undoes: Option<i64>,
) -> Result<i64> {
    let supersede = sqlx::query("UPDATE audit SET undo = NULL WHERE subject = $1 AND topic = $2");
    supersede.bind(&change.subject).bind(change.topic).execute(&mut *db).await?;
    let actor = match by {
        Actor::Admin(id) => Some(text(id)),
        Actor::CommandLine => None,
    };
    let id = sqlx::query_scalar(
        "INSERT INTO audit (id, acted_at, actor, action, subject, detail, topic, undo, undoes, errand,
                            given_name)
         VALUES ((SELECT coalesce(max(id), 0) + 1 FROM audit), $1, $2, $3, $4, $5, $6, $7, $8, $9, $10)
         RETURNING id",
    )
    .bind(clock::date() as i64)
    .bind(actor)
    .bind(change.action)
    .bind(&change.subject)
    .bind(change.detail)
    .bind(change.topic)
    .bind(change.undo.map(text))
    .bind(undoes)
    .bind(change.errand.map(text))
    .bind(change.given_name.map(text))
    .fetch_one(&mut *db)
    .await?;
    if let Some(subject) = change.settles {
        reports::settle(db, &subject, id).await?;
    }
    Ok(id)
}

/// Whether the log has this action on this subject.
pub(super) async fn has(db: &mut AnyConnection, change: &Change) -> Result<bool> {
    let query = sqlx::query("SELECT 1 FROM audit WHERE subject = $1 AND action = $2");
    Ok(query.bind(&change.subject).bind(change.action).fetch_optional(db).await?.is_some())
}

async fn entries_before(db: &mut AnyConnection, before: i64, limit: usize) -> Result<Vec<Entry>> {
    let query = sqlx::query(
        "SELECT audit.*, players.id AS player, name, kind,
                coalesce(given_name, (SELECT name FROM players WHERE id = subject),
                         (SELECT name FROM tournaments WHERE code = subject)) AS label
         FROM audit LEFT JOIN players ON players.id = actor
         WHERE audit.id < $1 ORDER BY audit.id DESC LIMIT $2",
    );
    query.bind(before).bind(limit as i64).fetch_all(db).await?.iter().map(entry_in).collect()
}

fn entry_in(row: &AnyRow) -> Result<Entry> {
    let actor: Option<String> = row.try_get("actor")?;
    Ok(Entry {
        id: row.try_get("id")?,
        at: row.try_get("acted_at")?,
        by: actor.map(|_| Shown::from_row(row)).transpose()?,
        action: row.try_get("action")?,
        subject: row.try_get("subject")?,
        label: row.try_get("label")?,
        detail: row.try_get("detail")?,
        can_undo: row.try_get::<Option<String>, _>("undo")?.is_some(),
        undoes: row.try_get("undoes")?,
    })
}
