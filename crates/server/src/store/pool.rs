//! Connections to the database, kept for reuse.
//!
//! sqlx's own pool pings each connection that comes back, with no timeout and while holding its
//! place. So every connection that went silent, as in a failover, would cost a place for good.

use std::time::Duration;

use deadpool::managed::{self, Metrics, Object, PoolError, RecycleError, RecycleResult};
use sqlx::{AnyConnection, Connection};
use tokio::time::timeout;

use super::postgres::{self, Claim};
use super::{Backend, Result};

/// How long a connection that has been idle has to show that it still works.
const PING_TIMEOUT: Duration = Duration::from_secs(1);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

const SQLITE_SETTINGS: &str =
    "PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 67108864; PRAGMA temp_store = MEMORY";

pub(super) struct Pool(managed::Pool<Connector>);

/// Goes back to its pool when it is dropped.
pub(super) type Pooled = Object<Connector>;

#[derive(Clone)]
pub(super) struct Connector {
    pub(super) url: String,
    pub(super) backend: Backend,
    /// What a server on PostgreSQL makes with each of its connections.
    pub(super) claim: Option<Claim>,
}

impl Pool {
    pub(super) fn new(connector: Connector, size: usize) -> Self {
        let pool = managed::Pool::builder(connector).max_size(size).build();
        Self(pool.expect("only a pool with timeouts of its own can fail to build"))
    }

    /// The wait for a free connection has no limit, so callers set one.
    pub(super) async fn acquire(&self) -> Result<Pooled> {
        self.0.get().await.map_err(|error| match error {
            PoolError::Backend(error) => error,
            _ => sqlx::Error::PoolClosed,
        })
    }

    /// Closes the connections that are not in use, in good order.
    pub(super) async fn close(&self) {
        let idle = self.0.retain(|_, _| false).removed;
        self.0.close();
        for db in idle {
            let _ = db.close().await;
        }
    }
}

impl Connector {
    async fn connect(&self) -> Result<AnyConnection> {
        let mut db = AnyConnection::connect(&self.url).await?;
        match self.backend {
            Backend::Sqlite => _ = sqlx::raw_sql(SQLITE_SETTINGS).execute(&mut db).await?,
            Backend::Postgres => postgres::set_up(&mut db, self.claim).await?,
        }
        Ok(db)
    }
}

impl managed::Manager for Connector {
    type Type = AnyConnection;
    type Error = sqlx::Error;

    async fn create(&self) -> Result<AnyConnection> {
        timeout(CONNECT_TIMEOUT, self.connect()).await.unwrap_or(Err(sqlx::Error::PoolTimedOut))
    }

    async fn recycle(&self, db: &mut AnyConnection, _: &Metrics) -> RecycleResult<sqlx::Error> {
        if self.backend == Backend::Sqlite {
            return Ok(());
        }
        let answer = timeout(PING_TIMEOUT, db.ping()).await;
        Ok(answer.map_err(|_| RecycleError::message("no answer"))??)
    }
}
