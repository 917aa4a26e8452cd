//! What the review of solves finds, and the evidence that an admin is shown.

use schemars::JsonSchema;
use serde::Serialize;
use sqlx::AnyConnection;
use tilerace_core::rating::RECENT_RATED_SOLVES;
use tilerace_core::wire::Refusal;
use tilerace_core::{Board, PlayerId, RaceId};
use tilerace_records::flags;

use super::{Result, Store, quietly, timely};

#[derive(Clone)]
pub(crate) struct Unreviewed {
    race: String,
    seat: i64,
    pub(crate) board: Board,
    pub(crate) move_count: usize,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Evidence {}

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

    pub(crate) async fn evidence(
        &self,
        _: PlayerId,
        _: Option<RaceId>,
    ) -> Result<Evidence, Refusal> {
        Ok(Evidence {})
    }
}

/// The solves that led to a flag no longer count towards one.
pub(super) async fn forget_suspicion(db: &mut AnyConnection, player: &str) -> Result<()> {
    let forget = sqlx::query("UPDATE runs SET optimal = 0 WHERE player = $1 AND optimal = 1");
    forget.bind(player).execute(db).await.map(drop)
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
