//! The operator's changes. Each leaves an invalidation, by which a running server learns of it.

use sqlx::Row;
use tilerace_core::rating::Unrated;
use tilerace_core::{Name, PlayerId, RaceId};

use super::columns::{flag, parse, text};
use super::invalidations::invalidate;
use super::{Result, Store, attempts, tallies};

const MAX_FOUND: i64 = 50;

pub(crate) struct Found {
    pub(crate) id: PlayerId,
    pub(crate) name: String,
    pub(crate) registered: bool,
    pub(crate) banned: bool,
    pub(crate) races: i64,
}

pub(crate) enum Voiding {
    Done,
    AlreadyVoid,
    NoSuchRace,
}

impl Store {
    /// Players with this id, or with this in their name; registered ones first.
    pub(crate) async fn find_players(&self, part: &str) -> Result<Vec<Found>> {
        let key = part.parse::<Name>().map_or(part.into(), |name| name.key());
        let rows = sqlx::query(
            "SELECT *, (SELECT CAST(coalesce(sum(races), 0) AS BIGINT) FROM tallies WHERE player = id) AS races
             FROM players WHERE id = $1 OR replace(name_key, $2, '') <> name_key
             ORDER BY password_hash IS NULL, name_key <> $2, created_at DESC LIMIT $3",
        );
        let rows = rows
            .bind(part.to_uppercase())
            .bind(key)
            .bind(MAX_FOUND)
            .fetch_all(&mut *self.readers.acquire().await?)
            .await?;
        let found = rows.iter().map(|row| {
            Ok(Found {
                id: parse(row.try_get("id")?)?,
                name: row.try_get("name")?,
                registered: row.try_get::<Option<String>, _>("password_hash")?.is_some(),
                banned: flag(row, "banned")?,
                races: row.try_get("races")?,
            })
        });
        found.collect()
    }

    pub(crate) async fn set_banned(&self, id: PlayerId, banned: bool) -> Result<()> {
        let mut db = self.begin().await?;
        sqlx::query("UPDATE players SET banned = $2 WHERE id = $1")
            .bind(text(id))
            .bind(i64::from(banned))
            .execute(&mut *db)
            .await?;
        attempts::rank_afresh(&mut db, &text(id)).await?;
        invalidate(&mut db, &text(id)).await?;
        db.commit().await
    }

    /// Returns false, having changed nothing, if another player has reserved the name.
    pub(crate) async fn force_name(
        &self,
        id: PlayerId,
        name: &Name,
        replacement: &Name,
    ) -> Result<bool> {
        let mut db = self.begin().await?;
        let Some(displaced) = super::names::set_name(&mut db, id, name, None, replacement).await?
        else {
            return Ok(false);
        };
        for player in displaced.iter().chain([&text(id)]) {
            invalidate(&mut db, player).await?;
        }
        db.commit().await.map(|()| true)
    }

    /// Also ends every sign-in.
    pub(crate) async fn force_password(&self, id: PlayerId, password_hash: &str) -> Result<()> {
        let mut db = self.begin().await?;
        super::accounts::replace_password(&mut db, id, password_hash, &[]).await?;
        invalidate(&mut db, &text(id)).await?;
        db.commit().await
    }

    /// Takes a race off the leaderboards and subtracts its rating changes. Later races keep theirs.
    pub(crate) async fn void_race(&self, race: RaceId) -> Result<Voiding> {
        let mut db = self.begin().await?;
        let (race, void) = (text(race), text(Unrated::Voided));
        let unrated: Option<Option<String>> =
            sqlx::query_scalar("SELECT unrated FROM races WHERE id = $1")
                .bind(&race)
                .fetch_optional(&mut *db)
                .await?;
        match unrated {
            None => return Ok(Voiding::NoSuchRace),
            Some(Some(why)) if why == void => return Ok(Voiding::AlreadyVoid),
            Some(_) => {}
        }
        sqlx::query("UPDATE races SET timed = 0, unrated = $2 WHERE id = $1")
            .bind(&race)
            .bind(void)
            .execute(&mut *db)
            .await?;
        let runs = sqlx::query_as::<_, (String, String, Option<i64>)>(
            "SELECT player, size, rating_after - rating_before FROM runs
             WHERE race = $1 AND player IS NOT NULL",
        );
        let runs = runs.bind(&race).fetch_all(&mut *db).await?;
        sqlx::query("UPDATE runs SET rating_before = NULL, rating_after = NULL WHERE race = $1")
            .bind(&race)
            .execute(&mut *db)
            .await?;
        for (player, size, change) in runs {
            if let Some(change) = change {
                let undo = sqlx::query(
                    "UPDATE ratings SET rating = rating - $3, races = races - 1
                     WHERE player = $1 AND size = $2",
                );
                undo.bind(&player).bind(&size).bind(change as f64).execute(&mut *db).await?;
            }
            tallies::rebuild_bests(&mut db, parse(player.clone())?, parse(size)?).await?;
            attempts::rank_afresh(&mut db, &player).await?;
            invalidate(&mut db, &player).await?;
        }
        db.commit().await.map(|()| Voiding::Done)
    }
}
