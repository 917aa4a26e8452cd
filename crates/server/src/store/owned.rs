//! Things that one server at a time runs, such as rooms. Each is a row with a state and an epoch.
//! A new owner raises the epoch, after which a write from the last owner changes nothing.

use sqlx::{AnyConnection, AssertSqlSafe};
use tilerace_core::wire::Refusal;

use super::columns::placeholders;
use super::{Result, Store, quietly, timely};

pub(crate) type Epoch = i64;

/// A table with a text key and the columns `state` and `epoch`.
pub(crate) struct Table {
    pub(crate) name: &'static str,
    pub(crate) key: &'static str,
    /// What one of its rows is called in the directory.
    pub(crate) kind: &'static str,
    /// For a table that keeps things that have ended: the column that is set in those. They get an
    /// owner only when they are asked for.
    pub(crate) ended: Option<&'static str>,
}

pub(crate) struct Stored {
    pub(crate) state: String,
    pub(crate) fence: Fence,
}

/// What an owner passes with each write, to show that it is still the owner.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fence {
    pub(crate) epoch: Epoch,
    /// Whether the row is known to have been added. From then on no write may add it, or a late
    /// one could bring back something that has closed.
    pub(crate) is_stored: bool,
}

impl Table {
    /// Writes a state, or deletes the row if there is none. Returns whether the writer is the owner.
    pub(super) async fn write(
        &self,
        db: &mut AnyConnection,
        id: &str,
        fence: Fence,
        state: Option<&str>,
    ) -> Result<bool> {
        let Self { name, key, .. } = self;
        let sql = match (state, fence.is_stored) {
            (Some(_), false) => format!(
                "INSERT INTO {name} ({key}, epoch, state) VALUES ($1, $2, $3)
                 ON CONFLICT ({key}) DO UPDATE SET state = $3 WHERE {name}.epoch = $2"
            ),
            (Some(_), true) => {
                format!("UPDATE {name} SET state = $3 WHERE {key} = $1 AND epoch = $2")
            }
            (None, _) => format!("DELETE FROM {name} WHERE {key} = $1 AND epoch = $2"),
        };
        let query = sqlx::query(AssertSqlSafe(sql)).bind(id).bind(fence.epoch);
        let query = state.iter().fold(query, |query, state| query.bind(state));
        let never_stored = !fence.is_stored && state.is_none();
        Ok(query.execute(db).await?.rows_affected() > 0 || never_stored)
    }
}

impl Store {
    /// As [`Table::write`], with a wait for the commit.
    #[cfg(test)]
    pub(crate) async fn write_owned(
        &self,
        table: &Table,
        id: &str,
        fence: Fence,
        state: Option<&str>,
    ) -> Result<bool, Refusal> {
        timely(async { table.write(&mut *self.writer.acquire().await?, id, fence, state).await })
            .await
    }

    pub(super) async fn raise_epochs(
        &self,
        &Table { name, key, .. }: &Table,
        ids: &[String],
    ) -> Result<Vec<Stored>, Refusal> {
        let list = placeholders(1, ids.len());
        let query = sqlx::query_as(AssertSqlSafe(format!(
            "UPDATE {name} SET epoch = epoch + 1 WHERE {key} IN {list} RETURNING state, epoch"
        )));
        let query = ids.iter().fold(query, |query, id| query.bind(id));
        let rows =
            timely(async { query.fetch_all(&mut *self.readers.acquire().await?).await }).await?;
        let stored = |(state, epoch)| Stored { state, fence: Fence { epoch, is_stored: true } };
        Ok(rows.into_iter().map(stored).collect())
    }

    pub(super) async fn select_ids(
        &self,
        &Table { name, key, ended, .. }: &Table,
        after: &str,
        limit: usize,
    ) -> Option<Vec<String>> {
        let live = ended.map(|column| format!("AND {column} IS NULL")).unwrap_or_default();
        let sql =
            format!("SELECT {key} FROM {name} WHERE {key} > $1 {live} ORDER BY {key} LIMIT $2");
        let query = sqlx::query_scalar(AssertSqlSafe(sql)).bind(after).bind(limit as i64);
        quietly(async { query.fetch_all(&mut *self.readers.acquire().await?).await }).await
    }
}
