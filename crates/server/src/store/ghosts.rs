//! Whose solve a race's ghost played.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;
use sqlx::AnyConnection;
use tilerace_core::{Board, RaceId};

use super::Result;
use super::columns::{Shown, text};

/// The origin of a room that was opened to race a ghost, written `ghost:RACE:SEAT`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct GhostOrigin {
    pub(crate) race: RaceId,
    pub(crate) seat: usize,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct GhostSource {
    race: RaceId,
    seat: usize,
    player: Shown,
}

impl fmt::Display for GhostOrigin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ghost:{}:{}", self.race, self.seat)
    }
}

impl GhostOrigin {
    /// None for any other origin.
    pub(super) fn parse(origin: &str) -> Option<Self> {
        let (race, seat) = origin.strip_prefix("ghost:")?.split_once(':')?;
        Some(Self { race: race.parse().ok()?, seat: seat.parse().ok()? })
    }

    /// None unless that solve was of this board. The room may have gone on to others.
    pub(super) async fn source(
        self,
        db: &mut AnyConnection,
        board: &Board,
    ) -> Result<Option<GhostSource>> {
        let Self { race, seat } = self;
        let query = sqlx::query(
            "SELECT player, name, kind
             FROM runs JOIN races ON races.id = race LEFT JOIN players ON players.id = player
             WHERE race = $1 AND seat = $2 AND board = $3",
        );
        let row = query.bind(text(race)).bind(seat as i64).bind(text(board)).fetch_optional(db);
        let player = row.await?.as_ref().map(Shown::from_row).transpose()?;
        Ok(player.map(|player| GhostSource { race, seat, player }))
    }
}
