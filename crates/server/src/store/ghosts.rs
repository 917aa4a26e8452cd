//! Whose solve a race's ghost played.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;
use sqlx::AnyConnection;
use tilerace_core::RaceId;

use super::Result;
use super::columns::{Shown, flag, text};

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

    /// None for a solve in an unlisted tournament, to which no public race may lead.
    pub(super) async fn source(self, db: &mut AnyConnection) -> Result<Option<GhostSource>> {
        let Self { race, seat } = self;
        let query = sqlx::query(
            "SELECT player, name, kind, unlisted FROM runs LEFT JOIN players ON players.id = player
             WHERE race = $1 AND seat = $2",
        );
        let player = match query.bind(text(race)).bind(seat as i64).fetch_optional(db).await? {
            Some(row) if flag(&row, "unlisted")? => return Ok(None),
            Some(row) => Shown::from_row(&row)?,
            // A race goes with the last of its players.
            None => Shown::deleted(),
        };
        Ok(Some(GhostSource { race, seat, player }))
    }
}
