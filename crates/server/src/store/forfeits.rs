//! The history that decides whether a duel is rated, and each player's count of wins over new
//! guests who quit.

use sqlx::AnyConnection;
use tilerace_core::rating::Unrated;
use tilerace_core::{Millis, PlayerId};
use tilerace_records::Span;
use tilerace_records::flags::FORFEIT_WINS_TO_FLAG;
use tilerace_records::rated::{self, Duel, History};

use super::columns::text;
use super::{Result, calendar, tallies};

/// Says why a duel is unrated, if it is, and counts it if it is such a win.
pub(super) async fn judge(
    db: &mut AnyConnection,
    duel: Duel<'_>,
    go: Millis,
) -> Result<Option<Unrated>> {
    let ([winner, loser], day) = (duel.map(|run| run.player.id), calendar().start(Span::Today, go));
    let races_together = tallies::rated_races_of_pair(db, [winner, loser], go).await?;
    let mut history = History { races_together, ..History::default() };
    if rated::is_forfeit(duel) {
        let query = sqlx::query_as::<_, (i64, i64, i64)>(
            "SELECT (SELECT count(password_hash) FROM players WHERE id = $1),
                    (SELECT CAST(coalesce(sum(races), 0) AS BIGINT) FROM ratings WHERE player = $1),
                    coalesce((SELECT wins FROM forfeit_wins WHERE player = $2 AND day = $3), 0)",
        );
        let query = query.bind(text(loser)).bind(text(winner)).bind(day);
        let (passwords, loser_rated_races, forfeit_wins) = query.fetch_one(&mut *db).await?;
        let loser_has_password = passwords > 0;
        history = History { races_together, loser_has_password, loser_rated_races, forfeit_wins };
    }
    let judgement = rated::judge(duel, history);
    if judgement.is_forfeit_win {
        // Nothing is kept for a winner who has been deleted.
        let count = sqlx::query(
            "INSERT INTO forfeit_wins (player, day, wins, longest_run)
             SELECT id, $2, $3, $3 FROM players WHERE id = $1
             ON CONFLICT (player) DO UPDATE SET day = $2, wins = $3, longest_run =
                 CASE WHEN forfeit_wins.longest_run > $3 THEN forfeit_wins.longest_run ELSE $3 END",
        );
        count.bind(text(winner)).bind(day).bind(history.forfeit_wins + 1).execute(db).await?;
    }
    Ok(judgement.unrated)
}

/// Takes off the flag for too many such wins in a day. Returns whether the player had it.
pub(super) async fn clear_run(db: &mut AnyConnection, player: PlayerId) -> Result<bool> {
    let clear = sqlx::query(
        "UPDATE forfeit_wins SET longest_run = 0 WHERE player = $1 AND longest_run >= $2",
    );
    Ok(clear.bind(text(player)).bind(FORFEIT_WINS_TO_FLAG).execute(db).await?.rows_affected() > 0)
}
