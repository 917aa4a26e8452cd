//! Word that a player has changed, for the servers that may hold them in memory. That includes the
//! one that made the change, since a commit that it gave up waiting for may still have landed.

use sqlx::AnyConnection;
use tilerace_core::wire::Refusal;
use tilerace_core::{Millis, PlayerId};

use super::columns::text;
use super::{Result, Store, quietly, timely};
use crate::clock;

const AT_ONCE: i64 = 100;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Notice {
    pub(crate) noted_at: Millis,
    pub(crate) player: String,
}

pub(super) async fn notify(db: &mut AnyConnection, player: &str) -> Result<()> {
    let insert = sqlx::query("INSERT INTO notices VALUES ($1, $2) ON CONFLICT DO NOTHING");
    insert.bind(clock::date() as i64).bind(player).execute(db).await.map(drop)
}

impl Store {
    pub(crate) async fn post_notice(&self, player: PlayerId) -> Result<(), Refusal> {
        timely(async { notify(&mut *self.writer.acquire().await?, &text(player)).await }).await
    }

    /// The next few, in order.
    pub(crate) async fn notices_after(&self, last: &Notice) -> Option<Vec<Notice>> {
        let query = sqlx::query_as::<_, (i64, String)>(
            "SELECT noted_at, player FROM notices WHERE (noted_at, player) > ($1, $2)
             ORDER BY noted_at, player LIMIT $3",
        );
        let query = query.bind(last.noted_at as i64).bind(&last.player).bind(AT_ONCE);
        let rows =
            quietly(async { query.fetch_all(&mut *self.readers.acquire().await?).await }).await?;
        Some(
            rows.into_iter()
                .map(|(at, player)| Notice { noted_at: at as Millis, player })
                .collect(),
        )
    }

    pub(crate) async fn remove_notices_before(&self, moment: Millis) -> Result<(), Refusal> {
        let delete = sqlx::query("DELETE FROM notices WHERE noted_at < $1").bind(moment as i64);
        timely(async { delete.execute(&mut *self.writer.acquire().await?).await }).await.map(drop)
    }
}
