//! Opens the database, or says why not and leaves it as it was.

use std::fs::{self, File};

use sqlx::any::AnyPoolOptions;
use sqlx::{AnyPool, Connection};

use super::location::{CONNECT_TIMEOUT, CORRUPT, Location, describe};
use super::{Backend, Store, migrations};

const READERS: u32 = 4;
/// Every page of a SQLite file up to this size is checked at start. A larger one would delay it.
const MAX_CHECKED_BYTES: u64 = 64 * 1024 * 1024;

impl Store {
    /// For a server: creates or migrates the database.
    pub(crate) async fn open(location: &Location, is_shared: bool) -> Result<Self, String> {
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
        let _ = db.close().await;
        prepared.map_err(|cause| location.unusable(&cause))?;
        Ok(Self { is_shared, ..Self::with_pools(location, lock)? })
    }

    /// For a command that works beside a running server.
    pub(crate) async fn visit(location: &Location) -> Result<Self, String> {
        let mut db = location.connect_to_existing().await?;
        let checked = migrations::check_current(&mut db).await;
        let _ = db.close().await;
        checked.map_err(|cause| location.unusable(&cause))?;
        Self::with_pools(location, None)
    }

    fn with_pools(location: &Location, lock: Option<File>) -> Result<Self, String> {
        Ok(Self {
            backend: location.backend(),
            readers: pool(location, READERS)?,
            writer: pool(location, 1)?,
            _lock: lock,
            is_shared: false,
        })
    }
}

fn pool(location: &Location, connections: u32) -> Result<AnyPool, String> {
    let settings = match location.backend() {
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
        .test_before_acquire(location.backend() == Backend::Postgres)
        .after_connect(move |db, _| {
            Box::pin(async move { sqlx::raw_sql(settings).execute(db).await.map(drop) })
        })
        .connect_lazy(&location.url("rw"))
        .map_err(|error| location.unusable(&describe(error)))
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
