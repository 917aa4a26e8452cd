//! Rows in `notices` that tell servers to read a player again. The server that made the change
//! reads them too, since a commit that it gave up waiting for may still have landed.

use sqlx::AnyConnection;
use tilerace_core::wire::Refusal;
use tilerace_core::{Millis, PlayerId};

use super::columns::text;
use super::{Result, Store, quietly, timely};
use crate::clock;

const AT_ONCE: i64 = 100;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Invalidation {
    pub(crate) noted_at: Millis,
    pub(crate) player: String,
}

pub(super) async fn invalidate(db: &mut AnyConnection, player: &str) -> Result<()> {
    let insert = sqlx::query(
        "INSERT INTO notices (noted_at, player) VALUES ($1, $2) ON CONFLICT DO NOTHING",
    );
    insert.bind(clock::date() as i64).bind(player).execute(db).await.map(drop)
}

impl Store {
    pub(crate) async fn invalidate(&self, player: PlayerId) -> Result<(), Refusal> {
        timely(async { invalidate(&mut *self.writer.acquire().await?, &text(player)).await }).await
    }

    /// The next few, in order.
    pub(crate) async fn invalidations_after(
        &self,
        last: &Invalidation,
    ) -> Option<Vec<Invalidation>> {
        let query = sqlx::query_as::<_, (i64, String)>(
            "SELECT noted_at, player FROM notices WHERE (noted_at, player) > ($1, $2)
             ORDER BY noted_at, player LIMIT $3",
        );
        let query = query.bind(last.noted_at as i64).bind(&last.player).bind(AT_ONCE);
        let rows =
            quietly(async { query.fetch_all(&mut *self.readers.acquire().await?).await }).await?;
        Some(
            rows.into_iter()
                .map(|(at, player)| Invalidation { noted_at: at as Millis, player })
                .collect(),
        )
    }

    pub(crate) async fn remove_invalidations_before(&self, moment: Millis) -> Result<(), Refusal> {
        let delete = sqlx::query("DELETE FROM notices WHERE noted_at < $1").bind(moment as i64);
        timely(async { delete.execute(&mut *self.writer.acquire().await?).await }).await.map(drop)
    }
}
