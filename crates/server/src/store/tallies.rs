//! The running totals behind profiles and leaderboards.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use sqlx::{AnyConnection, AssertSqlSafe, Row};
use tilerace_core::room::EndedRace;
use tilerace_core::wire::{PersonalBest, Standing};
use tilerace_core::{Millis, PlayerId, Size};
use tilerace_records::Span;
use tilerace_records::bests::{Best, Latest, Metric, Record, Run};

use super::columns::{flag, parse, parse_optional, placeholder_rows, text};
use super::{Result, calendar};

type Bests = BTreeMap<(Metric, Span), Best>;

pub(super) fn parse_latest(json: &str) -> Latest {
    serde_json::from_str(json).unwrap_or_default()
}

pub(super) async fn count_run(
    db: &mut AnyConnection,
    race: &EndedRace,
    standing: &Standing,
) -> Result<Option<PersonalBest>> {
    let (player, size) = (standing.player.id, race.deal.size());
    let run = Run {
        race: race.id,
        go: race.go,
        is_timed: race.is_timed(),
        unrated: race.unrated,
        player: standing.player.kind,
        outcome: standing.outcome,
        time_ms: standing.time_ms,
        is_held: standing.held,
    };
    let latest = sqlx::query_scalar("SELECT latest FROM tallies WHERE player = $1 AND size = $2");
    let latest: Option<String> =
        latest.bind(text(player)).bind(text(size)).fetch_optional(&mut *db).await?;
    let has_bests = run.counts() && latest.is_some();
    let before = if has_bests { read_bests(db, player, size).await? } else { Bests::new() };
    let mut record =
        Record { latest: parse_latest(&latest.unwrap_or_default()), bests: before.clone() };
    let best = record.personal_best(&run);
    record.add(&run, calendar());
    record.bests.retain(|kind, best| before.get(kind) != Some(best));
    write_bests(db, player, size, &record.bests).await?;
    let tally = sqlx::query(
        "INSERT INTO tallies (player, size, races, solves, wins, latest, alone)
         VALUES ($1, $2, 1, $3, $4, $5, $6)
         ON CONFLICT (player, size) DO UPDATE SET races = tallies.races + 1,
             solves = tallies.solves + $3, wins = tallies.wins + $4, latest = $5,
             alone = tallies.alone + $6",
    );
    let tally = tally
        .bind(text(player))
        .bind(text(size))
        .bind(i64::from(standing.time_ms.is_some()))
        .bind(i64::from(standing.place == 1 && race.runs.len() > 1))
        .bind(text(&record.latest))
        .bind(i64::from(race.runs.len() == 1));
    tally.execute(db).await.map(|_| best)
}

async fn read_bests(db: &mut AnyConnection, player: PlayerId, size: Size) -> Result<Bests> {
    let query = sqlx::query_as::<_, (String, String, i64, String, i64, i64)>(
        "SELECT metric, span, time_ms, race, set_at, since FROM bests
         WHERE player = $1 AND size = $2",
    );
    let rows = query.bind(text(player)).bind(text(size)).fetch_all(db).await?;
    let bests = rows.into_iter().map(|(metric, span, time_ms, race, set_at, since)| {
        let best = Best {
            time_ms: time_ms as Millis,
            race: parse(race)?,
            set_at: set_at as Millis,
            since,
        };
        Ok(((parse(metric)?, parse(span)?), best))
    });
    bests.collect()
}

async fn write_bests(
    db: &mut AnyConnection,
    player: PlayerId,
    size: Size,
    bests: &Bests,
) -> Result<()> {
    if bests.is_empty() {
        return Ok(());
    }
    let mut write = sqlx::query(AssertSqlSafe(format!(
        "INSERT INTO bests (player, size, metric, span, since, time_ms, race, set_at) VALUES {}
         ON CONFLICT (player, size, metric, span) DO UPDATE
         SET since = excluded.since, time_ms = excluded.time_ms, race = excluded.race,
             set_at = excluded.set_at",
        placeholder_rows(bests.len(), 8)
    )));
    for (&(metric, span), best) in bests {
        write = write
            .bind(text(player))
            .bind(text(size))
            .bind(text(metric))
            .bind(text(span))
            .bind(best.since)
            .bind(best.time_ms as i64)
            .bind(text(best.race))
            .bind(best.set_at as i64);
    }
    write.execute(db).await.map(drop)
}

/// Works a player's bests and averages out afresh, after a race has begun or stopped counting.
pub(super) async fn rebuild_bests(
    db: &mut AnyConnection,
    player: PlayerId,
    size: Size,
) -> Result<()> {
    let runs = sqlx::query(
        "SELECT race, runs.go_at, timed, unrated, kind, outcome, time_ms, held
         FROM runs JOIN races ON races.id = race JOIN players ON players.id = player
         WHERE player = $1 AND size = $2 ORDER BY runs.go_at",
    );
    let mut record = Record::default();
    for row in runs.bind(text(player)).bind(text(size)).fetch_all(&mut *db).await? {
        let run = Run {
            race: parse(row.try_get("race")?)?,
            go: row.try_get::<i64, _>("go_at")? as Millis,
            is_timed: flag(&row, "timed")?,
            unrated: parse_optional(&row, "unrated")?,
            player: parse(row.try_get("kind")?)?,
            outcome: parse(row.try_get("outcome")?)?,
            time_ms: row.try_get::<Option<i64>, _>("time_ms")?.map(|ms| ms as Millis),
            is_held: flag(&row, "held")?,
        };
        record.add(&run, calendar());
    }
    let clear = sqlx::query("DELETE FROM bests WHERE player = $1 AND size = $2");
    clear.bind(text(player)).bind(text(size)).execute(&mut *db).await?;
    write_bests(db, player, size, &record.bests).await?;
    let tally = sqlx::query("UPDATE tallies SET latest = $3 WHERE player = $1 AND size = $2");
    tally.bind(text(player)).bind(text(size)).bind(text(&record.latest)).execute(db).await.map(drop)
}

pub(super) async fn count_duel(
    db: &mut AnyConnection,
    [first, second]: [&Standing; 2],
    rated: bool,
    go: Millis,
) -> Result<()> {
    let is = |order| i64::from(first.place.cmp(&second.place) == order);
    sqlx::query(
        "INSERT INTO rivalries (player, rival, wins, losses, draws, rated_day, rated_races)
         VALUES ($1, $2, $3, $4, $5, $6, $7), ($2, $1, $4, $3, $5, $6, $7)
         ON CONFLICT (player, rival) DO UPDATE
         SET wins = rivalries.wins + excluded.wins, losses = rivalries.losses + excluded.losses,
             draws = rivalries.draws + $5, rated_day = $6, rated_races = $7 +
                 CASE WHEN rivalries.rated_day = $6 THEN rivalries.rated_races ELSE 0 END",
    )
    .bind(text(first.player.id))
    .bind(text(second.player.id))
    .bind(is(Ordering::Less))
    .bind(is(Ordering::Greater))
    .bind(is(Ordering::Equal))
    .bind(calendar().start(Span::Today, go))
    .bind(i64::from(rated))
    .execute(db)
    .await
    .map(drop)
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
    .bind(calendar().start(Span::Today, date))
    .fetch_optional(db)
    .await?;
    Ok(rated.unwrap_or(0))
}
