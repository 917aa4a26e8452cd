//! The running totals behind profiles and leaderboards.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sqlx::AnyConnection;
use tilerace_core::rating::{PAIR_RACES_PER_DAY, Unrated, trimmed_average};
use tilerace_core::room::EndedRace;
use tilerace_core::wire::{Outcome, Standing};
use tilerace_core::{Kind, Millis, PlayerId, RaceId, Size};

use super::Result;
use super::columns::{parse, text};
use super::span::Span;

const LATEST_KEPT: usize = 12;

/// What a best is the best of.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub(super) enum Metric {
    Time,
    Ao5,
    Ao12,
}

/// A player's last timed attempts at one size, oldest first.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Latest(Vec<Option<Millis>>);

struct Best {
    metric: Metric,
    span: Span,
    time_ms: Millis,
    race: RaceId,
    go: Millis,
}

impl Latest {
    pub(super) fn parse(json: &str) -> Self {
        serde_json::from_str(json).unwrap_or_default()
    }

    /// Returns whether it was an attempt. A walkover in a quick match is none, since that race
    /// ended through no fault of its winner. Elsewhere a racer can arrange one, to be rid of a bad
    /// solve.
    fn add(&mut self, outcome: Outcome, time_ms: Option<Millis>, unrated: Option<Unrated>) -> bool {
        let is_attempt = outcome != Outcome::Walkover || unrated == Some(Unrated::PrivateRoom);
        if is_attempt {
            self.0.push(time_ms);
            self.0.drain(..self.0.len().saturating_sub(LATEST_KEPT));
        }
        is_attempt
    }

    /// What the latest attempt offers to each best.
    fn achievements(&self, race: RaceId, go: Millis) -> Vec<Best> {
        let kinds = [Metric::Time, Metric::Ao5]
            .into_iter()
            .flat_map(|metric| Span::ALL.map(|span| (metric, span)));
        // Only the profile shows an ao12, and only the best ever.
        let kinds = kinds.chain([(Metric::Ao12, Span::Ever)]);
        kinds
            .filter_map(|(metric, span)| {
                Some(Best { metric, span, time_ms: self.value(metric)?, race, go })
            })
            .collect()
    }

    pub(super) fn value(&self, metric: Metric) -> Option<Millis> {
        match metric {
            Metric::Time => *self.0.last()?,
            Metric::Ao5 => trimmed_average(&self.0, 5),
            Metric::Ao12 => trimmed_average(&self.0, 12),
        }
    }
}

pub(super) async fn count_run(
    db: &mut AnyConnection,
    race: &EndedRace,
    standing: &Standing,
) -> Result<()> {
    let (player, size) = (standing.player.id, race.deal.size());
    let stored: Option<String> =
        sqlx::query_scalar("SELECT latest FROM tallies WHERE player = $1 AND size = $2")
            .bind(text(player))
            .bind(text(size))
            .fetch_optional(&mut *db)
            .await?;
    let mut latest = Latest::parse(&stored.unwrap_or_default());
    if race.is_timed()
        && !standing.held
        && standing.player.kind == Kind::Person
        && latest.add(standing.outcome, standing.time_ms, race.unrated)
    {
        for best in latest.achievements(race.id, race.go) {
            offer(db, player, size, &best).await?;
        }
    }
    sqlx::query(
        "INSERT INTO tallies VALUES ($1, $2, 1, $3, $4, $5) ON CONFLICT (player, size) DO UPDATE
         SET races = tallies.races + 1, solves = tallies.solves + $3, wins = tallies.wins + $4, latest = $5",
    )
    .bind(text(player)).bind(text(size)).bind(i64::from(standing.time_ms.is_some())).bind(i64::from(standing.place == 1)).bind(text(&latest))
    .execute(db).await.map(drop)
}

