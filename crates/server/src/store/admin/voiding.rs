//! Taking a race off the leaderboards, and putting it back. Later races keep their rating changes.

use serde::{Deserialize, Serialize};
use sqlx::AnyConnection;
use tilerace_core::rating::Unrated;
use tilerace_core::{RaceId, refusal};

use super::actions::{Change, Outcome, Unchanged};
use super::{Action, Subject};
use crate::store::columns::{from_json, parse, text};
use crate::store::invalidations::invalidate;
use crate::store::replays::no_such_race;
use crate::store::{Result, attempts, tallies};

/// What voiding erases. It is kept in the race's `before_void`.
#[derive(Serialize, Deserialize)]
struct Erased {
    timed: i64,
    unrated: Option<String>,
    /// A seat, and its rating before and after.
    ratings: Vec<(i64, i64, i64)>,
}

struct StoredRace {
    timed: i64,
    unrated: Option<String>,
    before_void: Option<String>,
}

pub(super) async fn void(db: &mut AnyConnection, id: RaceId) -> Outcome {
    let (race, void) = (text(id), Some(text(Unrated::Voided)));
    let StoredRace { timed, unrated, .. } = read(db, &race).await?;
    if unrated == void {
        return Err(Unchanged::AlreadySo);
    }
    let ratings = sqlx::query_as(
        "SELECT seat, rating_before, rating_after FROM runs
         WHERE race = $1 AND rating_after IS NOT NULL",
    );
    let erased = Erased { timed, unrated, ratings: ratings.bind(&race).fetch_all(&mut *db).await? };
    shift_ratings(db, &race, -1).await?;
    sqlx::query("UPDATE runs SET rating_before = NULL, rating_after = NULL WHERE race = $1")
        .bind(&race)
        .execute(&mut *db)
        .await?;
    write(db, &race, StoredRace { timed: 0, unrated: void, before_void: Some(text(erased)) })
        .await?;
    Ok(Change {
        undo: Some(Action::Restore(id)),
        settles: Some(Subject::race(id)),
        ..Change::new("void", id)
    })
}

pub(super) async fn restore(db: &mut AnyConnection, id: RaceId) -> Outcome {
    let race = text(id);
    let stored = read(db, &race).await?;
    if stored.unrated != Some(text(Unrated::Voided)) {
        return Err(Unchanged::AlreadySo);
    }
    let too_old = || {
        refusal!(
            NotNow,
            "void_for_good",
            "An earlier version voided that race, and did so for good."
        )
    };
    let Erased { timed, unrated, ratings } = from_json(&stored.before_void.ok_or_else(too_old)?)?;
    for (seat, before, after) in ratings {
        let note = sqlx::query(
            "UPDATE runs SET rating_before = $3, rating_after = $4 WHERE race = $1 AND seat = $2",
        );
        note.bind(&race).bind(seat).bind(before).bind(after).execute(&mut *db).await?;
    }
    shift_ratings(db, &race, 1).await?;
    write(db, &race, StoredRace { timed, unrated, before_void: None }).await?;
    Ok(Change { topic: "void", undo: Some(Action::Void(id)), ..Change::new("restore", id) })
}

async fn read(db: &mut AnyConnection, race: &str) -> Result<StoredRace, Unchanged> {
    let query = sqlx::query_as("SELECT timed, unrated, before_void FROM races WHERE id = $1");
    let (timed, unrated, before_void) =
        query.bind(race).fetch_optional(db).await?.ok_or_else(no_such_race)?;
    Ok(StoredRace { timed, unrated, before_void })
}

/// Adds the race's rating changes to its players' ratings, or with -1 subtracts them.
async fn shift_ratings(db: &mut AnyConnection, race: &str, sign: i64) -> Result<()> {
    let shift = sqlx::query(
        "UPDATE ratings SET rating = rating + $2 * (rating_after - rating_before), races = races + $2
         FROM runs WHERE race = $1 AND rating_after IS NOT NULL
         AND runs.player = ratings.player AND runs.size = ratings.size",
    );
    shift.bind(race).bind(sign).execute(db).await.map(drop)
}

/// Also works out afresh whatever depends on whether the race counts.
async fn write(db: &mut AnyConnection, race: &str, to: StoredRace) -> Result<()> {
    sqlx::query("UPDATE races SET timed = $2, unrated = $3, before_void = $4 WHERE id = $1")
        .bind(race)
        .bind(to.timed)
        .bind(to.unrated)
        .bind(to.before_void)
        .execute(&mut *db)
        .await?;
    let runs = sqlx::query_as::<_, (String, String)>(
        "SELECT player, size FROM runs WHERE race = $1 AND player IS NOT NULL",
    );
    for (player, size) in runs.bind(race).fetch_all(&mut *db).await? {
        tallies::rebuild_bests(db, parse(player.clone())?, parse(size)?).await?;
        attempts::rank_afresh(db, &player).await?;
        invalidate(db, &player).await?;
    }
    Ok(())
}
