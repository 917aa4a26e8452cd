//! Held solves and flagged players, for the operator to judge.

use sqlx::Row;
use tilerace_core::rating::Unrated;
use tilerace_core::{PlayerId, RaceId};
use tilerace_records::rated;

use super::columns::{parse, text};
use super::invalidations::invalidate;
use super::races::{self, Duellist};
use super::{Result, Store, forfeits, reviews, tallies};
use crate::clock;

pub(super) const MAX_LISTED: i64 = 200;

pub(crate) struct HeldSolve {
    pub(crate) race: String,
    pub(crate) player: String,
    pub(crate) name: String,
    pub(crate) size: String,
    pub(crate) move_count: i64,
    pub(crate) time_ms: i64,
}

impl Store {
    /// People's held solves that nobody has cleared or voided, newest first.
    pub(crate) async fn held_solves(&self) -> Result<Vec<HeldSolve>> {
        let rows = sqlx::query(
            "SELECT * FROM runs JOIN races ON races.id = race JOIN players ON players.id = player
             WHERE held = 1 AND kind <> 'bot' AND coalesce(unrated, '') <> $1 ORDER BY runs.go_at DESC LIMIT $2",
        );
        let rows = rows
            .bind(text(Unrated::Voided))
            .bind(MAX_LISTED)
            .fetch_all(&mut *self.readers.acquire().await?)
            .await?;
        let held = rows.iter().map(|row| {
            Ok(HeldSolve {
                race: row.try_get("race")?,
                player: row.try_get("player")?,
                name: row.try_get("name")?,
                size: row.try_get("size")?,
                move_count: row.try_get("move_count")?,
                time_ms: row.try_get("time_ms")?,
            })
        });
        held.collect()
    }

    /// Each one's id and name.
    pub(crate) async fn flagged_players(&self) -> Result<Vec<(String, String)>> {
        let query = sqlx::query_as(
            "SELECT id, name FROM players WHERE flagged = 1 AND banned = 0 ORDER BY id LIMIT $1",
        );
        query.bind(MAX_LISTED).fetch_all(&mut *self.readers.acquire().await?).await
    }

    /// Returns whether the player was flagged. The solves or wins that led to it no longer count.
    pub(crate) async fn clear_flag(&self, player: PlayerId) -> Result<bool> {
        let mut db = self.begin().await?;
        let cleared = sqlx::query("UPDATE players SET flagged = 0 WHERE id = $1 AND flagged = 1")
            .bind(text(player))
            .execute(&mut *db)
            .await?;
        if cleared.rows_affected() > 0 {
            reviews::forget_suspicion(&mut db, &text(player)).await?;
        }
        let had_a_run = forfeits::clear_run(&mut db, player).await?;
        db.commit().await.map(|()| cleared.rows_affected() > 0 || had_a_run)
    }

    /// Lets a race's held solves count, and rates it now if only they kept it from that. Returns
    /// whether it had any. A void race has none.
    pub(crate) async fn clear_race(&self, race: RaceId) -> Result<bool> {
        let (mut db, race) = (self.begin().await?, text(race));
        let cleared = sqlx::query(
            "UPDATE runs SET held = 0 WHERE race = $1 AND held = 1
             AND NOT EXISTS (SELECT 1 FROM races WHERE id = $1 AND unrated = $2)",
        )
        .bind(&race)
        .bind(text(Unrated::Voided))
        .execute(&mut *db)
        .await?;
        if cleared.rows_affected() == 0 {
            return Ok(false);
        }
        let runs: Vec<(i64, Option<String>, i64, String)> =
            sqlx::query_as("SELECT seat, player, place, size FROM runs WHERE race = $1")
                .bind(&race)
                .fetch_all(&mut *db)
                .await?;
        let (mut duel, mut size) = (Vec::new(), tilerace_core::Size::default());
        for (seat, player, place, size_text) in runs {
            let player: Option<PlayerId> = player.map(parse).transpose()?;
            size = parse(size_text)?;
            if let Some(player) = player {
                invalidate(&mut db, &text(player)).await?;
                tallies::rebuild_bests(&mut db, player, size).await?;
            }
            duel.push(Duellist { seat: seat as usize, player, place: place as usize });
        }
        let unrated =
            sqlx::query_scalar::<_, Option<String>>("SELECT unrated FROM races WHERE id = $1");
        let unrated = unrated.bind(&race).fetch_one(&mut *db).await?.map(parse).transpose()?;
        if let Ok(duel) = <[Duellist; 2]>::try_from(duel)
            && rated::is_rated_once_cleared(unrated)
        {
            let rate = sqlx::query("UPDATE races SET unrated = NULL WHERE id = $1");
            rate.bind(&race).execute(&mut *db).await?;
            for (seat, change) in races::rate(&mut db, size, clock::date(), duel).await? {
                let note = sqlx::query(
                    "UPDATE runs SET rating_before = $3, rating_after = $4, provisional = $5
                     WHERE race = $1 AND seat = $2",
                );
                let note =
                    note.bind(&race).bind(seat as i64).bind(change.before).bind(change.after);
                note.bind(i64::from(change.provisional)).execute(&mut *db).await?;
            }
        }
        db.commit().await.map(|()| true)
    }
}
