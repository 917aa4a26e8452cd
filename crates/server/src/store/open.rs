//! Opens the database and migrates it, or says why not and leaves it as it was.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io;
use std::path::Path;
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::any::AnyPoolOptions;
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{AnyConnection, AnyPool, AssertSqlSafe, Connection, SqlSafeStr};

use super::{Backend, Result, Store};
use crate::config::Database;

/// In order. One that has been released is never edited, since its checksum is stored.
const MIGRATIONS: &[(&str, &str)] = &[("schema", include_str!("../../migrations/0001_schema.sql"))];

const FILE_NAME: &str = "tilerace.db";
const READERS: u32 = 4;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// Every page of a SQLite file up to this size is checked at start. A larger one would delay it.
const MAX_CHECKED_BYTES: u64 = 64 * 1024 * 1024;

impl Store {
    pub(crate) async fn open(database: &Database) -> Result<Self, String> {
        sqlx::any::install_default_drivers();
        match &database.database_url {
            // Checked here and not by the flag's parser, whose complaint would repeat a password.
            Some(url) if !url.starts_with("postgres://") && !url.starts_with("postgresql://") => {
                Err("The --database-url must begin with postgres://; leave it out to use SQLite."
                    .into())
            }
            Some(url) => Self::connect(Backend::Postgres, url, None).await.map_err(|cause| {
                format!("The PostgreSQL database cannot be used because {cause}.")
            }),
            None => Self::open_sqlite(&database.data_dir).await,
        }
    }

    async fn open_sqlite(folder: &Path) -> Result<Self, String> {
        let path = folder.join(FILE_NAME);
        let lock = lock(folder, &path)?;
        let refuse =
            |cause| format!("The database {} cannot be used because {cause}.", path.display());
        let text = path.to_str().ok_or_else(|| refuse("its path is not UTF-8".into()))?;
        let url = format!("sqlite:{}", utf8_percent_encode(text, NON_ALPHANUMERIC));
        let bytes = fs::metadata(&path).map_or(0, |file| file.len());
        if (1..=MAX_CHECKED_BYTES).contains(&bytes) {
            check_pages(&url).await.map_err(refuse)?;
        }
        let store = Self::connect(Backend::Sqlite, &format!("{url}?mode=rwc"), Some(lock)).await;
        store.map_err(refuse)
    }

    async fn connect(backend: Backend, url: &str, lock: Option<File>) -> Result<Self, String> {
        let connecting = tokio::time::timeout(CONNECT_TIMEOUT, AnyConnection::connect(url)).await;
        let mut first = connecting.or(Err("it does not answer"))?.map_err(describe)?;
        let migrated = migrate(backend, &mut first).await;
        let _ = first.close().await;
        migrated?;
        let (readers, writer) = (pool(backend, url, READERS), pool(backend, url, 1));
        Ok(Self {
            backend,
            readers: readers.map_err(describe)?,
            writer: writer.map_err(describe)?,
            _lock: lock,
        })
    }
}

fn pool(backend: Backend, url: &str, connections: u32) -> Result<AnyPool> {
    let settings = match backend {
        Backend::Sqlite => "PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 67108864",
        // Compiling a query costs more than any of ours takes to run.
        Backend::Postgres => "SET jit = off",
    };
    AnyPoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(CONNECT_TIMEOUT)
        .test_before_acquire(backend == Backend::Postgres)
        .after_connect(move |db, _| {
            Box::pin(async move { sqlx::raw_sql(settings).execute(db).await.map(drop) })
        })
        .connect_lazy(url)
}

/// Makes sure that the folder can be written, and that this is the only server to use it.
fn lock(folder: &Path, database: &Path) -> Result<File, String> {
    let open = |path: &Path, create| OpenOptions::new().append(true).create(create).open(path);
    let lock = fs::create_dir_all(folder)
        .and_then(|()| open(&folder.join("tilerace.lock"), true))
        .and_then(
            |lock| if database.exists() { open(database, false).and(Ok(lock)) } else { Ok(lock) },
        )
        .map_err(|error| unwritable(folder, &error))?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::Error(error)) => Err(unwritable(folder, &error)),
        Err(TryLockError::WouldBlock) => Err(format!(
            "Another Tilerace server is using {}; stop it, or choose another --data-dir.",
            database.display()
        )),
    }
}

fn unwritable(folder: &Path, error: &io::Error) -> String {
    let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.into());
    let folder = folder.display();
    #[cfg(unix)]
    if error.kind() == io::ErrorKind::PermissionDenied {
        let user = rustix::process::geteuid().as_raw();
        return format!(
            "User id {user} may not write to the data folder {folder}; run `chown -R {user} {folder}` \
             (under Docker, on the host's folder that is mounted there), or choose another --data-dir."
        );
    }
    format!("The data folder {folder} cannot be written ({error}); choose another --data-dir.")
}

async fn check_pages(url: &str) -> Result<(), String> {
    let mut db = AnyConnection::connect(&format!("{url}?mode=ro")).await.map_err(describe)?;
    let verdict = sqlx::query_scalar::<_, String>("PRAGMA quick_check(1)").fetch_one(&mut db).await;
    let _ = db.close().await;
    if verdict.map_err(describe)? == "ok" { Ok(()) } else { Err(CORRUPT.into()) }
}

const CORRUPT: &str = "the file is corrupt or is no SQLite database; restore it from a backup";

fn describe(error: sqlx::Error) -> String {
    let text = error.to_string().replace('\n', " ");
    if text.contains("not a database") || text.contains("malformed") {
        CORRUPT.into()
    } else {
        format!("of an {text}")
    }
}

async fn migrate(backend: Backend, db: &mut AnyConnection) -> Result<(), String> {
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
    let migrator = Migrator::with_migrations(migrations.collect());
    migrator.run_direct(None, db, false).await.map_err(|error| match error {
        MigrateError::VersionMissing(_) => {
            "a newer version of Tilerace wrote it; upgrade this one".into()
        }
        MigrateError::VersionMismatch(_) => {
            "its schema is not one that Tilerace has released".into()
        }
        MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _) => describe(error),
        other => other.to_string(),
    })?;
    if backend == Backend::Sqlite {
        sqlx::raw_sql("PRAGMA journal_mode = WAL").execute(db).await.map_err(describe)?;
    }
    Ok(())
}
