//! Wins over new guests who quit. Anyone can make such guests, so only a few of these wins a day
//! are rated, and the operator hears of a long run of them.

use sqlx::AnyConnection;
use tilerace_core::rating::RACES_TO_BE_RANKED;
use tilerace_core::wire::{Outcome, Standing};
use tilerace_core::{Millis, PlayerId};

use super::columns::text;
use super::fair_play::MAX_LISTED;
use super::span::Span;
use super::{Result, Store, tallies};

const RATED_PER_DAY: i64 = 3;
const LONG_RUN: i64 = 10;

/// Whether a racer lost by quitting, or by never making a move.
fn gave_up(loser: &Standing) -> bool {
    matches!(loser.outcome, Outcome::Resigned | Outcome::Abandoned) || loser.move_count == 0
}

/// Counts a race that is about to be rated, if it is such a win. Returns whether it is one too many.
pub(super) async fn is_over_limit(
    db: &mut AnyConnection,
    [winner, loser]: [&Standing; 2],
    go: Millis,
) -> Result<bool> {
    if winner.place == loser.place || !gave_up(loser) || !is_new_guest(db, loser.player.id).await? {
        return Ok(false);
    }
    // A beginner may well resign each rematch that the other has solved. The pair's limit sees to that.
    let pair = [winner.player.id, loser.player.id];
    if winner.time_ms.is_some() && tallies::rated_races_of_pair(db, pair, go).await? > 0 {
        return Ok(false);
    }
    Ok(count_win(db, winner.player.id, go).await? > RATED_PER_DAY)
}

/// A player who has been deleted counts as one too.
async fn is_new_guest(db: &mut AnyConnection, player: PlayerId) -> Result<bool> {
    let established = sqlx::query(
        "SELECT 1 FROM players WHERE id = $1 AND (password_hash IS NOT NULL
             OR $2 <= (SELECT sum(races) FROM ratings WHERE player = $1))",
    );
    Ok(established.bind(text(player)).bind(RACES_TO_BE_RANKED).fetch_optional(db).await?.is_none())
}

/// Returns the day's count. Nothing is kept for a winner who has been deleted.
async fn count_win(db: &mut AnyConnection, winner: PlayerId, go: Millis) -> Result<i64> {
    let today = Span::Today.start(go);
    let query = sqlx::query_as("SELECT day, wins, longest_run FROM forfeit_wins WHERE player = $1");
    let stored = query.bind(text(winner)).fetch_optional(&mut *db).await?;
    let (day, wins, longest_run): (i64, i64, i64) = stored.unwrap_or_default();
    let wins = if day == today { wins + 1 } else { 1 };
    let kept = sqlx::query(
        "INSERT INTO forfeit_wins (player, day, wins, longest_run)
         SELECT id, $2, $3, $4 FROM players WHERE id = $1
         ON CONFLICT (player) DO UPDATE SET day = $2, wins = $3, longest_run = $4",
    );
    let kept = kept.bind(text(winner)).bind(today).bind(wins).bind(longest_run.max(wins));
    kept.execute(db).await.map(|_| wins)
}

/// Returns whether the player had a long run.
pub(super) async fn clear_run(db: &mut AnyConnection, player: PlayerId) -> Result<bool> {
    let clear = sqlx::query(
        "UPDATE forfeit_wins SET longest_run = 0 WHERE player = $1 AND longest_run >= $2",
    );
    Ok(clear.bind(text(player)).bind(LONG_RUN).execute(db).await?.rows_affected() > 0)
}

impl Store {
    /// Each player's id, name and most such wins in a day, the longest run first.
    pub(crate) async fn long_forfeit_runs(&self) -> Result<Vec<(String, String, i64)>> {
        let query = sqlx::query_as(
            "SELECT id, name, longest_run FROM forfeit_wins JOIN players ON id = player
             WHERE longest_run >= $1 AND banned = 0 ORDER BY longest_run DESC, id LIMIT $2",
        );
        query.bind(LONG_RUN).bind(MAX_LISTED).fetch_all(&mut *self.readers.acquire().await?).await
    }
}
