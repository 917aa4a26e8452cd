//! The practice that accounts keep.

use std::collections::{BTreeMap, HashMap};

use schemars::JsonSchema;
use serde::Serialize;
use sqlx::{AnyConnection, AssertSqlSafe, Row};
use tilerace_core::wire::Refusal;
use tilerace_core::{PlayerId, Size};
use tilerace_records::practice::{Stamp, Usage, Verdict};

use super::columns::{flag, parse, placeholder_rows, placeholders, text};
use super::{PracticeRow, Result, Store};
use crate::clock;

const ROWS_PER_PAGE: i64 = 200;
/// A page ends with the row that takes it past this.
const BYTES_PER_PAGE: i64 = 256 << 10;
const COLUMNS: [&str; 9] =
    ["player", "id", "sequence", "changed_at", "bytes", "size", "time_ms", "facts", "moves"];

/// A row of `practice_accounts`.
#[derive(Default)]
pub(crate) struct PracticeAccount {
    pub(crate) sequence: i64,
    bytes: i64,
    entries: i64,
    pub(crate) on_profile: bool,
}

pub(crate) struct PracticeWrite {
    /// The account's sequence before the write.
    pub(crate) previous: i64,
    pub(crate) account: PracticeAccount,
    /// The ids that there was no room for.
    pub(crate) left_out: Vec<String>,
}

pub(crate) struct PracticePage {
    pub(crate) rows: Vec<PracticeRow>,
    /// The sequence of the last row.
    pub(crate) cursor: i64,
    pub(crate) account: PracticeAccount,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct PracticeTally {
    solves: i64,
    best_ms: i64,
}

impl PracticeAccount {
    pub(crate) fn usage(&self, max_bytes: u64) -> Usage {
        Usage { bytes: self.bytes as u64, max_bytes, entries: self.entries as u64 }
    }
}

impl Store {
    pub(crate) async fn practice_account(&self, id: PlayerId) -> Result<PracticeAccount, Refusal> {
        self.read(async |db| Ok(account(db, &text(id)).await?.unwrap_or_default())).await
    }

    pub(crate) async fn show_practice(&self, id: PlayerId, shown: bool) -> Result<(), Refusal> {
        let update = sqlx::query("UPDATE practice_accounts SET on_profile = $2 WHERE player = $1");
        let update = update.bind(text(id)).bind(i64::from(shown));
        self.write(async |db| {
            open_account(db, &text(id)).await?;
            update.execute(db).await.map(drop)
        })
        .await
    }

    /// Keeps those that are newer than the account's copies, as far as there is room. None if the
    /// player has been deleted. No two rows may have one id.
    pub(crate) async fn add_practice(
        &self,
        id: PlayerId,
        rows: Vec<PracticeRow>,
        max_bytes: u64,
    ) -> Result<Option<PracticeWrite>, Refusal> {
        let player = text(id);
        self.write(async |db| {
            let Some(mut account) = open_account(db, &player).await? else { return Ok(None) };
            let kept = stamps(db, &player, &rows).await?;
            let (previous, mut usage) = (account.sequence, account.usage(max_bytes));
            let (mut news, mut left_out) = (Vec::new(), Vec::new());
            for row in rows {
                match usage.admit(row.stamp(), kept.get(&row.id).copied()) {
                    Verdict::Write => news.push(row),
                    Verdict::Full => left_out.push(row.id),
                    Verdict::Skip => {}
                }
            }
            if !news.is_empty() {
                // Led by the date, so that a device's cursor stays good after an older backup is restored.
                let first = (previous + 1).max(clock::date() as i64 * 1000);
                account.sequence = first + news.len() as i64 - 1;
                (account.bytes, account.entries) = (usage.bytes as i64, usage.entries as i64);
                upsert(db, &player, first, news).await?;
                save_account(db, &player, &account).await?;
            }
            Ok(Some(PracticeWrite { previous, account, left_out }))
        })
        .await
    }

