//! What is kept, in SQLite or PostgreSQL, behind one set of queries.

mod accounts;
mod admin;
mod attempts;
mod batch;
mod challenge_lists;
mod challenge_tables;
mod challenges;
mod columns;
mod failures;
mod feed;
mod forfeits;
mod ghosts;
mod invalidations;
mod invitations;
mod journal;
mod leaderboards;
mod location;
mod migrations;
mod names;
mod open;
mod owned;
mod pool;
mod postgres;
mod practice;
mod practice_rows;
mod profiles;
mod races;
mod replays;
mod reviews;
mod rivals;
mod rooms;
mod settings;
mod solution;
mod storage;
mod tallies;
mod tournament_lists;
mod tournament_photos;
mod tournaments;
mod transfer;
mod zone;

use std::fs::File;
use std::ops::{Deref, DerefMut};
use std::sync::LazyLock;
use std::time::Duration;

use parking_lot::Mutex;
use sqlx::AnyConnection;
use tilerace_core::room::STORE_PATIENCE_MS;
use tilerace_core::wire::Refusal;
use tilerace_core::{Meter, Rate, refusal};

use crate::clock;
use pool::{Pool, Pooled};

pub(crate) use accounts::{Account, TokenHash, has_password_already, name_locked, no_such_player};
#[cfg(test)]
pub(crate) use admin::OwnReport;
pub(crate) use admin::{
    Action, Actor, Announcement, AuditPage, DayOfUse, Entry, Errand, Found, Notice, Pruned,
    Reported, Subject, SubjectKind, Suspicion, subject_gone,
};
pub(crate) use batch::Batch;
#[cfg(test)]
pub(crate) use challenge_lists::ChallengeRecord;
pub(crate) use challenge_lists::OwnChallenge;
pub(crate) use challenge_tables::ChallengeTable;
pub(crate) use challenges::Challenge;
pub(crate) use failures::Care;
pub(crate) use feed::Feed;
pub(crate) use ghosts::GhostOrigin;
pub(crate) use invalidations::Invalidation;
pub(crate) use invitations::InvitationSettings;
pub(crate) use journal::Journal;
pub(crate) use leaderboards::{Highlight, Leaderboard, LeaderboardQuery, Record};
pub(crate) use location::Location;
pub(crate) use names::is_same_name;
pub(crate) use owned::{Epoch, Fence, Stored, Table};
pub(crate) use practice::{PracticePage, PracticeWrite};
pub(crate) use practice_rows::PracticeRow;
pub(crate) use profiles::Profile;
pub(crate) use replays::{Replay, ReplayedRun, no_such_race};
pub(crate) use reviews::{Evidence, Unreviewed};
pub(crate) use rivals::Rival;
pub(crate) use rooms::{ROOMS, Saved};
pub(crate) use storage::Storage;
#[cfg(test)]
pub(crate) use tournament_lists::OwnTournament;
pub(crate) use tournament_lists::TournamentLists;
pub(crate) use tournaments::{OpenCounts, TOURNAMENTS};
pub(crate) use transfer::transfer;
pub(crate) use zone::calendar;

/// How long a person's request waits for the database.
const TIMEOUT: Duration = Duration::from_millis(STORE_PATIENCE_MS);

/// For a write that visits all of a player's races.
const LONG_TIMEOUT: Duration = Duration::from_secs(30);

/// When one query fails, thousands may.
const FAILURES_LOGGED: Rate = Rate::new(1000, 10);

type Result<T, E = sqlx::Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Backend {
    Sqlite,
    Postgres,
}

impl Backend {
    /// Waits for any other writer, in any process: a commit can outlive the server that sent it.
    fn begin_writing(self) -> &'static str {
        match self {
            Self::Sqlite => "BEGIN IMMEDIATE",
            Self::Postgres => "BEGIN; SELECT pg_advisory_xact_lock(15)",
        }
    }

    /// Waits for those writers, but not for another node's journal.
    fn begin_batch(self) -> &'static str {
        match self {
            Self::Sqlite => self.begin_writing(),
            Self::Postgres => "BEGIN; SELECT pg_advisory_xact_lock_shared(15)",
        }
    }
}

