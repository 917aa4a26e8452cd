//! The challenges that concern one player.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};
use tilerace_core::wire::Refusal;
use tilerace_core::{ChallengeId, PlayerId, RaceId, Size};
use tilerace_records::challenges::{UNSOLVED, time_of};

use super::challenge_tables::shown;
use super::columns::{Shown, flag, parse, parse_optional, text};
use super::invitations::takes_invitations;
use super::{Result, Store};
use crate::clock;

/// Of each of the three kinds: made, addressed to the player, and attempted.
const LOOKED_AT: i64 = 100;
const LISTED: i64 = 20;
/// They are read in one piece. This is every daily board for decades.
const MAX_EXPORTED: i64 = 50_000;

#[derive(Serialize, JsonSchema)]
pub(crate) struct OwnChallenge {
    id: ChallengeId,
    size: Size,
    closes_at: i64,
    owner: Shown,
    owner_ms: Option<i64>,
    /// The player that it is addressed to.
    rival: Option<Shown>,
    attempts: i64,
    /// Whether the caller has been dealt its board.
    spent: bool,
    /// The caller's time, if they solved it.
    time_ms: Option<i64>,
    /// For its owner: the latest attempt that they have not seen.
    news: Option<News>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ChallengeNews")]
struct News {
    player: Shown,
    time_ms: Option<i64>,
}

/// A challenge that a player made, was set or attempted, as their export has it.
#[derive(Serialize, JsonSchema)]
pub(crate) struct ChallengeRecord {
    id: ChallengeId,
    size: Size,
    #[schemars(with = "Option<String>")]
    day: Option<Date>,
    closes_at: i64,
    owner: Option<PlayerId>,
    rival: Option<PlayerId>,
    /// The player's attempt.
    race: Option<RaceId>,
}

impl Store {
    /// Those that are open and have been raced, and any with news. News comes first, and then
    /// those that wait for the player.
    pub(crate) async fn challenges_of(&self, id: PlayerId) -> Result<Vec<OwnChallenge>, Refusal> {
        let query = sqlx::query(concat!(
            "SELECT * FROM (SELECT challenges.id, size, closes_at, owner AS player, name, kind, rival,
                 owners.score AS owner_score, own.score AS own_score,
                 CAST(CASE WHEN own.race IS NULL THEN 0 ELSE 1 END AS BIGINT) AS spent,
                 CAST(CASE WHEN owner = $1 AND EXISTS (SELECT 1 FROM attempts WHERE
                     challenge = challenges.id AND is_news = 1 AND ranked = 1)
                     THEN 1 ELSE 0 END AS BIGINT) AS has_news
             FROM challenges LEFT JOIN players ON players.id = owner
             LEFT JOIN attempts owners ON owners.challenge = challenges.id AND owners.player = owner
             LEFT JOIN attempts own ON own.challenge = challenges.id AND own.player = $1
             WHERE challenges.id IN (
                 SELECT id FROM (SELECT id FROM challenges WHERE owner = $1
                                 ORDER BY closes_at DESC LIMIT $3) made
                 UNION SELECT id FROM (SELECT id FROM challenges WHERE rival = $1 AND closes_at > $2
                     AND EXISTS (SELECT 1 FROM attempts WHERE challenge = id AND player = owner
                                 AND ranked = 1 AND score < $5)
                     AND ",
            takes_invitations!("$1", "owner"),
            "        ORDER BY closes_at DESC LIMIT $3) addressed
                 UNION SELECT challenge FROM (SELECT challenge FROM attempts WHERE player = $1
                     AND day IS NULL ORDER BY dealt_at DESC LIMIT $3) attempted)) concerning
             WHERE has_news = 1 OR closes_at > $2 AND (spent = 1 OR owner_score IS NOT NULL)
             ORDER BY has_news DESC, spent, closes_at DESC LIMIT $4"
        ));
        let query = query.bind(text(id)).bind(clock::date() as i64);
        let query = query.bind(LOOKED_AT).bind(LISTED).bind(UNSOLVED);
        self.read(async |db| {
            let mut challenges = Vec::new();
            for row in query.fetch_all(&mut *db).await? {
                challenges.push(OwnChallenge::read(db, &row).await?);
            }
            Ok(challenges)
        })
        .await
    }

    /// It does nothing for anyone but the challenge's owner.
    pub(crate) async fn mark_seen(&self, id: ChallengeId, by: PlayerId) -> Result<(), Refusal> {
        let update = sqlx::query(
            "UPDATE attempts SET is_news = 0 WHERE is_news = 1
             AND challenge = (SELECT id FROM challenges WHERE id = $1 AND owner = $2)",
        );
        self.write(async |db| update.bind(text(id)).bind(text(by)).execute(db).await.map(drop))
            .await
    }

    /// Newest first.
    pub(crate) async fn challenge_records(
        &self,
        player: PlayerId,
    ) -> Result<Vec<ChallengeRecord>, Refusal> {
        let query = sqlx::query(
            "SELECT id, size, challenges.day, closes_at, owner, rival, race FROM challenges
             LEFT JOIN attempts ON challenge = id AND player = $1
             WHERE id IN (SELECT id FROM challenges WHERE owner = $1
                          UNION SELECT id FROM challenges WHERE rival = $1
                          UNION SELECT challenge FROM attempts WHERE player = $1)
             ORDER BY closes_at DESC LIMIT $2",
        );
        let record = |row: &AnyRow| {
            Ok(ChallengeRecord {
                id: parse(row.try_get("id")?)?,
                size: parse(row.try_get("size")?)?,
                day: parse_optional(row, "day")?,
                closes_at: row.try_get("closes_at")?,
                owner: parse_optional(row, "owner")?,
                rival: parse_optional(row, "rival")?,
                race: parse_optional(row, "race")?,
            })
        };
        let query = query.bind(text(player)).bind(MAX_EXPORTED);
        self.read(async |db| query.fetch_all(db).await?.iter().map(record).collect()).await
    }
}

fn time_in(row: &AnyRow, column: &str) -> Result<Option<i64>> {
    Ok(row.try_get::<Option<i64>, _>(column)?.and_then(time_of))
}

impl OwnChallenge {
    async fn read(db: &mut AnyConnection, row: &AnyRow) -> Result<Self> {
        let id: String = row.try_get("id")?;
        let attempts =
            sqlx::query_scalar("SELECT count(*) FROM attempts WHERE challenge = $1 AND ranked = 1");
        let attempts = attempts.bind(&id).fetch_one(&mut *db).await?;
        let news = if flag(row, "has_news")? { latest_news(db, &id).await? } else { None };
        Ok(Self {
            id: parse(id)?,
            size: parse(row.try_get("size")?)?,
            closes_at: row.try_get("closes_at")?,
            owner: Shown::from_row(row)?,
            owner_ms: time_in(row, "owner_score")?,
            rival: shown(db, parse_optional(row, "rival")?).await?,
            attempts,
            spent: flag(row, "spent")?,
            time_ms: time_in(row, "own_score")?,
            news,
        })
    }
}

async fn latest_news(db: &mut AnyConnection, challenge: &str) -> Result<Option<News>> {
    let query = sqlx::query(
        "SELECT player, name, kind, score FROM attempts JOIN players ON id = player
         WHERE challenge = $1 AND is_news = 1 AND ranked = 1 ORDER BY dealt_at DESC LIMIT 1",
    );
    let Some(row) = query.bind(challenge).fetch_optional(db).await? else { return Ok(None) };
    Ok(Some(News { player: Shown::from_row(&row)?, time_ms: time_in(&row, "score")? }))
}
