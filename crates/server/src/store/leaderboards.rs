//! Reads leaderboards. Those with equal figures share a rank.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::any::{AnyArguments, AnyRow};
use sqlx::query::Query;
use sqlx::{Any, AnyConnection, Row};
use tilerace_core::queue::QUEUE_SIZES;
use tilerace_core::rating::RACES_TO_BE_RANKED;
use tilerace_core::wire::Refusal;
use tilerace_core::{Board, PlayerId, Size, client_bug};
use tilerace_records::Span;

use super::columns::{self, Shown, parse, text};
use super::{Result, Store, calendar};
use crate::clock;

const SHORTEST_SIDE: usize = 3;
const DEFAULT_ENTRIES: i64 = 50;
const MAX_ENTRIES: i64 = 200;
const HIGHLIGHTS_OF_A_SIZE: i64 = 2;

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

/// A solve that is worth watching.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Highlight {
    race: String,
    size: Size,
    board: Board,
    player: Shown,
    time_ms: i64,
    /// The leaderboard of times that it is from.
    period: Span,
}

/// The fastest solve ever at a size.
#[derive(Serialize)]
pub(crate) struct Record {
    pub(crate) race: String,
    pub(crate) size: Size,
    pub(crate) player: Shown,
    pub(crate) time_ms: i64,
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
        if !has_leaderboard(query.size) {
            return Err(client_bug!(BadValue, "Leaderboards start at 3x3."));
        }
        self.read(async |db| query.read(db).await).await
    }

    /// None for a size that has no leaderboard, or no entry on it.
    pub(crate) async fn record(&self, size: Size) -> Result<Option<Record>, Refusal> {
        if !has_leaderboard(size) {
            return Ok(None);
        }
        let best = self.read(async |db| highlights_of(db, size, Span::Ever).await).await?;
        let record =
            |Highlight { race, player, time_ms, .. }| Record { race, size, player, time_ms };
        Ok(best.into_iter().next().map(record))
    }

    /// The fastest solves of this week at each size that has a queue, or else the fastest ever.
    pub(crate) async fn highlights(&self) -> Result<Vec<Highlight>, Refusal> {
        self.read(async |db| {
            let mut all = Vec::new();
            for size in QUEUE_SIZES {
                let mut best = highlights_of(db, size, Span::Week).await?;
                if best.is_empty() {
                    best = highlights_of(db, size, Span::Ever).await?;
                }
                all.append(&mut best);
            }
            Ok(all)
        })
        .await
    }
}

fn has_leaderboard(size: Size) -> bool {
    size.width().min(size.height()) >= SHORTEST_SIDE
}

async fn highlights_of(db: &mut AnyConnection, size: Size, period: Span) -> Result<Vec<Highlight>> {
    let query = LeaderboardQuery { size, by: Ranking::Time, period, limit: None, player: None };
    let mut highlights = Vec::new();
    for row in query.bound(BY_TIME.top).bind(HIGHLIGHTS_OF_A_SIZE).fetch_all(&mut *db).await? {
        let race: String = row.try_get("race")?;
        let board = sqlx::query_scalar("SELECT board FROM races WHERE id = $1").bind(&race);
        let Some(board) = board.fetch_optional(&mut *db).await? else { continue };
        let (player, time_ms) = (Shown::from_row(&row)?, row.try_get("time_ms")?);
        highlights.push(Highlight { race, size, board: parse(board)?, player, time_ms, period });
    }
    Ok(highlights)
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
        let since = calendar().start(self.period, clock::date());
        let query = sqlx::query(sql).bind(text(self.size)).bind(since);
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
