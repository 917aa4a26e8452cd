//! Challenges, and who may see their boards.

use jiff::civil::Date;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, Row};
use tilerace_core::wire::Refusal;
use tilerace_core::{Board, ChallengeId, Millis, PlayerId, RaceId, Size, refusal};
use tilerace_records::challenges::UNSOLVED;

use super::columns::{parse, parse_optional, text};
use super::{Result, Store, attempts};
use crate::clock;

/// No streak is counted back further than this many days.
const LONGEST_STREAK: i64 = 10_000;

#[derive(Clone)]
pub(crate) struct Challenge {
    pub(crate) id: ChallengeId,
    pub(crate) size: Size,
    /// None for a daily board that nobody has asked to race yet.
    pub(crate) board: Option<Board>,
    pub(crate) day: Option<Date>,
    pub(crate) owner: Option<PlayerId>,
    pub(crate) rival: Option<PlayerId>,
    pub(crate) closes_at: Millis,
}

impl Challenge {
    fn from_row(row: &AnyRow) -> Result<Self> {
        Ok(Self {
            id: parse(row.try_get("id")?)?,
            size: parse(row.try_get("size")?)?,
            board: parse_optional(row, "board")?,
            day: parse_optional(row, "day")?,
            owner: parse_optional(row, "owner")?,
            rival: parse_optional(row, "rival")?,
            closes_at: row.try_get::<i64, _>("closes_at")? as Millis,
        })
    }

    async fn insert(&self, db: &mut AnyConnection) -> Result<()> {
        sqlx::query(
            "INSERT INTO challenges (id, size, board, day, owner, rival, closes_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING",
        )
        .bind(text(self.id))
        .bind(text(self.size))
        .bind(self.board.as_ref().map(text))
        .bind(self.day.map(text))
        .bind(self.owner.map(text))
        .bind(self.rival.map(text))
        .bind(self.closes_at as i64)
        .execute(db)
        .await
        .map(drop)
    }
}

async fn daily(db: &mut AnyConnection, size: Size, day: Option<Date>) -> Result<Option<Challenge>> {
    let query = sqlx::query("SELECT * FROM challenges WHERE size = $1 AND day = $2");
    let row = query.bind(text(size)).bind(day.map(text)).fetch_optional(db).await?;
    row.as_ref().map(Challenge::from_row).transpose()
}

impl Store {
    pub(crate) async fn challenge(&self, id: ChallengeId) -> Result<Option<Challenge>, Refusal> {
        let query = sqlx::query("SELECT * FROM challenges WHERE id = $1").bind(text(id));
        self.read(async |db| {
            query.fetch_optional(db).await?.as_ref().map(Challenge::from_row).transpose()
        })
        .await
    }

    pub(crate) async fn daily(&self, size: Size, day: Date) -> Result<Option<Challenge>, Refusal> {
        self.read(async |db| daily(db, size, Some(day)).await).await
    }

    /// Returns the board of that day and size, which is another's if that came first.
    pub(crate) async fn add_daily(&self, new: &Challenge) -> Result<Challenge, Refusal> {
        self.write(async |db| {
            new.insert(db).await?;
            daily(db, new.size, new.day).await?.ok_or(sqlx::Error::RowNotFound)
        })
        .await
    }

    /// Returns false, having added nothing, if its owner has `most_open` open challenges already.
    pub(crate) async fn add_challenge(
        &self,
        new: &Challenge,
        most_open: i64,
    ) -> Result<bool, Refusal> {
        let open = sqlx::query_scalar::<_, i64>(
            "SELECT count(*) FROM challenges WHERE owner = $1 AND closes_at > $2",
        );
        let open = open.bind(new.owner.map(text)).bind(clock::date() as i64);
        self.write(async |db| {
            let has_space = open.fetch_one(&mut *db).await? < most_open;
            if has_space {
                new.insert(db).await?;
            }
            Ok(has_space)
        })
        .await
    }

    /// The nearest days before and after this one that have a board of this size.
    pub(crate) async fn days_around(
        &self,
        size: Size,
        day: Date,
    ) -> Result<(Option<Date>, Option<Date>), Refusal> {
        let query = sqlx::query(
            "SELECT (SELECT max(day) FROM challenges WHERE size = $1 AND day < $2) AS earlier,
                    (SELECT min(day) FROM challenges WHERE size = $1 AND day > $2) AS later",
        );
        self.read(async |db| {
            let row = query.bind(text(size)).bind(text(day)).fetch_one(db).await?;
            Ok((parse_optional(&row, "earlier")?, parse_optional(&row, "later")?))
        })
        .await
    }

    /// The days on which a player solved a daily board, newest first.
    pub(crate) async fn solved_days(&self, player: PlayerId) -> Result<Vec<Date>, Refusal> {
        let query = sqlx::query_scalar(
            "SELECT DISTINCT day FROM attempts
             WHERE player = $1 AND day IS NOT NULL AND ranked = 1 AND score < $2
             ORDER BY day DESC LIMIT $3",
        );
        let query = query.bind(text(player)).bind(UNSOLVED).bind(LONGEST_STREAK);
        self.read(async |db| query.fetch_all(db).await?.into_iter().map(parse).collect()).await
    }

    pub(crate) async fn has_attempted(
        &self,
        challenge: ChallengeId,
        player: PlayerId,
    ) -> Result<bool, Refusal> {
        self.read(async |db| attempts::is_spent(db, challenge, player).await).await
    }

    /// Fails for a race on the board of an open challenge that the reader has not attempted.
    pub(crate) async fn check_unsealed(
        &self,
        race: RaceId,
        reader: Option<PlayerId>,
    ) -> Result<(), Refusal> {
        let query = sqlx::query(
            "SELECT 1 FROM races JOIN challenges ON challenges.id = races.challenge
             WHERE races.id = $1 AND closes_at > $3 AND NOT EXISTS
                 (SELECT 1 FROM attempts WHERE attempts.challenge = challenges.id AND player = $2)",
        );
        let query = query.bind(text(race)).bind(reader.map(text)).bind(clock::date() as i64);
        match self.read(async |db| query.fetch_optional(db).await).await? {
            None => Ok(()),
            Some(_) => Err(refusal!(
                Sealed,
                "race",
                "That race is on the board of a challenge. It opens once you have raced that board, or the challenge has closed."
            )),
        }
    }
}