/// Keeps a best if it is better than the stored one, or the first of a new span.
async fn offer(db: &mut AnyConnection, player: PlayerId, size: Size, best: &Best) -> Result<()> {
    sqlx::query(
        "INSERT INTO bests VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
         ON CONFLICT (player, size, metric, span) DO UPDATE
         SET since = $5, time_ms = $6, race = $7, set_at = $8
         WHERE $5 > bests.since OR ($5 = bests.since AND $6 < bests.time_ms)",
    )
    .bind(text(player))
    .bind(text(size))
    .bind(text(best.metric))
    .bind(text(best.span))
    .bind(best.span.start(best.go))
    .bind(best.time_ms as i64)
    .bind(text(best.race))
    .bind(best.go as i64)
    .execute(db)
    .await
    .map(drop)
}

/// Works a player's bests and averages out afresh, after one of their races has stopped counting.
pub(super) async fn rebuild_bests(
    db: &mut AnyConnection,
    player: PlayerId,
    size: Size,
) -> Result<()> {
    let runs = sqlx::query_as::<_, (String, i64, String, Option<i64>, Option<String>)>(
        "SELECT race, runs.go_at, outcome, time_ms, unrated
         FROM runs JOIN races ON races.id = race JOIN players ON players.id = player
         WHERE player = $1 AND size = $2 AND timed = 1 AND held = 0 AND kind = 'person'
         ORDER BY runs.go_at",
    )
    .bind(text(player))
    .bind(text(size))
    .fetch_all(&mut *db)
    .await?;
    let mut latest = Latest::default();
    let mut bests = BTreeMap::new();
    let order = |best: &Best| (Reverse(best.span.start(best.go)), best.time_ms);
    for (race, go, outcome, time_ms, unrated) in runs {
        let unrated = unrated.map(parse).transpose()?;
        if latest.add(parse(outcome)?, time_ms.map(|ms| ms as Millis), unrated) {
            for best in latest.achievements(parse(race)?, go as Millis) {
                let kind = (best.metric, best.span);
                if bests.get(&kind).is_none_or(|kept| order(&best) < order(kept)) {
                    bests.insert(kind, best);
                }
            }
        }
    }
    sqlx::query("DELETE FROM bests WHERE player = $1 AND size = $2")
        .bind(text(player))
        .bind(text(size))
        .execute(&mut *db)
        .await?;
    for best in bests.values() {
        offer(db, player, size, best).await?;
    }
    sqlx::query("UPDATE tallies SET latest = $3 WHERE player = $1 AND size = $2")
        .bind(text(player))
        .bind(text(size))
        .bind(text(&latest))
        .execute(db)
        .await
        .map(drop)
}

pub(super) async fn count_duel(
    db: &mut AnyConnection,
    [first, second]: [&Standing; 2],
    rated: bool,
    go: Millis,
) -> Result<()> {
    for (own, rival) in [(first, second), (second, first)] {
        let is = |order| i64::from(own.place.cmp(&rival.place) == order);
        sqlx::query(
            "INSERT INTO rivalries VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (player, rival) DO UPDATE
             SET wins = rivalries.wins + $3, losses = rivalries.losses + $4, draws = rivalries.draws + $5,
                 rated_races = $7 + CASE WHEN rivalries.rated_day = $6 THEN rivalries.rated_races ELSE 0 END,
                 rated_day = $6",
        )
        .bind(text(own.player.id)).bind(text(rival.player.id))
        .bind(is(Ordering::Less)).bind(is(Ordering::Greater)).bind(is(Ordering::Equal))
        .bind(Span::Today.start(go)).bind(i64::from(rated))
        .execute(&mut *db).await?;
    }
    Ok(())
}

/// On the day of a date.
pub(super) async fn rated_races_of_pair(
    db: &mut AnyConnection,
    [player, rival]: [PlayerId; 2],
    date: Millis,
) -> Result<i64> {
    let rated: Option<i64> = sqlx::query_scalar(
        "SELECT rated_races FROM rivalries WHERE player = $1 AND rival = $2 AND rated_day = $3",
    )
    .bind(text(player))
    .bind(text(rival))
    .bind(Span::Today.start(date))
    .fetch_optional(db)
    .await?;
    Ok(rated.unwrap_or(0))
}

pub(super) async fn pair_limit_reached(
    db: &mut AnyConnection,
    pair: [PlayerId; 2],
    date: Millis,
) -> Result<bool> {
    Ok(rated_races_of_pair(db, pair, date).await? >= PAIR_RACES_PER_DAY)
}
