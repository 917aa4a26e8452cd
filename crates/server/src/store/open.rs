//! Opens the database, or says why not and leaves it as it was.

use std::fs::{self, File};

use sqlx::any::AnyPoolOptions;
use sqlx::{AnyConnection, AnyPool, Connection};

use super::location::{CONNECT_TIMEOUT, CORRUPT, Location, describe};
use super::{Backend, Store, migrations};

const READERS: u32 = 4;
/// Every page of a SQLite file up to this size is checked at start. A larger one would delay it.
const MAX_CHECKED_BYTES: u64 = 64 * 1024 * 1024;

/// The first key of our PostgreSQL advisory locks, which spells "tile".
const LOCK_SPACE: i32 = 0x7469_6c65;

/// Each of a server's PostgreSQL connections holds a shared lock of this number, for others to see.
#[derive(Clone, Copy, PartialEq)]
enum Server {
    Alone = 1,
    Node = 2,
}

impl Store {
    /// For a server: creates or migrates the database.
    pub(crate) async fn open(location: &Location, is_node: bool) -> Result<Self, String> {
        let lock = location.lock()?;
        if let Location::Sqlite(path) = location
            && fs::metadata(path).is_ok_and(|file| (1..=MAX_CHECKED_BYTES).contains(&file.len()))
        {
            check_pages(location).await?;
        }
        let mut db = location.connect().await?;
        let mut prepared = migrations::run(location.backend(), &mut db).await;
        if prepared.is_ok() && location.backend() == Backend::Sqlite {
            prepared = sqlx::raw_sql("PRAGMA journal_mode = WAL")
                .execute(&mut db)
                .await
                .map(drop)
                .map_err(describe);
        }
        if location.backend() == Backend::Postgres && has_stranger(&mut db, is_node).await {
            tracing::warn!(
                "another server is using this database; stop one, or give both a --redis-url"
            );
        }
        let _ = db.close().await;
        prepared.map_err(|cause| location.unusable(&cause))?;
        Self::with_pools(location, lock, Some(if is_node { Server::Node } else { Server::Alone }))
    }

    /// For a command that works beside a running server.
    pub(crate) async fn visit(location: &Location) -> Result<Self, String> {
        let mut db = location.connect_to_existing().await?;
        let checked = migrations::check_current(&mut db).await;
        let _ = db.close().await;
        checked.map_err(|cause| location.unusable(&cause))?;
        Self::with_pools(location, None, None)
    }

    fn with_pools(
        location: &Location,
        lock: Option<File>,
        server: Option<Server>,
    ) -> Result<Self, String> {
        Ok(Self {
            backend: location.backend(),
            readers: pool(location, READERS, server)?,
            writer: pool(location, 1, server)?,
            _lock: lock,
        })
    }
}

fn pool(location: &Location, connections: u32, server: Option<Server>) -> Result<AnyPool, String> {
    let backend = location.backend();
    let settings = match backend {
        Backend::Sqlite => {
            "PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 67108864; PRAGMA temp_store = MEMORY"
        }
        // Compiling a query costs more than any of ours takes to run. A server that stalls in a
        // transaction would keep its locks from the others.
        Backend::Postgres => "SET jit = off; SET idle_in_transaction_session_timeout = '3s'",
    };
    AnyPoolOptions::new()
        .max_connections(connections)
        // Opening one later could fail, if the open files have run out by then.
        .min_connections(1)
        .max_lifetime(None)
        .acquire_timeout(CONNECT_TIMEOUT)
        .test_before_acquire(backend == Backend::Postgres)
        .after_connect(move |db, _| {
            Box::pin(async move {
                sqlx::raw_sql(settings).execute(&mut *db).await?;
                if let Some(server) = server.filter(|_| backend == Backend::Postgres) {
                    let mark = sqlx::query("SELECT 1 FROM pg_advisory_lock_shared($1, $2)");
                    mark.bind(LOCK_SPACE).bind(server as i32).execute(db).await?;
                }
                Ok(())
            })
        })
        .connect_lazy(&location.url("rw"))
        .map_err(|error| location.unusable(&describe(error)))
}

/// Whether a server that would not share its rooms with this one is connected to PostgreSQL.
async fn has_stranger(db: &mut AnyConnection, is_node: bool) -> bool {
    let other = if is_node { Server::Alone } else { Server::Node };
    let marks = sqlx::query(
        "SELECT 1 FROM pg_locks JOIN pg_database ON database = pg_database.oid
         WHERE datname = current_database() AND locktype = 'advisory' AND objsubid = 2
           AND classid = $1::oid AND objid IN ($2::oid, $3::oid)",
    );
    let marks = marks.bind(LOCK_SPACE).bind(Server::Alone as i32).bind(other as i32);
    matches!(marks.fetch_optional(db).await, Ok(Some(_)))
}

async fn check_pages(location: &Location) -> Result<(), String> {
    let mut db = location.connect_to_existing().await?;
    let verdict = sqlx::query_scalar::<_, String>("PRAGMA quick_check(1)").fetch_one(&mut db).await;
    let _ = db.close().await;
    match verdict {
        Ok(verdict) if verdict == "ok" => Ok(()),
        Ok(_) => Err(location.unusable(CORRUPT)),
        Err(error) => Err(location.unusable(&describe(error))),
    }
}