pub(crate) struct Store {
    backend: Backend,
    readers: Pool,
    /// One connection, so that writes never contend and each reads what the last one wrote.
    writer: Pool,
    /// Keeps a second server away from a SQLite file.
    _lock: Option<File>,
}

impl Store {
    /// Fails if the database does not answer.
    pub(crate) async fn ping(&self) -> Result<(), Refusal> {
        let query = sqlx::query("SELECT 1");
        self.read(async |db| query.execute(db).await).await.map(drop)
    }

    /// Lets SQLite fold its log into the main file.
    pub(crate) async fn close(&self) {
        let _ = tokio::time::timeout(TIMEOUT, async {
            self.readers.close().await;
            self.writer.close().await
        })
        .await;
    }

    /// Reads for someone who is waiting.
    async fn read<T>(
        &self,
        queries: impl AsyncFnOnce(&mut AnyConnection) -> Result<T>,
    ) -> Result<T, Refusal> {
        timely(async { queries(&mut *self.readers.acquire().await?).await }).await
    }

    /// Writes for someone who is waiting, in one transaction.
    async fn write<T>(
        &self,
        queries: impl AsyncFnOnce(&mut AnyConnection) -> Result<T>,
    ) -> Result<T, Refusal> {
        timely(async {
            let mut db = self.begin().await?;
            let outcome = queries(&mut db).await?;
            db.commit().await.map(|()| outcome)
        })
        .await
    }

    async fn begin(&self) -> Result<Transaction> {
        self.begin_with(self.backend.begin_writing()).await
    }

    async fn begin_with(&self, sql: &'static str) -> Result<Transaction> {
        let mut transaction = Transaction(Some(self.writer.acquire().await?));
        sqlx::raw_sql(sql).execute(&mut *transaction).await?;
        Ok(transaction)
    }
}

/// Unless it is committed, its connection is closed. That rolls it back, and unlike a `ROLLBACK`
/// it does not wait on a database that has stopped answering.
struct Transaction(Option<Pooled>);

impl Transaction {
    async fn commit(mut self) -> Result<()> {
        sqlx::raw_sql("COMMIT").execute(&mut *self).await?;
        self.0 = None;
        Ok(())
    }
}

impl Deref for Transaction {
    type Target = AnyConnection;

    fn deref(&self) -> &AnyConnection {
        self.0.as_ref().expect("only commit takes the connection")
    }
}

impl DerefMut for Transaction {
    fn deref_mut(&mut self) -> &mut AnyConnection {
        self.0.as_mut().expect("only commit takes the connection")
    }
}

impl Drop for Transaction {
    fn drop(&mut self) {
        drop(self.0.take().map(Pooled::take));
    }
}

/// Runs queries for someone who is waiting. To them any failure is `busy`; the log has the cause.
async fn timely<T>(queries: impl Future<Output = Result<T>>) -> Result<T, Refusal> {
    within(TIMEOUT, queries).await
}

/// Runs queries that are tried again later. A failure is not logged, since the journal reports an
/// outage once.
async fn quietly<T>(queries: impl Future<Output = Result<T>>) -> Option<T> {
    tokio::time::timeout(TIMEOUT, queries).await.ok()?.ok()
}

async fn within<T>(
    time_limit: Duration,
    queries: impl Future<Output = Result<T>>,
) -> Result<T, Refusal> {
    let outcome =
        tokio::time::timeout(time_limit, queries).await.unwrap_or(Err(sqlx::Error::PoolTimedOut));
    outcome.map_err(|error| {
        static LOGGED: LazyLock<Mutex<Meter>> = LazyLock::new(Mutex::default);
        if LOGGED.lock().charge(FAILURES_LOGGED, clock::now()) {
            tracing::warn!(%error, "a query failed");
        }
        unreachable_store()
    })
}

fn unreachable_store() -> Refusal {
    refusal!(Busy, "database", "The server cannot reach its database. Try again in a moment.")
}
