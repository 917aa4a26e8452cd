//! Whose invitations a player takes. To anyone else they look offline.

use schemars::JsonSchema;
use serde::Serialize;
use sqlx::AnyConnection;
use tilerace_core::PlayerId;
use tilerace_core::wire::Refusal;

use super::columns::{Shown, text};
use super::{Result, Store};

/// The condition that one player takes invitations from another, each given as SQL. A visitor who
/// is not stored yet takes anyone's.
macro_rules! takes_invitations {
    ($player:literal, $from:literal) => {
        concat!(
            "NOT EXISTS (SELECT 1 FROM players own WHERE own.id = ",
            $player,
            " AND invitable = 0)",
            " AND NOT EXISTS (SELECT 1 FROM blocks WHERE blocks.player = ",
            $player,
            " AND blocked = ",
            $from,
            ")"
        )
    };
}
pub(super) use takes_invitations;

#[derive(Serialize, JsonSchema)]
pub(crate) struct InvitationSettings {
    /// False also hides that the player is online.
    allowed: bool,
    blocked: Vec<Shown>,
}

/// The player, if they take invitations from another or, given nobody, from anyone at all.
pub(super) async fn if_invitable(
    db: &mut AnyConnection,
    player: Option<PlayerId>,
    from: Option<PlayerId>,
) -> Result<Option<PlayerId>> {
    let Some(id) = player else { return Ok(None) };
    let query = sqlx::query(concat!("SELECT 1 WHERE ", takes_invitations!("$1", "$2")));
    Ok(query.bind(text(id)).bind(from.map(text)).fetch_optional(db).await?.and(player))
}

impl Store {
    /// Those of the players who take invitations from another or, given nobody, from anyone at all.
    pub(crate) async fn invitable(
        &self,
        players: Vec<PlayerId>,
        from: Option<PlayerId>,
    ) -> Result<Vec<PlayerId>, Refusal> {
        if players.is_empty() {
            return Ok(players);
        }
        self.read(async |db| {
            let mut invitable = Vec::new();
            for player in players {
                invitable.extend(if_invitable(db, Some(player), from).await?);
            }
            Ok(invitable)
        })
        .await
    }

    pub(crate) async fn invitation_settings(
        &self,
        player: PlayerId,
    ) -> Result<InvitationSettings, Refusal> {
        let blocked = sqlx::query(
            "SELECT id AS player, name, kind FROM blocks JOIN players ON id = blocked
             WHERE blocks.player = $1 ORDER BY name_key, id",
        );
        self.read(async |db| {
            let rows = blocked.bind(text(player)).fetch_all(&mut *db).await?;
            Ok(InvitationSettings {
                allowed: if_invitable(db, Some(player), None).await?.is_some(),
                blocked: rows.iter().map(Shown::from_row).collect::<Result<_>>()?,
            })
        })
        .await
    }

    pub(crate) async fn allow_invitations(
        &self,
        player: PlayerId,
        allowed: bool,
    ) -> Result<(), Refusal> {
        let update = sqlx::query("UPDATE players SET invitable = $2 WHERE id = $1");
        let update = update.bind(text(player)).bind(i64::from(allowed));
        self.write(async |db| update.execute(db).await.map(drop)).await
    }

    /// Returns false, having changed nothing, if the player has blocked `most` others already.
    pub(crate) async fn block(
        &self,
        player: PlayerId,
        other: PlayerId,
        most: i64,
    ) -> Result<bool, Refusal> {
        let others = sqlx::query_scalar::<_, i64>(
            "SELECT count(*) FROM blocks WHERE player = $1 AND blocked <> $2",
        );
        let insert = sqlx::query(
            "INSERT INTO blocks (player, blocked) SELECT id, $2 FROM players WHERE id = $1
             ON CONFLICT DO NOTHING",
        );
        let (player, other) = (text(player), text(other));
        self.write(async |db| {
            let has_space = others.bind(&player).bind(&other).fetch_one(&mut *db).await? < most;
            if has_space {
                insert.bind(&player).bind(&other).execute(db).await?;
            }
            Ok(has_space)
        })
        .await
    }

    pub(crate) async fn unblock(&self, player: PlayerId, other: PlayerId) -> Result<(), Refusal> {
        let delete = sqlx::query("DELETE FROM blocks WHERE player = $1 AND blocked = $2");
        let delete = delete.bind(text(player)).bind(text(other));
        self.write(async |db| delete.execute(db).await.map(drop)).await
    }

    pub(crate) async fn has_blocked(
        &self,
        player: PlayerId,
        other: PlayerId,
    ) -> Result<bool, Refusal> {
        let query = sqlx::query("SELECT 1 FROM blocks WHERE player = $1 AND blocked = $2");
        let query = query.bind(text(player)).bind(text(other));
        self.read(async |db| Ok(query.fetch_optional(db).await?.is_some())).await
    }
}
