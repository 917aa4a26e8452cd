//! The solves that wait for review, and what the review finds.

mod evidence;

use std::collections::BTreeMap;

use sqlx::{AnyConnection, AssertSqlSafe};
use tilerace_core::rating::RECENT_RATED_SOLVES;
use tilerace_core::wire::Refusal;
use tilerace_core::{Board, Moves};
use tilerace_records::flags;
use tilerace_solver::Answer;

pub(crate) use evidence::Evidence;

use super::columns::placeholders;
use super::{Result, Store, quietly, solution};

// The column `runs.optimal` is -1 while a solve waits, then 1 if it is suspect and 0 if not. The
// queries spell these out, since only then is the partial index of waiting solves used.

/// As it is stored, so that the work of decoding falls to the thread that reviews it.
#[derive(Clone)]
pub(crate) struct Unreviewed {
    pub(crate) race: String,
    seat: i64,
    board: String,
    solution: Vec<u8>,
}

impl Unreviewed {
    /// The deal and the moves. None if the row is damaged.
    pub(crate) fn decode(&self) -> Option<(Board, Moves)> {
        Some((self.board.parse().ok()?, solution::unpack(&self.solution).0))
    }
}

impl Store {
    /// The oldest first. None if the database does not answer.
    pub(crate) async fn unreviewed(&self, limit: usize) -> Option<Vec<Unreviewed>> {
        let query = sqlx::query_as(
            "SELECT race, seat, board, solution FROM runs JOIN races ON id = race
             WHERE optimal = -1 ORDER BY runs.go_at LIMIT $1",
        );
        let query = query.bind(limit as i64);
        let rows =
            quietly(async { query.fetch_all(&mut *self.readers.acquire().await?).await }).await?;
        let solve = |(race, seat, board, solution)| Unreviewed { race, seat, board, solution };
        Some(rows.into_iter().map(solve).collect())
    }

    /// Nearly all solves are ordinary, so these take one statement for each seat, not one each.
    pub(crate) async fn note_ordinary(&self, solves: &[Unreviewed]) -> Result<(), Refusal> {
        let mut races_by_seat = BTreeMap::<i64, Vec<&str>>::new();
        for solve in solves {
            races_by_seat.entry(solve.seat).or_default().push(&solve.race);
        }
        if races_by_seat.is_empty() {
            return Ok(());
        }
        self.write(async move |db| {
            for (seat, races) in races_by_seat {
                let list = placeholders(2, races.len());
                let sql = format!("UPDATE runs SET optimal = 0 WHERE seat = $1 AND race IN {list}");
                // Its text varies, so it would push useful statements out of the cache.
                let mut note = sqlx::query(AssertSqlSafe(sql)).persistent(false).bind(seat);
                for race in races {
                    note = note.bind(race);
                }
                note.execute(&mut *db).await?;
            }
            Ok(())
        })
        .await
    }

    /// Returns the player's id if this flags them.
    pub(crate) async fn note_suspect(&self, solve: &Unreviewed) -> Result<Option<String>, Refusal> {
        self.write(async |db| {
            // Another node may have been first, and an admin may have cleared the player since.
            let note = sqlx::query_as::<_, (Option<String>, String)>(
                "UPDATE runs SET optimal = 1 WHERE race = $1 AND seat = $2 AND optimal = -1
                 RETURNING player, size",
            );
            match note.bind(&solve.race).bind(solve.seat).fetch_optional(&mut *db).await? {
                Some((Some(player), size)) => {
                    Ok(flag_if_due(db, &player, &size).await?.then_some(player))
                }
                _ => Ok(None),
            }
        })
        .await
    }

    /// Keeps the length of the solver's answer for a race's board, unless a proved one is kept.
    pub(crate) async fn note_shortest(&self, race: &str, answer: &Answer) -> Result<(), Refusal> {
        let note = sqlx::query(
            "UPDATE races SET shortest = $2, shortest_proved = $3
             WHERE id = $1 AND shortest_proved = 0",
        );
        let note =
            note.bind(race).bind(answer.solution.len() as i64).bind(i64::from(answer.is_optimal()));
        self.write(async |db| note.execute(db).await.map(drop)).await
    }
}

/// The solves that led to a flag no longer count towards one.
pub(super) async fn forget_suspicion(db: &mut AnyConnection, player: &str) -> Result<()> {
    let forget = sqlx::query("UPDATE runs SET optimal = 0 WHERE player = $1 AND optimal = 1");
    forget.bind(player).execute(db).await.map(drop)
}

/// Returns whether the player is newly flagged.
async fn flag_if_due(db: &mut AnyConnection, player: &str, size: &str) -> Result<bool> {
    let recent = sqlx::query_scalar::<_, i64>(
        "SELECT optimal FROM runs
         WHERE player = $1 AND size = $2 AND rating_after IS NOT NULL AND time_ms IS NOT NULL
         ORDER BY go_at DESC LIMIT $3",
    );
    let recent = recent.bind(player).bind(size).bind(RECENT_RATED_SOLVES);
    let recent = recent.fetch_all(&mut *db).await?;
    if !flags::solves_like_a_program(recent.into_iter().map(|found| found == 1)) {
        return Ok(false);
    }
    let flag = sqlx::query("UPDATE players SET flagged = 1 WHERE id = $1 AND flagged = 0");
    Ok(flag.bind(player).execute(db).await?.rows_affected() > 0)
}
