//! A challenge as one reader may see it.

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Serialize;
use tilerace_core::wire::Refusal;
use tilerace_core::{Board, ChallengeId, Millis, PlayerId, RoomCode, Size};
use tilerace_records::challenges::Streak;

use super::{Challenges, daily};
use crate::clock;
use crate::store::{Challenge, ChallengeTable, calendar};

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Challenge")]
pub(crate) struct ChallengeView {
    id: ChallengeId,
    pub(crate) size: Size,
    closes_at: Millis,
    /// The server's clock, so that a client need not trust its own.
    now: Millis,
    /// Left out until the caller has spent their attempt, or the challenge has closed.
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Board>,
    #[serde(flatten)]
    pub(crate) table: ChallengeTable,
    /// The room of the caller's attempt, while that is under way.
    room: Option<RoomCode>,
    pub(crate) daily: Option<Daily>,
}

/// Each day is written as 2030-01-31.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Daily {
    #[schemars(with = "String")]
    day: Date,
    #[schemars(with = "String")]
    today: Date,
    /// The nearest earlier day on which this size was raced.
    #[schemars(with = "Option<String>")]
    previous: Option<Date>,
    /// The nearest later one, or else today. Today has none.
    #[schemars(with = "Option<String>")]
    next: Option<Date>,
    /// When today ends.
    turns_at: Millis,
    /// The caller's, over all sizes.
    streak: Streak,
}

impl Challenges {
    pub(crate) async fn view(
        &self,
        challenge: Challenge,
        reader: Option<PlayerId>,
        limit: i64,
    ) -> Result<ChallengeView, Refusal> {
        let table = self.store.challenge_table(&challenge, reader, limit).await?;
        let Challenge { id, size, board, day, closes_at, .. } = challenge;
        let room = match reader.filter(|_| table.spent && table.own.is_none()) {
            Some(reader) => self.room_of_attempt(id, reader).await,
            None => None,
        };
        let daily = match day {
            Some(day) => Some(self.daily_view(size, day, reader).await?),
            None => None,
        };
        let now = clock::date();
        let board = board.filter(|_| table.spent || now >= closes_at);
        Ok(ChallengeView { id, size, closes_at, now, board, table, room, daily })
    }

    async fn room_of_attempt(&self, id: ChallengeId, player: PlayerId) -> Option<RoomCode> {
        let room = self.lobby.room_of(player).await?;
        let view = self.lobby.view(&room.to_string()).await.ok()?;
        (view.challenge == Some(id) && view.result.is_none()).then_some(room)
    }

    async fn daily_view(
        &self,
        size: Size,
        day: Date,
        reader: Option<PlayerId>,
    ) -> Result<Daily, Refusal> {
        let (today, (previous, later)) = (daily::today(), self.store.days_around(size, day).await?);
        let solved = match reader {
            Some(reader) => self.store.solved_days(reader).await?,
            None => Vec::new(),
        };
        Ok(Daily {
            day,
            today,
            previous,
            next: (day < today).then(|| later.map_or(today, |later| later.min(today))),
            turns_at: calendar().end_of(today),
            streak: Streak::of(&solved, today),
        })
    }
}
