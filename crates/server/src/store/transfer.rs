//! Copies one database into an empty one, of either kind. Backup and restore are such copies.
//!
//! The copy is made in the source's own version of the schema, and a server migrates it at its
//! next start. So an old backup restores into any later version.

use std::collections::BTreeMap;

use futures_util::TryStreamExt;
use sqlx::any::{AnyArguments, AnyRow};
use sqlx::{AnyConnection, Arguments, AssertSqlSafe, Connection, Row};

use super::columns::placeholder_rows;
use super::location::{Location, describe};
use super::migrations::{self, LEDGER};
use super::{Backend, Result, postgres};

const ROWS_PER_INSERT: usize = 500;
/// Photos are large, and these rows are all in memory at once.
const PHOTOS_PER_INSERT: usize = 4;

/// A server fills this table when it starts, so a database with no other rows counts as empty.
const SETTINGS: &str = "settings";

/// Each table's columns, with their types.
type Tables = BTreeMap<String, Vec<(String, String)>>;

/// Hears the table being copied, and how many rows are done of how many in all.
pub(crate) type Report<'a> = &'a dyn Fn(&str, u64, u64);

/// Copies the source as of one moment, all or nothing, and returns the number of rows.
pub(crate) async fn transfer(
    from: &Location,
    to: &Location,
    report: Report<'_>,
) -> Result<u64, String> {
    let mut source = from.connect_to_existing().await?;
    let version = migrations::version(&mut source).await.map_err(|cause| from.unusable(&cause))?;
    let mut target = to.connect().await?;
    if to.backend() == Backend::Postgres {
        postgres::check_encoding(&mut target).await.map_err(|cause| to.unusable(&cause))?;
    }
    let in_target = |error| to.unusable(&describe(error));
    for table in tables(&mut target, to.backend()).await.map_err(in_target)?.keys() {
        if table != SETTINGS && count(&mut target, table).await.map_err(in_target)? > 0 {
            return Err(to.unusable("it is not empty, and nothing is ever overwritten"));
        }
    }
    migrations::reset_to(version, to.backend(), &mut target)
        .await
        .map_err(|cause| to.unusable(&cause))?;
    let copied =
        copy_rows((&mut source, from.backend()), (&mut target, to.backend()), report).await;
    let _ = (source.close().await, target.close().await);
    copied.map_err(|error| format!("Nothing was copied because {}.", describe(error)))
}

async fn copy_rows(
    (source, from): (&mut AnyConnection, Backend),
    (target, to): (&mut AnyConnection, Backend),
    report: Report<'_>,
) -> Result<u64> {
    let snapshot = match from {
        Backend::Sqlite => "BEGIN",
        Backend::Postgres => "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
    };
    sqlx::raw_sql(snapshot).execute(&mut *source).await?;
    sqlx::raw_sql(to.begin_writing()).execute(&mut *target).await?;
    let tables = tables(target, to).await?;
    if tables.contains_key(SETTINGS) {
        sqlx::query(AssertSqlSafe(format!("DELETE FROM {SETTINGS}"))).execute(&mut *target).await?;
    }
    let (mut done, mut total) = (0, 0);
    for table in tables.keys() {
        total += count(source, table).await?;
    }
    for (table, columns) in &tables {
        let names = columns.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ");
        let rows =
            sqlx::query(AssertSqlSafe(format!("SELECT {names} FROM {table}"))).fetch(&mut *source);
        let mut chunks = rows.try_chunks(if table.ends_with("photos") {
            PHOTOS_PER_INSERT
        } else {
            ROWS_PER_INSERT
        });
        while let Some(rows) = chunks.try_next().await.map_err(|failed| failed.1)? {
            let (list, values) =
                (placeholder_rows(rows.len(), columns.len()), values_of(&rows, columns)?);
            let insert = AssertSqlSafe(format!("INSERT INTO {table} ({names}) VALUES {list}"));
            sqlx::query_with(insert, values).execute(&mut *target).await?;
            done += rows.len() as u64;
            report(table, done, total);
        }
    }
    sqlx::raw_sql("COMMIT").execute(target).await.map(|_| done)
}

/// The values of some rows, in order. PostgreSQL wants even a NULL typed.
fn values_of(rows: &[AnyRow], columns: &[(String, String)]) -> Result<AnyArguments> {
    let mut values = AnyArguments::default();
    for row in rows {
        for (index, (_, kind)) in columns.iter().enumerate() {
            match kind.as_str() {
                "bigint" => values.add(row.try_get::<Option<i64>, _>(index)?),
                "double precision" => values.add(row.try_get::<Option<f64>, _>(index)?),
                "blob" | "bytea" => values.add(row.try_get::<Option<Vec<u8>>, _>(index)?),
                _ => values.add(row.try_get::<Option<String>, _>(index)?),
            }
            .map_err(sqlx::Error::Encode)?;
        }
    }
    Ok(values)
}

async fn tables(db: &mut AnyConnection, backend: Backend) -> Result<Tables> {
    let catalogue = match backend {
        Backend::Sqlite => {
            "SELECT m.name, c.name, lower(c.type) FROM sqlite_master m, pragma_table_info(m.name) c
             WHERE m.type = 'table' AND m.name NOT LIKE 'sqlite%' ORDER BY c.cid"
        }
        Backend::Postgres => {
            "SELECT table_name::text, column_name::text, data_type::text FROM information_schema.columns
             WHERE table_schema = current_schema() ORDER BY ordinal_position"
        }
    };
    let mut tables = Tables::new();
    for (table, column, kind) in
        sqlx::query_as::<_, (String, String, String)>(catalogue).fetch_all(db).await?
    {
        tables.entry(table).or_default().push((column, kind));
    }
    tables.remove(LEDGER);
    Ok(tables)
}

async fn count(db: &mut AnyConnection, table: &str) -> Result<u64> {
    let query = sqlx::query_scalar(AssertSqlSafe(format!("SELECT count(*) FROM \"{table}\"")));
    query.fetch_one(db).await.map(|rows: i64| rows as u64)
}
