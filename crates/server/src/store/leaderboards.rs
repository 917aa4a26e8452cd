//! Reads leaderboards. Those with equal figures share a rank.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::any::{AnyArguments, AnyRow};
use sqlx::query::Query;
use sqlx::{Any, AnyConnection, Row};
use tilerace_core::rating::RACES_TO_BE_RANKED;
use tilerace_core::wire::Refusal;
use tilerace_core::{PlayerId, Size, client_bug};
use tilerace_records::Span;

use super::columns::{self, Shown, text};
use super::{Result, Store, timely};
use crate::clock;

const SHORTEST_SIDE: usize = 3;
const DEFAULT_ENTRIES: i64 = 50;
const MAX_ENTRIES: i64 = 200;

#[derive(Debug, Deserialize, JsonSchema)]
pub(crate) struct LeaderboardQuery {
    #[serde(default)]
    size: Size,
    #[serde(default)]
    by: Ranking,
    #[serde(default)]
    period: Span,
    limit: Option<i64>,
    /// Whose own entry to add, however far down it is.
    player: Option<PlayerId>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Ranking {
    #[default]
    Rating,
    Time,
    Ao5,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Leaderboard {
    entries: Vec<Entry>,
    own: Option<Entry>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "LeaderboardEntry")]
struct Entry {
    rank: i64,
    player: Shown,
    #[serde(flatten)]
    figures: Figures,
}

#[derive(Debug, Serialize, JsonSchema)]
#[serde(untagged)]
enum Figures {
    Rating { rating: i64, races: i64, provisional: bool },
    Time { time_ms: i64, race: String, set_at: i64 },
}

/// The three queries of one kind of leaderboard. In each, `$1` to `$4` pick the board, and `$5`
/// is a count, a player or a score. A lower `score` is better.
struct Statements {
    top: &'static str,
    one_player: &'static str,
    count_better: &'static str,
}

macro_rules! statements {
    ($rows:literal, score: $score:literal, order: $order:literal, better: $better:literal) => {
        Statements {
            top: concat!(
                "SELECT best.*, name, kind FROM (SELECT *, ", $score, " AS score FROM ", $rows,
                " AND player NOT IN (SELECT id FROM players WHERE banned = 1) ORDER BY ", $order,
                " LIMIT $5) best JOIN players ON id = player ORDER BY ", $order
            ),
            one_player: concat!(
                "SELECT *, ", $score, " AS score FROM players, ", $rows,
                " AND player = $5 AND id = $5 AND banned = 0"
            ),
            // The banned are few, so they are counted apart and the first count reads an index alone.
            count_better: concat!(
                "SELECT (SELECT count(*) FROM ", $rows, " AND ", $better, ") - (SELECT count(*)",
                " FROM players WHERE banned = 1 AND EXISTS (SELECT 1 FROM ", $rows, " AND ", $better,
                " AND player = id))"
            ),
        }
    };
}

const BY_RATING: Statements = statements!(
    "ratings WHERE size = $1 AND rated_at >= $2 AND races >= $3 AND $4 = 'rating'",
    score: "-rating", order: "rating DESC, player", better: "rating > -CAST($5 AS DOUBLE PRECISION)"
);
const BY_TIME: Statements = statements!(
    "bests WHERE size = $1 AND since = $2 AND span = $3 AND metric = $4",
    score: "CAST(time_ms AS DOUBLE PRECISION)", order: "time_ms, set_at", better: "time_ms < CAST($5 AS BIGINT)"
);

impl Store {
    pub(crate) async fn leaderboard(
        &self,
        query: &LeaderboardQuery,
    ) -> Result<Leaderboard, Refusal> {
        if query.size.width().min(query.size.height()) < SHORTEST_SIDE {
            return Err(client_bug!(BadValue, "Leaderboards start at 3x3."));
        }
        timely(async { query.read(&mut *self.readers.acquire().await?).await }).await
    }
}

impl LeaderboardQuery {
    async fn read(&self, db: &mut AnyConnection) -> Result<Leaderboard> {
        let statements = if self.by == Ranking::Rating { BY_RATING } else { BY_TIME };
        let limit = self.limit.unwrap_or(DEFAULT_ENTRIES).clamp(1, MAX_ENTRIES);
        let mut entries = Vec::new();
        let (mut rank, mut last_score) = (0, None);
        for (row, position) in
            self.bound(statements.top).bind(limit).fetch_all(&mut *db).await?.iter().zip(1..)
        {
            let score: f64 = row.try_get("score")?;
            if last_score.replace(score) != Some(score) {
                rank = position;
            }
            entries.push(self.entry(rank, row)?);
        }
        let mut own = None;
        if let Some(player) = self.player
            && let Some(row) = self
                .bound(statements.one_player)
                .bind(text(player))
                .fetch_optional(&mut *db)
                .await?
        {
            let better = self.bound(statements.count_better).bind(row.try_get::<f64, _>("score")?);
            own = Some(self.entry(better.fetch_one(db).await?.try_get::<i64, _>(0)? + 1, &row)?);
        }
        Ok(Leaderboard { entries, own })
    }

    fn bound(&self, sql: &'static str) -> Query<'static, Any, AnyArguments> {
        let query = sqlx::query(sql).bind(text(self.size)).bind(self.period.start(clock::date()));
        let query = match self.by {
            Ranking::Rating => query.bind(RACES_TO_BE_RANKED),
            _ => query.bind(text(self.period)),
        };
        query.bind(text(self.by))
    }

    fn entry(&self, rank: i64, row: &AnyRow) -> Result<Entry> {
        let figures = if self.by == Ranking::Rating {
            let rating = columns::rating(row, clock::date())?;
            Figures::Rating {
                rating: rating.points(),
                races: row.try_get("races")?,
                provisional: rating.is_provisional(),
            }
        } else {
            Figures::Time {
                time_ms: row.try_get("time_ms")?,
                race: row.try_get("race")?,
                set_at: row.try_get("set_at")?,
            }
        };
        Ok(Entry { rank, player: Shown::from_row(row)?, figures })
    }
}
