//! How much the server is used.

use schemars::JsonSchema;
use serde::Serialize;
use tilerace_core::Millis;
use tilerace_core::wire::Refusal;
use tilerace_records::Span;

use crate::clock;
use crate::store::{LONG_TIMEOUT, Store, calendar, within};

const DAYS_SHOWN: usize = 30;
/// By this long after a day's end, each race that began on it has been stored.
const SETTLED_AFTER_MS: Millis = 3 * 60 * 60 * 1000;

/// Bots count for nothing here.
#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct DayOfUse {
    /// In the server's time zone, as 2030-01-31.
    pub(crate) day: String,
    /// Those who raced.
    pub(crate) players: i64,
    /// Those who first did more than look.
    pub(crate) new_players: i64,
    pub(crate) races: i64,
}

impl Store {
    /// The open rooms, and the tournaments that have not ended.
    pub(crate) async fn open_counts(&self) -> Result<(i64, i64), Refusal> {
        let query = sqlx::query_as(
            "SELECT (SELECT count(*) FROM rooms),
                    (SELECT count(*) FROM tournaments WHERE ended_at IS NULL)",
        );
        self.read(async |db| query.fetch_one(db).await).await
    }

    /// Oldest first, up to today.
    pub(crate) async fn recent_use(&self) -> Result<Vec<DayOfUse>, Refusal> {
        let (mut days, mut moment) = (Vec::new(), clock::date());
        for _ in 0..DAYS_SHOWN {
            let (day, start) = (calendar().day_of(moment), calendar().start(Span::Today, moment));
            let (players, new_players, races) = self.use_in(start, calendar().end_of(day)).await?;
            days.push(DayOfUse { day: day.to_string(), players, new_players, races });
            moment = (start as Millis).saturating_sub(1);
        }
        days.reverse();
        Ok(days)
    }

    /// Counting reads each of the day's races, so the counts of a day that is over are kept.
    async fn use_in(&self, start: i64, end: Millis) -> Result<(i64, i64, i64), Refusal> {
        let kept = sqlx::query_as(
            "SELECT players, new_players, races FROM daily_use WHERE day_start = $1",
        );
        if let Some(kept) = self.read(async |db| kept.bind(start).fetch_optional(db).await).await? {
            return Ok(kept);
        }
        let count = sqlx::query_as(
            "SELECT count(DISTINCT player),
                    (SELECT count(*) FROM players
                     WHERE created_at >= $1 AND created_at < $2 AND kind <> 'bot'),
                    count(DISTINCT race)
             FROM races JOIN runs ON race = races.id JOIN players ON players.id = player
             WHERE races.go_at >= $1 AND races.go_at < $2 AND kind <> 'bot'",
        );
        let count = count.bind(start).bind(end as i64);
        let counting = async { count.fetch_one(&mut *self.readers.acquire().await?).await };
        let counts @ (players, new_players, races) = within(LONG_TIMEOUT, counting).await?;
        if end + SETTLED_AFTER_MS <= clock::date() && counts != (0, 0, 0) {
            let keep = sqlx::query(
                "INSERT INTO daily_use (day_start, players, new_players, races)
                 VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING",
            );
            let keep = keep.bind(start).bind(players).bind(new_players).bind(races);
            self.write(async |db| keep.execute(db).await).await?;
        }
        Ok(counts)
    }
}
