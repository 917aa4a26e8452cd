//! Finds people to race: those whom a player has met, and anyone by name.

use schemars::JsonSchema;
use serde::Serialize;
use sqlx::Row;
use sqlx::any::AnyRow;
use tilerace_core::wire::Refusal;
use tilerace_core::{Name, PlayerId};

use super::columns::{Shown, flag, text};
use super::{Result, Store};

const LISTED: i64 = 12;

#[derive(Serialize, JsonSchema)]
pub(crate) struct Rival {
    pub(crate) player: Shown,
    /// Whether the name is theirs alone.
    registered: bool,
    /// The caller's wins over them, one against one.
    wins: i64,
    losses: i64,
    /// False also for one who takes no invitations from the caller.
    pub(crate) online: bool,
}

/// The people that a query gives as `found`, with their record against `$1`.
macro_rules! rivals {
    ($found:literal, order: $order:literal) => {
        concat!(
            "SELECT id AS player, name, kind, coalesce(wins, 0) AS wins, coalesce(losses, 0) AS losses,
                    CAST(CASE WHEN password_hash IS NULL THEN 0 ELSE 1 END AS BIGINT) AS registered
             FROM (", $found, " AND kind = 'person' AND banned = 0 ORDER BY ", $order, " LIMIT $2) found
             LEFT JOIN rivalries ON rivalries.player = $1 AND rivalries.rival = id ORDER BY ", $order
        )
    };
}

impl Rival {
    fn from_row(row: &AnyRow) -> Result<Self> {
        Ok(Self {
            player: Shown::from_row(row)?,
            registered: flag(row, "registered")?,
            wins: row.try_get("wins")?,
            losses: row.try_get("losses")?,
            online: false,
        })
    }
}

impl Store {
    /// Those met in a player's latest races and challenges, the latest first.
    pub(crate) async fn recent_rivals(&self, player: PlayerId) -> Result<Vec<Rival>, Refusal> {
        let query = sqlx::query(rivals!(
            "SELECT players.*, met_at FROM (SELECT met, max(moment) AS met_at FROM (
                 SELECT player AS met, own.go_at AS moment
                 FROM (SELECT race, go_at FROM runs WHERE player = $1 AND unlisted = 0
                       ORDER BY go_at DESC LIMIT 200) own JOIN runs ON runs.race = own.race
                 UNION ALL SELECT owner, dealt_at
                 FROM (SELECT challenge, dealt_at FROM attempts WHERE player = $1
                       ORDER BY dealt_at DESC LIMIT 200) own JOIN challenges ON id = challenge
                 UNION ALL SELECT player, dealt_at
                 FROM (SELECT id FROM challenges WHERE owner = $1
                       ORDER BY closes_at DESC LIMIT 20) own JOIN attempts ON challenge = id
             ) meetings GROUP BY met) latest JOIN players ON id = met WHERE id <> $1",
            order: "met_at DESC, id"
        ));
        let query = query.bind(text(player)).bind(LISTED);
        self.read(async |db| query.fetch_all(db).await?.iter().map(Rival::from_row).collect()).await
    }

    /// People with this in their name. The very name comes first, and then those with a password.
    pub(crate) async fn search_players(
        &self,
        part: &Name,
        reader: Option<PlayerId>,
    ) -> Result<Vec<Rival>, Refusal> {
        let query = sqlx::query(rivals!(
            "SELECT * FROM players WHERE replace(name_key, $3, '') <> name_key",
            order: "name_key <> $3, password_hash IS NULL, created_at DESC, id"
        ));
        let query = query.bind(reader.map(text)).bind(LISTED).bind(part.key());
        self.read(async |db| query.fetch_all(db).await?.iter().map(Rival::from_row).collect()).await
    }
}