    /// What has been written since `after`, oldest first.
    pub(crate) async fn practice_after(
        &self,
        id: PlayerId,
        after: i64,
    ) -> Result<PracticePage, Refusal> {
        let sizes = sqlx::query_as::<_, (i64, i64)>(
            "SELECT sequence, bytes FROM practice WHERE player = $1 AND sequence > $2
             ORDER BY sequence LIMIT $3",
        );
        let rows = sqlx::query(
            "SELECT id, changed_at, facts, moves FROM practice
             WHERE player = $1 AND sequence > $2 AND sequence <= $3 ORDER BY sequence",
        );
        let player = text(id);
        self.read(async |db| {
            let sizes = sizes.bind(&player).bind(after).bind(ROWS_PER_PAGE);
            let (mut cursor, mut total) = (after, 0);
            for (sequence, bytes) in sizes.fetch_all(&mut *db).await? {
                (cursor, total) = (sequence, total + bytes);
                if total > BYTES_PER_PAGE {
                    break;
                }
            }
            let rows = rows.bind(&player).bind(after).bind(cursor).fetch_all(&mut *db).await?;
            let rows = rows.iter().map(PracticeRow::read).collect::<Result<_>>()?;
            let account = account(db, &player).await?.unwrap_or_default();
            Ok(PracticePage { rows, cursor, account })
        })
        .await
    }
}

/// Empty unless the player has chosen to show it.
pub(super) async fn on_profile(
    db: &mut AnyConnection,
    player: &str,
) -> Result<BTreeMap<Size, PracticeTally>> {
    if !account(db, player).await?.is_some_and(|account| account.on_profile) {
        return Ok(BTreeMap::new());
    }
    let tallies = sqlx::query_as::<_, (String, i64, i64)>(
        "SELECT size, count(*), min(time_ms) FROM practice
         WHERE player = $1 AND time_ms IS NOT NULL GROUP BY size",
    );
    let tally = |(size, solves, best_ms)| Ok((parse(size)?, PracticeTally { solves, best_ms }));
    tallies.bind(player).fetch_all(db).await?.into_iter().map(tally).collect()
}

async fn account(db: &mut AnyConnection, player: &str) -> Result<Option<PracticeAccount>> {
    let query = sqlx::query("SELECT * FROM practice_accounts WHERE player = $1").bind(player);
    let Some(row) = query.fetch_optional(db).await? else { return Ok(None) };
    Ok(Some(PracticeAccount {
        sequence: row.try_get("sequence")?,
        bytes: row.try_get("bytes")?,
        entries: row.try_get("entries")?,
        on_profile: flag(&row, "on_profile")?,
    }))
}

/// None for a player who has been deleted, so that a request in flight leaves nothing of theirs.
async fn open_account(db: &mut AnyConnection, player: &str) -> Result<Option<PracticeAccount>> {
    let insert = sqlx::query(
        "INSERT INTO practice_accounts (player) SELECT id FROM players WHERE id = $1
         ON CONFLICT DO NOTHING",
    );
    insert.bind(player).execute(&mut *db).await?;
    account(db, player).await
}

async fn save_account(
    db: &mut AnyConnection,
    player: &str,
    account: &PracticeAccount,
) -> Result<()> {
    let update = sqlx::query(
        "UPDATE practice_accounts SET sequence = $2, bytes = $3, entries = $4 WHERE player = $1",
    );
    let update = update.bind(player).bind(account.sequence);
    update.bind(account.bytes).bind(account.entries).execute(db).await.map(drop)
}

async fn stamps(
    db: &mut AnyConnection,
    player: &str,
    rows: &[PracticeRow],
) -> Result<HashMap<String, Stamp>> {
    if rows.is_empty() {
        return Ok(HashMap::new());
    }
    let ids = placeholders(2, rows.len());
    let sql =
        format!("SELECT id, changed_at, bytes FROM practice WHERE player = $1 AND id IN {ids}");
    let query = sqlx::query_as::<_, (String, i64, i64)>(AssertSqlSafe(sql)).persistent(false);
    let query = rows.iter().fold(query.bind(player), |query, row| query.bind(&row.id));
    let stamp = |(id, at, bytes)| (id, Stamp { changed_at: at as u64, bytes: bytes as u64 });
    Ok(query.fetch_all(db).await?.into_iter().map(stamp).collect())
}

/// One statement for all, since races wait to be saved while this holds the writer.
async fn upsert(
    db: &mut AnyConnection,
    player: &str,
    first: i64,
    rows: Vec<PracticeRow>,
) -> Result<()> {
    let updates = COLUMNS[2..].iter().map(|column| format!("{column} = excluded.{column}"));
    let sql = format!(
        "INSERT INTO practice ({}) VALUES {} ON CONFLICT (player, id) DO UPDATE SET {}",
        COLUMNS.join(", "),
        placeholder_rows(rows.len(), COLUMNS.len()),
        updates.collect::<Vec<_>>().join(", "),
    );
    let mut query = sqlx::query(AssertSqlSafe(sql)).persistent(false);
    for (row, sequence) in rows.into_iter().zip(first..) {
        let (bytes, (size, time_ms)) = (row.stamp().bytes, row.for_profile.unzip());
        query = query
            .bind(player)
            .bind(row.id)
            .bind(sequence)
            .bind(row.changed_at as i64)
            .bind(bytes as i64)
            .bind(size.map(text))
            .bind(time_ms.map(|ms| ms as i64))
            .bind(row.facts)
            .bind(row.moves);
    }
    query.execute(db).await.map(drop)
}
