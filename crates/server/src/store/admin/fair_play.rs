//! Held solves and flagged players, for an admin to judge.

use schemars::JsonSchema;
use serde::Serialize;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};
use tilerace_core::rating::Unrated;
use tilerace_core::wire::Refusal;
use tilerace_core::{PlayerId, RaceId, Size};
use tilerace_records::flags::FORFEIT_WINS_TO_FLAG;
use tilerace_records::rated;

use super::MAX_LISTED;
use super::actions::{Change, Outcome, Unchanged};
use crate::clock;
use crate::store::columns::{Shown, parse, text};
use crate::store::invalidations::invalidate;
use crate::store::races::{self, Duellist};
use crate::store::{Result, Store, forfeits, reviews, tallies};

#[derive(Serialize, JsonSchema)]
#[serde(tag = "case", rename_all = "snake_case")]
pub(crate) enum Suspicion {
    /// A solve that nobody has cleared or voided.
    Held { race: String, player: Shown, size: String, move_count: i64, time_ms: i64 },
    /// A player who solves like a program.
    Flagged { player: Shown },
    /// A player's most wins in a day over new guests who quit.
    Forfeits { player: Shown, wins: i64 },
}

impl Store {
    /// Held solves, newest first, and then players.
    pub(crate) async fn suspicions(&self) -> Result<Vec<Suspicion>, Refusal> {
        let held = sqlx::query(
            "SELECT race, player, name, kind, size, move_count, time_ms
             FROM runs JOIN races ON races.id = race JOIN players ON players.id = player
             WHERE held = 1 AND kind <> 'bot' AND banned = 0 AND coalesce(unrated, '') <> $2
             ORDER BY runs.go_at DESC LIMIT $1",
        );
        let held = held.bind(MAX_LISTED).bind(text(Unrated::Voided));
        let flagged = sqlx::query(
            "SELECT id AS player, name, kind FROM players WHERE flagged = 1 AND banned = 0
             ORDER BY id LIMIT $1",
        );
        let forfeits = sqlx::query(
            "SELECT player, name, kind, longest_run FROM forfeit_wins JOIN players ON id = player
             WHERE longest_run >= $2 AND banned = 0 ORDER BY longest_run DESC, id LIMIT $1",
        );
        let forfeits = forfeits.bind(MAX_LISTED).bind(FORFEIT_WINS_TO_FLAG);
        self.read(async |db| {
            let mut all = Vec::new();
            for row in held.fetch_all(&mut *db).await? {
                all.push(held_solve(&row)?);
            }
            for row in flagged.bind(MAX_LISTED).fetch_all(&mut *db).await? {
                all.push(Suspicion::Flagged { player: Shown::from_row(&row)? });
            }
            for row in forfeits.fetch_all(db).await? {
                let (player, wins) = (Shown::from_row(&row)?, row.try_get("longest_run")?);
                all.push(Suspicion::Forfeits { player, wins });
            }
            Ok(all)
        })
        .await
    }
}

fn held_solve(row: &AnyRow) -> Result<Suspicion> {
    Ok(Suspicion::Held {
        race: row.try_get("race")?,
        player: Shown::from_row(row)?,
        size: row.try_get("size")?,
        move_count: row.try_get("move_count")?,
        time_ms: row.try_get("time_ms")?,
    })
}

/// The solves or wins that led to the flag no longer count towards one.
pub(super) async fn clear_player(db: &mut AnyConnection, player: PlayerId) -> Outcome {
    let clear = sqlx::query("UPDATE players SET flagged = 0 WHERE id = $1 AND flagged = 1");
    let was_flagged = clear.bind(text(player)).execute(&mut *db).await?.rows_affected() > 0;
    if was_flagged {
        reviews::forget_suspicion(db, &text(player)).await?;
    }
    if !forfeits::clear_run(db, player).await? && !was_flagged {
        return Err(Unchanged::AlreadySo);
    }
    Ok(Change::new("clear_player", player))
}

/// Lets a race's held solves count, and rates it now if only they kept it from that. A void race
/// has none.
pub(super) async fn clear_race(db: &mut AnyConnection, id: RaceId) -> Outcome {
    let race = text(id);
    let clear = sqlx::query(
        "UPDATE runs SET held = 0 WHERE race = $1 AND held = 1
         AND NOT EXISTS (SELECT 1 FROM races WHERE id = $1 AND unrated = $2)",
    );
    let clear = clear.bind(&race).bind(text(Unrated::Voided));
    if clear.execute(&mut *db).await?.rows_affected() == 0 {
        return Err(Unchanged::AlreadySo);
    }
    let runs: Vec<(i64, Option<String>, i64, String)> =
        sqlx::query_as("SELECT seat, player, place, size FROM runs WHERE race = $1")
            .bind(&race)
            .fetch_all(&mut *db)
            .await?;
    let (mut duel, mut size) = (Vec::new(), Size::default());
    for (seat, player, place, size_text) in runs {
        let player: Option<PlayerId> = player.map(parse).transpose()?;
        size = parse(size_text)?;
        if let Some(player) = player {
            invalidate(db, &text(player)).await?;
            tallies::rebuild_bests(db, player, size).await?;
        }
        duel.push(Duellist { seat: seat as usize, player, place: place as usize });
    }
    let unrated =
        sqlx::query_scalar::<_, Option<String>>("SELECT unrated FROM races WHERE id = $1");
    let unrated = unrated.bind(&race).fetch_one(&mut *db).await?.map(parse).transpose()?;
    if let Ok(duel) = <[Duellist; 2]>::try_from(duel)
        && rated::is_rated_once_cleared(unrated)
    {
        rate_now(db, &race, size, duel).await?;
    }
    Ok(Change::new("clear_race", id))
}

async fn rate_now(
    db: &mut AnyConnection,
    race: &str,
    size: Size,
    duel: [Duellist; 2],
) -> Result<()> {
    let rate = sqlx::query("UPDATE races SET unrated = NULL WHERE id = $1");
    rate.bind(race).execute(&mut *db).await?;
    for (seat, change) in races::rate(db, size, clock::date(), duel).await? {
        let note = sqlx::query(
            "UPDATE runs SET rating_before = $3, rating_after = $4, provisional = $5
             WHERE race = $1 AND seat = $2",
        );
        let note = note.bind(race).bind(seat as i64).bind(change.before).bind(change.after);
        note.bind(i64::from(change.provisional)).execute(&mut *db).await?;
    }
    Ok(())
}
