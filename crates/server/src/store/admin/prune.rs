//! Deleting what nobody will miss. It goes a few rows at a time, so that play never waits long.

use std::collections::HashSet;

use futures_util::TryStreamExt;
use sqlx::{AnyConnection, AssertSqlSafe};
use tilerace_core::wire::Refusal;
use tilerace_core::{Millis, PlayerId};

use super::Actor;
use super::actions::Change;
use super::audit::note;
use crate::store::columns::parse;
use crate::store::{LONG_TIMEOUT, Result, Store, accounts, within};

const AT_ONCE: i64 = 50;

// Each of these selects ids of rows from before `$2`, and is open to a further condition.

/// A tournament and a challenge show their races for good. A deleted player may have been a person.
const RACES_OF_BOTS: &str = "
    SELECT id FROM races WHERE go_at < $2
    AND challenge IS NULL AND coalesce(origin, '') NOT LIKE 'tournament:%'
    AND NOT EXISTS (SELECT 1 FROM runs LEFT JOIN players ON players.id = player
                    WHERE race = races.id AND coalesce(kind, '') <> 'bot')";

/// A ban or a locked name would end with the guest.
const IDLE_GUESTS: &str = "
    SELECT id FROM players WHERE created_at < $2
    AND password_hash IS NULL AND banned = 0 AND name_locked = 0
    AND NOT EXISTS (SELECT 1 FROM tallies WHERE player = players.id)
    AND NOT EXISTS (SELECT 1 FROM runs WHERE player = players.id)
    AND NOT EXISTS (SELECT 1 FROM attempts WHERE player = players.id)
    AND NOT EXISTS (SELECT 1 FROM challenges WHERE owner = players.id)
    AND NOT EXISTS (SELECT 1 FROM entrants WHERE player = players.id)
    AND NOT EXISTS (SELECT 1 FROM referees WHERE player = players.id)
    AND NOT EXISTS (SELECT 1 FROM tournaments WHERE owner = players.id)";

pub(crate) struct Pruned {
    pub(crate) races: usize,
    pub(crate) guests: usize,
}

#[derive(Clone, Copy)]
enum Rows {
    Races,
    Guests,
}

impl Store {
    /// Deletes the races of bots alone, and the guests who never raced, from before a date.
    pub(crate) async fn prune(&self, before: Millis, dry_run: bool) -> Result<Pruned, Refusal> {
        if !dry_run {
            // So that the past days' counts of new players stay as they were.
            self.recent_use().await?;
        }
        let in_use = async { ids_in_rooms(&mut *self.readers.acquire().await?).await };
        let in_use = within(LONG_TIMEOUT, in_use).await?;
        let races = self.prune_rows(Rows::Races, before, &in_use, dry_run).await?;
        let guests = self.prune_rows(Rows::Guests, before, &in_use, dry_run).await?;
        if !dry_run && races + guests > 0 {
            let detail = Some(format!("{races} races, {guests} guests"));
            let change = Change { detail, ..Change::new("prune", "") };
            self.audited(async |db| Ok(note(db, Actor::CommandLine, change, None).await?)).await?;
        }
        Ok(Pruned { races, guests })
    }

    async fn prune_rows(
        &self,
        rows: Rows,
        before: Millis,
        spared: &HashSet<String>,
        dry_run: bool,
    ) -> Result<usize, Refusal> {
        let (mut last, mut count) = (String::new(), 0);
        loop {
            let finding =
                async { rows.after(&mut *self.readers.acquire().await?, &last, before).await };
            let mut ids = within(LONG_TIMEOUT, finding).await?;
            let Some(newest) = ids.last().cloned() else { return Ok(count) };
            ids.retain(|id| !spared.contains(id));
            count += match dry_run {
                true => ids.len(),
                false => within(LONG_TIMEOUT, self.delete_rows(rows, &ids, before)).await?,
            };
            last = newest;
        }
    }

    /// Each row is checked again under the writers' lock, since a guest may just have raced.
    async fn delete_rows(&self, rows: Rows, ids: &[String], before: Millis) -> Result<usize> {
        let (mut db, mut count) = (self.begin().await?, 0);
        for id in ids {
            if rows.includes(&mut db, id, before).await? {
                rows.delete(&mut db, id).await?;
                count += 1;
            }
        }
        db.commit().await.map(|()| count)
    }
}

impl Rows {
    fn sql(self) -> &'static str {
        match self {
            Self::Races => RACES_OF_BOTS,
            Self::Guests => IDLE_GUESTS,
        }
    }

    async fn after(
        self,
        db: &mut AnyConnection,
        last: &str,
        before: Millis,
    ) -> Result<Vec<String>> {
        let sql = format!("{} AND id > $1 ORDER BY id LIMIT $3", self.sql());
        let query = sqlx::query_scalar(AssertSqlSafe(sql)).bind(last).bind(before as i64);
        query.bind(AT_ONCE).fetch_all(db).await
    }

    async fn includes(self, db: &mut AnyConnection, id: &str, before: Millis) -> Result<bool> {
        let sql = format!("{} AND id = $1", self.sql());
        let query = sqlx::query(AssertSqlSafe(sql)).bind(id).bind(before as i64);
        Ok(query.fetch_optional(db).await?.is_some())
    }

    async fn delete(self, db: &mut AnyConnection, id: &str) -> Result<()> {
        if let Self::Guests = self {
            return accounts::delete(db, parse(id.into())?).await;
        }
        for statement in ["DELETE FROM runs WHERE race = $1", "DELETE FROM races WHERE id = $1"] {
            sqlx::query(statement).bind(id).execute(&mut *db).await?;
        }
        Ok(())
    }
}

/// The players and races that open rooms show. A room's state is JSON, with each id as a string,
/// and a race's id has the same form as a player's.
async fn ids_in_rooms(db: &mut AnyConnection) -> Result<HashSet<String>> {
    let (mut states, mut ids) =
        (sqlx::query_scalar::<_, String>("SELECT state FROM rooms").fetch(db), HashSet::new());
    while let Some(state) = states.try_next().await? {
        ids.extend(
            state.split('"').filter(|text| text.parse::<PlayerId>().is_ok()).map(Into::into),
        );
    }
    Ok(ids)
}
