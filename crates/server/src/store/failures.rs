//! Tells a write that can never succeed from a database that cannot take any write just now, and
//! keeps the first kind from spoiling the rest of its transaction.

use sqlx::AnyConnection;
use sqlx::error::DatabaseError;
use sqlx::sqlite::SqliteError;

use super::Result;

/// The classes of SQLSTATE that are about the connection, the transaction or the whole database:
/// it is away, read-only, full, locked, shutting down, or lacks a table or a right.
const POSTGRES_OUTAGES: [&str; 12] =
    ["08", "25", "26", "28", "3D", "3F", "40", "42", "53", "55", "57", "58"];

/// SQLite's primary result codes for the same: ERROR, PERM, ABORT, BUSY, LOCKED, NOMEM, READONLY,
/// INTERRUPT, IOERR, FULL, CANTOPEN, PROTOCOL, SCHEMA and NOTADB.
const SQLITE_OUTAGES: [u32; 14] = [1, 3, 4, 5, 6, 7, 8, 9, 10, 13, 14, 15, 17, 26];

/// Whether trying the same write again cannot help.
pub(super) fn is_final(error: &sqlx::Error) -> bool {
    match error {
        sqlx::Error::Database(error) => !is_outage(error.as_ref()),
        sqlx::Error::Encode(_) | sqlx::Error::Decode(_) | sqlx::Error::ColumnDecode { .. } => true,
        _ => false,
    }
}

/// sqlx reports most of these as `ErrorKind::Other`, so only the database's own code can tell.
fn is_outage(error: &dyn DatabaseError) -> bool {
    let Some(code) = error.code() else { return true };
    if error.try_downcast_ref::<SqliteError>().is_some() {
        return code.parse().is_ok_and(|code: u32| SQLITE_OUTAGES.contains(&(code & 0xFF)));
    }
    POSTGRES_OUTAGES.iter().any(|class| code.starts_with(class))
}

/// How the parts of a transaction are written. Each goes between `begin` and `end`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Care {
    AllOrNothing,
    /// A part that can never succeed is left out. This costs two more statements for each.
    PartByPart,
}

impl Care {
    pub(super) async fn begin(self, db: &mut AnyConnection) -> Result<()> {
        if self == Self::PartByPart {
            sqlx::raw_sql("SAVEPOINT part").execute(db).await?;
        }
        Ok(())
    }

    /// None for a part that is left out.
    pub(super) async fn end<T>(
        self,
        db: &mut AnyConnection,
        outcome: Result<T>,
    ) -> Result<Option<T>> {
        let (value, closing) = match outcome {
            outcome if self == Self::AllOrNothing => return outcome.map(Some),
            Ok(value) => (Some(value), "RELEASE part"),
            Err(error) if is_final(&error) => {
                tracing::error!(%error, "the database refuses a write, which is dropped");
                (None, "ROLLBACK TO part; RELEASE part")
            }
            Err(error) => return Err(error),
        };
        sqlx::raw_sql(closing).execute(db).await.map(|_| value)
    }
}
