//! Held solves and flagged players, for the operator to judge.

use sqlx::{AnyConnection, Row};
use tilerace_core::rating::{RECENT_RATED_SOLVES, Unrated};
use tilerace_core::wire::Refusal;
use tilerace_core::{Board, PlayerId, RaceId};
use tilerace_records::{flags, rated};

use super::columns::{parse, text};
use super::invalidations::invalidate;
use super::races::{self, Duellist};
use super::{Result, Store, forfeits, quietly, tallies, timely};
use crate::clock;

pub(super) const MAX_LISTED: i64 = 200;

#[derive(Clone)]
pub(crate) struct Unreviewed {
    race: String,
    seat: i64,
    pub(crate) board: Board,
    pub(crate) move_count: usize,
}

pub(crate) struct HeldSolve {
    pub(crate) race: String,
    pub(crate) player: String,
    pub(crate) name: String,
    pub(crate) size: String,
    pub(crate) move_count: i64,
    pub(crate) time_ms: i64,
}

impl Store {
    /// None also if the database does not answer.
    pub(crate) async fn next_unreviewed(&self) -> Option<Unreviewed> {
        let query = sqlx::query_as(
            "SELECT race, seat, board, move_count FROM runs JOIN races ON id = race WHERE optimal = -1 ORDER BY runs.go_at LIMIT 1",
        );
        let row =
            quietly(async { query.fetch_optional(&mut *self.readers.acquire().await?).await })
                .await??;
        let (race, seat, board, move_count): (String, i64, String, i64) = row;
        Some(Unreviewed { race, seat, board: board.parse().ok()?, move_count: move_count as usize })
    }

    /// Returns the player's id if this flags them.
    pub(crate) async fn note_review(
        &self,
        solve: &Unreviewed,
        optimal: bool,
    ) -> Result<Option<String>, Refusal> {
        timely(async {
            let mut db = self.begin().await?;
            let note = sqlx::query_scalar::<_, Option<String>>(
                "UPDATE runs SET optimal = $3 WHERE race = $1 AND seat = $2 RETURNING player",
            );
            let note = note.bind(&solve.race).bind(solve.seat).bind(i64::from(optimal));
            let flagged = match note.fetch_optional(&mut *db).await?.flatten() {
                Some(player) if optimal && flag_if_due(&mut db, &player).await? => Some(player),
                _ => None,
            };
            db.commit().await.map(|()| flagged)
        })
        .await
    }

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
            sqlx::query("UPDATE runs SET optimal = 0 WHERE player = $1 AND optimal = 1")
                .bind(text(player))
                .execute(&mut *db)
                .await?;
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

/// Returns whether the player is newly flagged.
async fn flag_if_due(db: &mut AnyConnection, player: &str) -> Result<bool> {
    let recent = sqlx::query_scalar::<_, i64>(
        "SELECT optimal FROM runs
         WHERE player = $1 AND size = $2 AND rating_after IS NOT NULL AND time_ms IS NOT NULL
         ORDER BY go_at DESC LIMIT $3",
    );
    let recent = recent.bind(player).bind(flags::REVIEWED_SIZE).bind(RECENT_RATED_SOLVES);
    let recent = recent.fetch_all(&mut *db).await?;
    if !flags::solves_like_a_program(recent.into_iter().map(|optimal| optimal == 1)) {
        return Ok(false);
    }
    let flag = sqlx::query("UPDATE players SET flagged = 1 WHERE id = $1 AND flagged = 0");
    Ok(flag.bind(player).execute(db).await?.rows_affected() > 0)
}
