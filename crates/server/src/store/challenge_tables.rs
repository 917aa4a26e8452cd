//! Reads how the attempts at one challenge stand.

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::Serialize;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};
use tilerace_core::wire::{Outcome, Refusal};
use tilerace_core::{Millis, PlayerId, RaceId};
use tilerace_records::challenges::{self, Bar, GHOSTS, UNSOLVED};

use super::attempts::is_spent;
use super::columns::{Shown, flag, parse, text};
use super::{Challenge, Result, Store};

/// How many attempts on each side of a player's level are looked at for ghosts.
const GHOST_CANDIDATES: i64 = 20;
/// A player's usual time is the middle one of this many recent solves.
const SOLVES_FOR_LEVEL: i64 = 5;

#[derive(Serialize, JsonSchema)]
pub(crate) struct ChallengeTable {
    /// Who made it. A daily board has nobody.
    pub(crate) owner: Option<Shown>,
    /// The owner's time, if they have solved it.
    pub(crate) owner_ms: Option<i64>,
    /// Who it is addressed to, if anyone. Others may race it too.
    rival: Option<Shown>,
    /// How many entries there are in all.
    attempts: i64,
    /// Best first.
    entries: Vec<Entry>,
    spread: Vec<Bar>,
    /// Whether the caller has been dealt its board.
    pub(crate) spent: bool,
    /// The caller's entry, however far down it is.
    pub(crate) own: Option<Entry>,
    /// Earlier solves near the caller's level. The owner's is always one of them.
    ghosts: Vec<Attempt>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ChallengeEntry")]
pub(crate) struct Entry {
    place: i64,
    #[serde(flatten)]
    attempt: Attempt,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ChallengeAttempt")]
struct Attempt {
    player: Shown,
    outcome: Outcome,
    time_ms: Option<i64>,
    move_count: i64,
    held: bool,
    race: RaceId,
    #[serde(skip)]
    score: i64,
}

/// The ranked attempts at the challenge `$1` that the rest of a query picks, best first.
macro_rules! attempts {
    ($pick:literal) => {
        concat!(
            "SELECT picked.player, name, kind, score, picked.race, outcome, move_count, held
             FROM (SELECT * FROM attempts WHERE challenge = $1 AND ranked = 1 ",
            $pick,
            ") picked JOIN runs ON runs.race = picked.race JOIN players ON id = picked.player
             ORDER BY score, dealt_at"
        )
    };
}

impl Attempt {
    fn from_row(row: &AnyRow) -> Result<Self> {
        let score = row.try_get("score")?;
        Ok(Self {
            player: Shown::from_row(row)?,
            outcome: parse(row.try_get("outcome")?)?,
            time_ms: challenges::time_of(score),
            move_count: row.try_get("move_count")?,
            held: flag(row, "held")?,
            race: parse(row.try_get("race")?)?,
            score,
        })
    }
}

impl Store {
    pub(crate) async fn challenge_table(
        &self,
        challenge: &Challenge,
        reader: Option<PlayerId>,
        limit: i64,
    ) -> Result<ChallengeTable, Refusal> {
        self.read(async |db| read(db, challenge, reader, limit).await).await
    }
}

async fn read(
    db: &mut AnyConnection,
    challenge: &Challenge,
    reader: Option<PlayerId>,
    limit: i64,
) -> Result<ChallengeTable> {
    let id = text(challenge.id);
    let (bars, unsolved) = spread(db, &id).await?;
    let owners = attempt_of(db, &id, challenge.owner).await?;
    let spent = match reader {
        Some(reader) => is_spent(db, challenge.id, reader).await?,
        None => false,
    };
    let own = match attempt_of(db, &id, reader).await? {
        Some(attempt) => Some(placed(db, &id, &bars, attempt).await?),
        None => None,
    };
    let owner_ms = owners.as_ref().and_then(|attempt| attempt.time_ms);
    let mut ghosts = Vec::new();
    if let (Some(reader), None) = (reader, &own) {
        let level = challenges::level(usual_time(db, reader, challenge).await?, &bars);
        ghosts = choose_ghosts(db, &id, level, owners.filter(|_| owner_ms.is_some())).await?;
    }
    Ok(ChallengeTable {
        owner: shown(db, challenge.owner).await?,
        owner_ms,
        rival: shown(db, challenge.rival).await?,
        attempts: unsolved + bars.iter().map(|bar| bar.solves).sum::<i64>(),
        entries: best(db, &id, limit).await?,
        spread: challenges::trimmed(&bars).into(),
        spent,
        own,
        ghosts,
    })
}

pub(super) async fn shown(
    db: &mut AnyConnection,
    player: Option<PlayerId>,
) -> Result<Option<Shown>> {
    let Some(player) = player else { return Ok(None) };
    let query = sqlx::query("SELECT id AS player, name, kind FROM players WHERE id = $1");
    query.bind(text(player)).fetch_optional(db).await?.as_ref().map(Shown::from_row).transpose()
}

async fn attempt_of(
    db: &mut AnyConnection,
    challenge: &str,
    player: Option<PlayerId>,
) -> Result<Option<Attempt>> {
    let Some(player) = player else { return Ok(None) };
    let query = sqlx::query(attempts!("AND player = $2")).bind(challenge).bind(text(player));
    query.fetch_optional(db).await?.as_ref().map(Attempt::from_row).transpose()
}

async fn best(db: &mut AnyConnection, challenge: &str, limit: i64) -> Result<Vec<Entry>> {
    let query = sqlx::query(attempts!("ORDER BY score, dealt_at LIMIT $2"));
    let mut entries: Vec<Entry> = Vec::new();
    for row in query.bind(challenge).bind(limit).fetch_all(db).await? {
        let attempt = Attempt::from_row(&row)?;
        let better = entries.partition_point(|entry| entry.attempt.score < attempt.score);
        entries.push(Entry { place: challenges::place(attempt.score, better as i64), attempt });
    }
    Ok(entries)
}

/// The bars have counted most of the better attempts already.
async fn placed(
    db: &mut AnyConnection,
    challenge: &str,
    bars: &[Bar],
    attempt: Attempt,
) -> Result<Entry> {
    let faster = || bars.iter().filter(|bar| bar.to_ms.is_some_and(|to| to <= attempt.score));
    let counted_to = faster().filter_map(|bar| bar.to_ms).max().unwrap_or(0);
    let rest = sqlx::query_scalar::<_, i64>(
        "SELECT count(*) FROM attempts
         WHERE challenge = $1 AND ranked = 1 AND score >= $2 AND score < $3",
    );
    let rest = rest.bind(challenge).bind(counted_to).bind(attempt.score).fetch_one(db).await?;
    let better = rest + faster().map(|bar| bar.solves).sum::<i64>();
    Ok(Entry { place: challenges::place(attempt.score, better), attempt })
}

/// Every bar, and the number of attempts that were not solved. Each is a count of a range of the
/// index, which both databases do several times faster than a grouping.
async fn spread(db: &mut AnyConnection, challenge: &str) -> Result<(Vec<Bar>, i64)> {
    static SQL: LazyLock<String> = LazyLock::new(|| {
        let bars = challenges::empty_bars().map(|bar| (bar.from_ms, bar.to_ms.unwrap_or(UNSOLVED)));
        let counts = bars.chain([(UNSOLVED, i64::MAX)]).map(|(from, to)| {
            format!(
                "(SELECT count(*) FROM attempts
                  WHERE challenge = $1 AND ranked = 1 AND score >= {from} AND score < {to})"
            )
        });
        format!("SELECT {}", counts.collect::<Vec<_>>().join(", "))
    });
    let counts = sqlx::query(LazyLock::force(&SQL).as_str()).bind(challenge).fetch_one(db).await?;
    let bars = challenges::empty_bars().enumerate();
    let bars = bars.map(|(index, bar)| Ok(Bar { solves: counts.try_get(index)?, ..bar }));
    let bars = bars.collect::<Result<Vec<_>>>()?;
    let unsolved = counts.try_get(bars.len())?;
    Ok((bars, unsolved))
}

async fn usual_time(
    db: &mut AnyConnection,
    player: PlayerId,
    challenge: &Challenge,
) -> Result<Option<Millis>> {
    let query = sqlx::query_scalar::<_, i64>(
        "SELECT time_ms FROM (SELECT * FROM runs WHERE player = $1 ORDER BY go_at DESC LIMIT 100) latest
         WHERE size = $2 AND time_ms IS NOT NULL ORDER BY go_at DESC LIMIT $3",
    );
    let query = query.bind(text(player)).bind(text(challenge.size)).bind(SOLVES_FOR_LEVEL);
    let mut times = query.fetch_all(db).await?;
    times.sort_unstable();
    Ok(times.get(times.len() / 2).map(|&ms| ms as Millis))
}

async fn choose_ghosts(
    db: &mut AnyConnection,
    challenge: &str,
    level: i64,
    owners: Option<Attempt>,
) -> Result<Vec<Attempt>> {
    let mut near = Vec::new();
    for sql in [
        attempts!("AND score < $2 ORDER BY score DESC LIMIT $3"),
        attempts!("AND score >= $2 ORDER BY score LIMIT $3"),
    ] {
        let query = sqlx::query(sql).bind(challenge).bind(level).bind(GHOST_CANDIDATES);
        for row in query.fetch_all(&mut *db).await? {
            near.push(Attempt::from_row(&row)?);
        }
    }
    let owners_race = owners.as_ref().map(|attempt| attempt.race);
    near.retain(|one| one.time_ms.is_some() && !one.held && Some(one.race) != owners_race);
    near.sort_by_key(|one| one.score.abs_diff(level));
    Ok(owners.into_iter().chain(near).take(GHOSTS).collect())
}
