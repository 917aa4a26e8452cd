//! Opens the database, or says why not and leaves it as it was.

use std::fs::{self, File};
use std::time::Duration;

use sqlx::Connection;
use tokio::time::{Instant, sleep, timeout};

use super::location::{CONNECT_TIMEOUT, CORRUPT, Location, describe};
use super::pool::{Connector, Pool, Pooled};
use super::postgres::{self, Claim};
use super::{Backend, Store, migrations};

const READERS: usize = 4;
/// Every page of a SQLite file up to this size is checked at start. A larger one would delay it.
const MAX_CHECKED_BYTES: u64 = 64 * 1024 * 1024;
/// Long enough for another server to drain, or to be taken for dead.
const WAIT_FOR_ANOTHER_SERVER: Duration = Duration::from_secs(15);
const ASK_AGAIN_EVERY: Duration = Duration::from_millis(50);
/// A server that has just been killed leaves its connections behind for a moment.
const WARN_AFTER: Duration = Duration::from_secs(1);

impl Store {
    /// For a server: creates or migrates the database.
    pub(crate) async fn open(location: &Location, is_node: bool) -> Result<Self, String> {
        let lock = location.lock()?;
        match location {
            Location::Sqlite(path) => {
                if fs::metadata(path)
                    .is_ok_and(|file| (1..=MAX_CHECKED_BYTES).contains(&file.len()))
                {
                    check_pages(location).await?;
                }
                let _ = location.connect().await?.close().await;
            }
            Location::Postgres(_) => check_postgres(location).await?,
        }
        let store = Self::with_pools(location, lock, Some(Claim::new(is_node)));
        if let Err(cause) = store.prepare().await {
            store.close().await;
            return Err(location.unusable(&cause));
        }
        Ok(store)
    }

    async fn prepare(&self) -> Result<(), String> {
        let mut db = self.first_connection().await.map_err(describe)?;
        migrations::run(self.backend, &mut db).await?;
        if self.backend == Backend::Sqlite {
            sqlx::raw_sql("PRAGMA journal_mode = WAL").execute(&mut *db).await.map_err(describe)?;
        }
        // Opening one later could fail, if the open files have run out by then.
        self.readers.acquire().await.map(drop).map_err(describe)
    }

    async fn first_connection(&self) -> Result<Pooled, sqlx::Error> {
        let (began, mut warned) = (Instant::now(), false);
        loop {
            match self.writer.acquire().await {
                Err(error)
                    if postgres::is_taken(&error) && began.elapsed() < WAIT_FOR_ANOTHER_SERVER => {}
                outcome => return outcome,
            }
            if began.elapsed() > WARN_AFTER && !std::mem::replace(&mut warned, true) {
                tracing::warn!("another server is using this database; waiting for it to stop");
            }
            sleep(if warned { WARN_AFTER } else { ASK_AGAIN_EVERY }).await;
        }
    }

    /// For a command that works beside a running server.
    pub(crate) async fn open_existing(location: &Location) -> Result<Self, String> {
        let mut db = location.connect_to_existing().await?;
        let checked = migrations::check_current(&mut db).await;
        let _ = db.close().await;
        checked.map_err(|cause| location.unusable(&cause))?;
        let store = Self::with_pools(location, None, None);
        let followed = store.follow_stored_calendar().await;
        followed.map(|()| store).map_err(|error| location.unusable(&describe(error)))
    }

    fn with_pools(location: &Location, lock: Option<File>, claim: Option<Claim>) -> Self {
        let backend = location.backend();
        let connector = Connector { url: location.url(), backend, claim };
        Self {
            backend,
            readers: Pool::new(connector.clone(), READERS),
            writer: Pool::new(connector, 1),
            _lock: lock,
        }
    }
}

async fn check_postgres(location: &Location) -> Result<(), String> {
    let (mut first, mut second) = (location.connect().await?, location.connect().await?);
    let checks = async {
        postgres::check_encoding(&mut first).await?;
        postgres::check_sessions(&mut first, &mut second).await?;
        let _ = (first.close().await, second.close().await);
        Ok(())
    };
    let checked = timeout(CONNECT_TIMEOUT, checks).await;
    checked
        .unwrap_or(Err("it does not answer".into()))
        .map_err(|cause: String| location.unusable(&cause))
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
