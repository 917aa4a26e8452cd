//! Reads what a player has achieved.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};
use tilerace_core::rating::Unrated;
use tilerace_core::wire::Refusal;
use tilerace_core::{Millis, Player, PlayerId, Size};
use tilerace_records::bests::Metric;

use super::columns::{self, Shown, parse, text};
use super::practice::{self, PracticeTally};
use super::tallies::parse_latest;
use super::tournament_lists::{self, Podium};
use super::{Result, Store};
use crate::clock;

const CHART_POINTS: i64 = 200;
const RIVALS_SHOWN: i64 = 10;

#[derive(Debug, Default, Serialize, JsonSchema)]
pub(crate) struct Profile {
    pub(crate) id: String,
    pub(crate) name: String,
    kind: String,
    registered: bool,
    created_at: Option<i64>,
    ratings: BTreeMap<Size, RatingShown>,
    sizes: BTreeMap<Size, Tally>,
    /// Those raced most often, one against one.
    rivals: Vec<Rivalry>,
    /// The record against the player who was asked about, if they have met.
    versus: Option<Rivalry>,
    /// The latest from listed tournaments, newest first. It is left out when there is none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    podiums: Vec<Podium>,
    /// Timed by the player's own browser. It is left out unless they have chosen to show it.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    practice: BTreeMap<Size, PracticeTally>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "Rating")]
struct RatingShown {
    rating: i64,
    races: i64,
    deviation: i64,
    provisional: bool,
    /// The latest rated races, oldest first.
    history: Vec<RatingPoint>,
    /// Those of the player's latest races that are voided, or unrated because the win is held,
    /// oldest first. It is left out when there is none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    uncounted: Vec<UncountedRace>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct UncountedRace {
    /// Its rating is the one that the player had, and kept.
    #[serde(flatten)]
    point: RatingPoint,
    unrated: Unrated,
}

#[derive(Debug, Serialize, JsonSchema)]
struct RatingPoint {
    race: String,
    started_at: i64,
    /// After that race, less what any voided race before it had brought.
    rating: i64,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Tally {
    races: i64,
    solves: i64,
    wins: i64,
    /// How many of the races had no rival. It is left out when there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    alone: Option<i64>,
    ao5_ms: Option<Millis>,
    ao12_ms: Option<Millis>,
    best: BTreeMap<Metric, Best>,
}

#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "PersonalBest")]
struct Best {
    time_ms: i64,
    race: String,
    set_at: i64,
}

#[derive(Debug, Serialize, JsonSchema)]
struct Rivalry {
    player: Shown,
    wins: i64,
    losses: i64,
    draws: i64,
}

/// Picks among a player's rivalries before it looks up any name, since they may be thousands.
macro_rules! rivalries {
    ($pick:literal) => {
        concat!(
            "SELECT rival AS player, name, kind, wins, losses, draws FROM (SELECT *,
                 wins + losses + draws AS races FROM rivalries WHERE player = $1 ",
            $pick,
            ") picked JOIN players ON id = rival ORDER BY races DESC, rival"
        )
    };
}

impl Profile {
    /// For a visitor who is not stored yet.
    pub(crate) fn blank(player: &Player) -> Self {
        Self {
            id: text(player.id),
            name: text(&player.name),
            kind: text(player.kind),
            ..Self::default()
        }
    }
}

impl Store {
    pub(crate) async fn profile(
        &self,
        id: PlayerId,
        rival: Option<PlayerId>,
    ) -> Result<Option<Profile>, Refusal> {
        self.read(async |db| read(db, &text(id), rival).await).await
    }
}

async fn read(
    db: &mut AnyConnection,
    id: &str,
    rival: Option<PlayerId>,
) -> Result<Option<Profile>> {
    let player = sqlx::query("SELECT * FROM players WHERE id = $1")
        .bind(id)
        .fetch_optional(&mut *db)
        .await?;
    let Some(player) = player else { return Ok(None) };
    let rivals = sqlx::query(rivalries!("ORDER BY races DESC, rival LIMIT $2"))
        .bind(id)
        .bind(RIVALS_SHOWN)
        .fetch_all(&mut *db)
        .await?;
    let versus = sqlx::query(rivalries!("AND rival = $2"))
        .bind(id)
        .bind(rival.map(text))
        .fetch_optional(&mut *db)
        .await?;
    Ok(Some(Profile {
        id: id.into(),
        name: player.try_get("name")?,
        kind: player.try_get("kind")?,
        registered: player.try_get::<Option<String>, _>("password_hash")?.is_some(),
        created_at: player.try_get("created_at")?,
        ratings: ratings(db, id).await?,
        sizes: tallies(db, id).await?,
        rivals: rivals.iter().map(rivalry).collect::<Result<_>>()?,
        podiums: tournament_lists::podiums(db, id).await?,
        practice: practice::on_profile(db, id).await?,
        versus: versus.as_ref().map(rivalry).transpose()?,
    }))
}

fn rivalry(row: &AnyRow) -> Result<Rivalry> {
    Ok(Rivalry {
        player: Shown::from_row(row)?,
        wins: row.try_get("wins")?,
        losses: row.try_get("losses")?,
        draws: row.try_get("draws")?,
    })
}

async fn ratings(db: &mut AnyConnection, id: &str) -> Result<BTreeMap<Size, RatingShown>> {
    let mut ratings = BTreeMap::new();
    for row in
        sqlx::query("SELECT * FROM ratings WHERE player = $1").bind(id).fetch_all(&mut *db).await?
    {
        let (size, rating): (String, _) =
            (row.try_get("size")?, columns::rating(&row, clock::date())?);
        let (before_all, history) = history(db, id, &size, rating.points()).await?;
        let rating_at = |date| {
            let earlier = history.iter().rfind(|point| point.started_at < date);
            earlier.map_or(before_all, |point| point.rating)
        };
        let shown = RatingShown {
            rating: rating.points(),
            races: row.try_get("races")?,
            deviation: rating.deviation.round() as i64,
            provisional: rating.is_provisional(),
            uncounted: uncounted(db, id, &size, rating_at).await?,
            history,
        };
        ratings.insert(parse(size)?, shown);
    }
    Ok(ratings)
}

/// Worked back from the present rating, and so always ends on it. The ratings stored with the
/// races do not, once one before them has been voided or cleared. Also gives the rating before
/// the first point.
async fn history(
    db: &mut AnyConnection,
    id: &str,
    size: &str,
    mut rating: i64,
) -> Result<(i64, Vec<RatingPoint>)> {
    let latest = sqlx::query_as::<_, (String, i64, i64)>(
        "SELECT race, go_at, rating_after - rating_before FROM runs
         WHERE player = $1 AND size = $2 AND rating_after IS NOT NULL ORDER BY go_at DESC LIMIT $3",
    );
    let mut points = Vec::new();
    for (race, started_at, change) in
        latest.bind(id).bind(size).bind(CHART_POINTS).fetch_all(db).await?
    {
        points.push(RatingPoint { race, started_at, rating });
        rating -= change;
    }
    points.reverse();
    Ok((rating, points))
}

async fn uncounted(
    db: &mut AnyConnection,
    id: &str,
    size: &str,
    rating_at: impl Fn(i64) -> i64,
) -> Result<Vec<UncountedRace>> {
    let query = sqlx::query_as::<_, (String, i64, String)>(
        "SELECT race, go_at, unrated
         FROM (SELECT race, size FROM runs WHERE player = $1 AND unlisted = 0
               ORDER BY go_at DESC LIMIT $3) latest
         JOIN races ON id = race WHERE size = $2 AND unrated IN ('voided', 'held') ORDER BY go_at",
    );
    let rows = query.bind(id).bind(size).bind(CHART_POINTS).fetch_all(db).await?;
    let read = |(race, started_at, why)| {
        let point = RatingPoint { race, started_at, rating: rating_at(started_at) };
        Ok(UncountedRace { point, unrated: parse(why)? })
    };
    rows.into_iter().map(read).collect()
}

async fn tallies(db: &mut AnyConnection, id: &str) -> Result<BTreeMap<Size, Tally>> {
    let mut tallies = BTreeMap::new();
    for row in
        sqlx::query("SELECT * FROM tallies WHERE player = $1").bind(id).fetch_all(&mut *db).await?
    {
        let latest = parse_latest(&row.try_get::<String, _>("latest")?);
        let tally = Tally {
            races: row.try_get("races")?,
            solves: row.try_get("solves")?,
            wins: row.try_get("wins")?,
            alone: Some(row.try_get("alone")?).filter(|&races| races > 0),
            ao5_ms: latest.value(Metric::Ao5),
            ao12_ms: latest.value(Metric::Ao12),
            best: BTreeMap::new(),
        };
        tallies.insert(parse(row.try_get("size")?)?, tally);
    }
    for row in sqlx::query("SELECT * FROM bests WHERE player = $1 AND span = 'ever'")
        .bind(id)
        .fetch_all(db)
        .await?
    {
        let best = Best {
            time_ms: row.try_get("time_ms")?,
            race: row.try_get("race")?,
            set_at: row.try_get("set_at")?,
        };
        if let Some(tally) = tallies.get_mut(&parse::<Size>(row.try_get("size")?)?) {
            tally.best.insert(parse(row.try_get("metric")?)?, best);
        }
    }
    Ok(tallies)
}
