//! The schema's versions. Each failure is the end of a sentence that begins "… cannot be used because".

use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{AnyConnection, AssertSqlSafe, Connection, SqlSafeStr};

use super::Backend;
use super::location::describe;

/// In order. One that has been released is never edited, since its checksum is stored.
const MIGRATIONS: &[(&str, &str)] = &[
    ("schema", include_str!("../../migrations/0001_schema.sql")),
    ("names and forfeits", include_str!("../../migrations/0002_names_and_forfeits.sql")),
    ("origins", include_str!("../../migrations/0003_origins.sql")),
    ("tournaments", include_str!("../../migrations/0004_tournaments.sql")),
    ("challenges", include_str!("../../migrations/0005_challenges.sql")),
    ("practice", include_str!("../../migrations/0006_practice.sql")),
    ("moderation", include_str!("../../migrations/0007_moderation.sql")),
    ("reviews", include_str!("../../migrations/0008_reviews.sql")),
];
const LATEST: i64 = MIGRATIONS.len() as i64;
const NEWER: &str = "a newer version of Tilerace wrote it; upgrade this one";

/// The table in which sqlx notes the migrations that have run.
pub(super) const LEDGER: &str = "_sqlx_migrations";

pub(super) async fn run(backend: Backend, db: &mut AnyConnection) -> Result<(), String> {
    if let Ok(from @ ..LATEST) = version(db).await {
        tracing::info!(from, to = LATEST, "upgrading the database");
    }
    run_to(LATEST, backend, db).await
}

/// Gives a database with no rows the schema of exactly this version.
pub(super) async fn reset_to(
    wanted: i64,
    backend: Backend,
    db: &mut AnyConnection,
) -> Result<(), String> {
    if version(db).await.is_ok_and(|found| found > wanted) {
        return Err(
            "it has a later schema than the source; use one that no server has started on".into()
        );
    }
    run_to(wanted, backend, db).await
}

/// The version that a database has, if this program knows it.
pub(super) async fn version(db: &mut AnyConnection) -> Result<i64, String> {
    let query = sqlx::query_scalar(AssertSqlSafe(format!("SELECT max(version) FROM {LEDGER}")));
    match query.fetch_one(db).await {
        Ok(Some(version @ ..=LATEST)) => Ok(version),
        Ok(Some(_)) => Err(NEWER.into()),
        Err(error) if !error.to_string().contains(LEDGER) => Err(describe(error)),
        _ => Err("it is not Tilerace's".into()),
    }
}

/// Fails unless the database is at the version that this program's queries expect.
pub(super) async fn check_current(db: &mut AnyConnection) -> Result<(), String> {
    match version(db).await? {
        LATEST => Ok(()),
        _ => Err("it is from an older version; start this version's server on it once".into()),
    }
}

/// All in one transaction. So after a failure or a kill, the release that wrote the database can
/// still open it.
async fn run_to(version: i64, backend: Backend, db: &mut AnyConnection) -> Result<(), String> {
    let migrations = MIGRATIONS.iter().zip(1..).map(|(&(name, sql), version)| {
        // A checkout with other line endings must give the same checksum.
        let sql = sql.replace("\r\n", "\n");
        let sql = if backend == Backend::Postgres { sql.replace(" BLOB", " BYTEA") } else { sql };
        Migration::new(
            version,
            name.into(),
            MigrationType::Simple,
            AssertSqlSafe(sql).into_sql_str(),
            false,
        )
    });
    let mut migrator = Migrator::with_migrations(migrations.collect());
    // Nodes that start together take turns by the transaction's lock, which lasts until the commit.
    migrator.set_locking(false);
    let mut transaction = db.begin_with(backend.begin_writing()).await.map_err(describe)?;
    migrator.run_direct(Some(version), &mut *transaction, false).await.map_err(explain)?;
    transaction.commit().await.map_err(describe)
}

fn explain(error: MigrateError) -> String {
    match error {
        MigrateError::VersionMissing(_) => NEWER.into(),
        MigrateError::VersionMismatch(_) => {
            "its schema is not one that Tilerace has released".into()
        }
        MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => describe(error),
        other => other.to_string(),
    }
}
