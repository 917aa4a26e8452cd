//! What a server needs of PostgreSQL, and how it keeps other servers out.

use sqlx::{AnyConnection, AssertSqlSafe, Row};

use super::Result;
use super::location::describe;

/// - Compiling a query costs more than any of ours takes to run.
/// - A server that stalls in a transaction would keep its locks from the others.
/// - The connections of a machine that lost power go after 11 s, whatever they were doing.
const SETTINGS: &str = "
    SET jit = off;
    SET idle_in_transaction_session_timeout = '3s';
    SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3;
    SELECT set_config(name, '11s', false) FROM pg_settings WHERE name = 'tcp_user_timeout'";

/// The first keys of our advisory locks. The first spells "tile", and the first release took it too.
const KIND_LOCKS: i32 = 0x7469_6c65;
const PROCESS_LOCKS: i32 = KIND_LOCKS + 1;
const CLAIMING_LOCK: i32 = KIND_LOCKS + 2;
const LONE_SERVER: i32 = 1;
const NODE: i32 = 2;

const TAKEN: &str =
    "another Tilerace server is using it; stop that one, or give both a --redis-url";

/// A server's claim to the database. Each of its connections holds two shared locks for others to
/// see: one for the kind of server, and one for the process.
#[derive(Clone, Copy)]
pub(super) struct Claim {
    is_node: bool,
    process: i32,
}

impl Claim {
    pub(super) fn new(is_node: bool) -> Self {
        Self { is_node, process: rand::random_range(0..i32::MAX) }
    }

    /// Fails while a server that would not share its rooms with this one is at work. So of two
    /// such servers, only one at a time can reach the database.
    ///
    /// A running server asks the database something every second. One that has been silent for ten
    /// has lost power or is frozen, and its connections are ended so that it cannot go on later.
    async fn make(self, db: &mut AnyConnection) -> Result<()> {
        let Self { is_node, process } = self;
        let (own, rival) = if is_node { (NODE, LONE_SERVER) } else { (LONE_SERVER, NODE) };
        let with_strangers = format!(
            "WITH locks AS (
                 SELECT pid, classid, objid FROM pg_locks JOIN pg_database ON database = pg_database.oid
                 WHERE datname = current_database() AND locktype = 'advisory' AND objsubid = 2
             ), strangers AS (
                 SELECT pid FROM locks WHERE classid = {KIND_LOCKS} AND objid IN ({LONE_SERVER}, {rival})
                 EXCEPT SELECT pid FROM locks WHERE classid = {PROCESS_LOCKS} AND objid = {process}
             )"
        );
        // Both statements are one transaction, so two servers that start together take turns.
        // The state of another user's session may be hidden, and it then counts as at work.
        let claim = format!(
            "DO 'BEGIN PERFORM pg_advisory_xact_lock({CLAIMING_LOCK}, 0); END';
             {with_strangers}
             SELECT (SELECT count(*) FROM strangers),
                    pg_advisory_lock_shared({PROCESS_LOCKS}, {process})::text,
                    pg_advisory_lock_shared({KIND_LOCKS}, {own})::text
             WHERE NOT EXISTS (
                 SELECT 1 FROM strangers JOIN pg_stat_activity USING (pid)
                 WHERE (state = 'idle' AND state_change < now() - interval '10s') IS NOT TRUE
             )"
        );
        let rows = sqlx::raw_sql(AssertSqlSafe(claim)).fetch_all(&mut *db).await?;
        let claimed = rows.first().ok_or_else(|| sqlx::Error::InvalidArgument(TAKEN.into()))?;
        if claimed.try_get::<i64, _>(0)? > 0 {
            let end = format!("{with_strangers} SELECT pg_terminate_backend(pid) FROM strangers");
            sqlx::raw_sql(AssertSqlSafe(end)).execute(db).await?;
        }
        Ok(())
    }
}

pub(super) async fn set_up(db: &mut AnyConnection, claim: Option<Claim>) -> Result<()> {
    sqlx::raw_sql(SETTINGS).execute(&mut *db).await?;
    match claim {
        Some(claim) => claim.make(db).await,
        None => Ok(()),
    }
}

/// Whether a connection failed because another server has the database.
pub(super) fn is_taken(error: &sqlx::Error) -> bool {
    matches!(error, sqlx::Error::InvalidArgument(cause) if cause == TAKEN)
}

/// Fails, with the end of a sentence, for a database that cannot hold every name.
pub(super) async fn check_encoding(db: &mut AnyConnection) -> Result<(), String> {
    match ask(db, "SHOW server_encoding").await?.as_str() {
        // The second keeps whatever bytes it is given.
        "UTF8" | "SQL_ASCII" => Ok(()),
        other => Err(format!(
            "its encoding is {other}, which cannot hold every name; create one with ENCODING 'UTF8', \
             and move any data there with `tilerace backup` and `tilerace restore`"
        )),
    }
}

/// Fails, with the end of a sentence, if a pooler lends its sessions for one transaction at a time.
/// Then the second connection gets the session that the first has just used, or the first gets
/// another one next.
pub(super) async fn check_sessions(
    first: &mut AnyConnection,
    second: &mut AnyConnection,
) -> Result<(), String> {
    const SESSION: &str = "SELECT pg_backend_pid()::text";
    let own = ask(first, SESSION).await?;
    let other = ask(second, "BEGIN; SELECT pg_backend_pid()::text").await?;
    let is_kept = other != own && ask(first, SESSION).await? == own;
    sqlx::raw_sql("ROLLBACK").execute(second).await.map_err(describe)?;
    if is_kept {
        return Ok(());
    }
    Err("a pooler in front of it shares sessions between clients, and Tilerace needs session \
         pooling; set PgBouncer's pool_mode to session, or connect directly"
        .into())
}

/// Prepares no statement, which would not survive such a pooler.
async fn ask(db: &mut AnyConnection, sql: &'static str) -> Result<String, String> {
    let rows = sqlx::raw_sql(sql).fetch_all(db).await.map_err(describe)?;
    let row = rows.first().ok_or(sqlx::Error::RowNotFound);
    row.and_then(|row| row.try_get(0)).map_err(describe)
}
