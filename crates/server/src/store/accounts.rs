//! Players, their names, passwords and tokens.

use std::collections::HashMap;
use std::sync::OnceLock;

use sqlx::any::AnyArguments;
use sqlx::query::Query;
use sqlx::{Any, AnyConnection, Row};
use tilerace_core::wire::Refusal;
use tilerace_core::{Level, Name, Player, PlayerId, Size, refusal};

use super::batch::PlayerWrite;
use super::columns::{flag, parse, text};
use super::invalidations::invalidate;
use super::{Result, Store, names};
use crate::clock;

/// Signing in once more than this ends the oldest sign-in.
const MAX_TOKENS: i64 = 20;
const BY_ID: &str = "SELECT * FROM players WHERE id = $1";

pub(crate) type TokenHash = [u8; 32];

pub(crate) struct Account {
    pub(crate) player: Player,
    pub(crate) password_hash: Option<String>,
    pub(crate) banned: bool,
    pub(crate) admin: bool,
    /// Whether an admin has forced the name, and has not released it.
    pub(crate) name_locked: bool,
    pub(crate) ratings: HashMap<Size, f64>,
}

pub(super) async fn write_guest(db: &mut AnyConnection, write: &PlayerWrite) -> Result<()> {
    let player = &write.player;
    // Another node may have stored the visitor, who has since added a password and signed out.
    if let Some(token) = &write.token {
        sqlx::query(
            "INSERT INTO tokens (hash, player, created_at) SELECT $1, $2, $3
             WHERE NOT EXISTS (SELECT 1 FROM players WHERE id = $2 AND password_hash IS NOT NULL)
             ON CONFLICT DO NOTHING",
        )
        .bind(&token[..])
        .bind(text(player.id))
        .bind(clock::date() as i64)
        .execute(&mut *db)
        .await?;
    }
    if write.may_be_new && insert_player(db, player).await? || !write.renames {
        return Ok(());
    }
    sqlx::query(
        "UPDATE players SET name = $2, name_key = $3
         WHERE id = $1 AND password_hash IS NULL AND name_locked = 0",
    )
    .bind(text(player.id))
    .bind(text(&player.name))
    .bind(player.name.key())
    .execute(db)
    .await
    .map(drop)
}

/// A built-in bot under its own name, which a tournament may have changed.
pub(super) fn built_in(id: PlayerId) -> Option<Player> {
    let bots = || Level::ALL.iter().flat_map(|level| level.players()).chain([Player::ghost()]);
    static ALL: OnceLock<Vec<Player>> = OnceLock::new();
    ALL.get_or_init(|| bots().collect()).iter().find(|bot| bot.id == id).cloned()
}

/// Returns whether the player is new.
pub(super) async fn insert_player(db: &mut AnyConnection, player: &Player) -> Result<bool> {
    sqlx::query(
        "INSERT INTO players (id, name, name_key, kind, created_at) VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT DO NOTHING",
    )
    .bind(text(player.id))
    .bind(text(&player.name))
    .bind(player.name.key())
    .bind(text(player.kind))
    .bind(clock::date() as i64)
    .execute(db)
    .await
    .map(|done| done.rows_affected() > 0)
}

async fn insert_token(db: &mut AnyConnection, player: PlayerId, token: &TokenHash) -> Result<()> {
    sqlx::query(
        "INSERT INTO tokens (hash, player, created_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
    )
    .bind(&token[..])
    .bind(text(player))
    .bind(clock::date() as i64)
    .execute(db)
    .await
    .map(drop)
}

pub(super) async fn replace_password(
    db: &mut AnyConnection,
    id: PlayerId,
    password_hash: &str,
    keep: &[u8],
) -> Result<()> {
    let update = sqlx::query("UPDATE players SET password_hash = $2 WHERE id = $1");
    update.bind(text(id)).bind(password_hash).execute(&mut *db).await?;
    let delete = sqlx::query("DELETE FROM tokens WHERE player = $1 AND hash <> $2");
    delete.bind(text(id)).bind(keep).execute(db).await.map(drop)
}

async fn ratings(db: &mut AnyConnection, id: PlayerId) -> Result<HashMap<Size, f64>> {
    let query = sqlx::query_as("SELECT size, rating FROM ratings WHERE player = $1");
    let rows: Vec<(String, f64)> = query.bind(text(id)).fetch_all(db).await?;
    rows.into_iter().map(|(size, rating)| Ok((parse(size)?, rating))).collect()
}

/// Takes a connection, since in a crowd a second wait for one would use up everyone's timeout.
async fn account(
    db: &mut AnyConnection,
    query: Query<'_, Any, AnyArguments>,
) -> Result<Option<Account>> {
    let Some(row) = query.fetch_optional(&mut *db).await? else { return Ok(None) };
    let player = Player::new(
        parse(row.try_get("id")?)?,
        parse(row.try_get("name")?)?,
        parse(row.try_get("kind")?)?,
    );
    let ratings = ratings(db, player.id).await?;
    Ok(Some(Account {
        player,
        password_hash: row.try_get("password_hash")?,
        banned: flag(&row, "banned")?,
        admin: flag(&row, "admin")?,
        name_locked: flag(&row, "name_locked")?,
        ratings,
    }))
}

pub(super) async fn by_id(db: &mut AnyConnection, id: PlayerId) -> Result<Option<Account>> {
    account(db, sqlx::query(BY_ID).bind(text(id))).await
}

pub(crate) fn no_such_player() -> Refusal {
    refusal!(NotFound, "player", "No player has that id.")
}

pub(crate) fn name_locked() -> Refusal {
    refusal!(NotNow, "name_locked", "An admin has set your name, and only an admin can release it.")
}

pub(crate) fn has_password_already() -> Refusal {
    refusal!(NotNow, "has_password", "You have a password already.")
}

impl Store {
    pub(crate) async fn account_by_token(
        &self,
        token: &TokenHash,
    ) -> Result<Option<Account>, Refusal> {
        let query =
            sqlx::query("SELECT players.* FROM tokens JOIN players ON id = player WHERE hash = $1");
        self.read(async |db| account(db, query.bind(&token[..])).await).await
    }

    pub(crate) async fn account_by_id(&self, id: PlayerId) -> Result<Option<Account>, Refusal> {
        self.read(async |db| by_id(db, id).await).await
    }

    /// The player who has reserved this name, or else one that it passes for.
    pub(crate) async fn account_by_name(&self, name: &Name) -> Result<Option<Account>, Refusal> {
        self.read(async |db| {
            let Some(id) = names::owner_of(db, name).await? else { return Ok(None) };
            account(db, sqlx::query(BY_ID).bind(id)).await
        })
        .await
    }

    pub(crate) async fn ratings_of(&self, id: PlayerId) -> Result<HashMap<Size, f64>, Refusal> {
        self.read(async |db| ratings(db, id).await).await
    }

    /// Reserves a name for a player who has a password, or is given one here. Guests who go by
    /// that name become `replacement`. Returns false, having changed nothing, if the name is taken.
    pub(crate) async fn reserve_name(
        &self,
        id: PlayerId,
        name: &Name,
        password_hash: Option<&str>,
        replacement: &Name,
    ) -> Result<bool, Refusal> {
        self.write(async |db| {
            let refusal = by_id(db, id).await?.and_then(|own| {
                if password_hash.is_some() && own.password_hash.is_some() {
                    return Some(has_password_already());
                }
                (own.name_locked && own.player.name != *name).then(name_locked)
            });
            if let Some(refusal) = refusal {
                return Ok(Err(refusal));
            }
            let Some(displaced) = names::set_name(db, id, name, password_hash, replacement).await?
            else {
                return Ok(Ok(false));
            };
            for player in displaced.iter().chain([&text(id)]) {
                invalidate(db, player).await?;
            }
            Ok(Ok(true))
        })
        .await?
    }

    /// Adds a sign-in, provided that the password is still the one that was checked. Returns the
    /// tokens that this ends, or none if the password has changed.
    pub(crate) async fn add_token(
        &self,
        id: PlayerId,
        checked_hash: &str,
        token: &TokenHash,
    ) -> Result<Option<Vec<Vec<u8>>>, Refusal> {
        let unchanged = sqlx::query("SELECT 1 FROM players WHERE id = $1 AND password_hash = $2");
        let unchanged = unchanged.bind(text(id)).bind(checked_hash);
        let end_oldest = sqlx::query_scalar::<_, Vec<u8>>(
            "DELETE FROM tokens WHERE player = $1 AND hash NOT IN
               (SELECT hash FROM tokens WHERE player = $1 ORDER BY created_at DESC LIMIT $2)
             RETURNING hash",
        );
        let end_oldest = end_oldest.bind(text(id)).bind(MAX_TOKENS - 1);
        self.write(async |db| {
            if unchanged.fetch_optional(&mut *db).await?.is_none() {
                return Ok(None);
            }
            let ended = end_oldest.fetch_all(&mut *db).await?;
            insert_token(db, id, token).await?;
            if !ended.is_empty() {
                invalidate(db, &text(id)).await?;
            }
            Ok(Some(ended))
        })
        .await
    }

    pub(crate) async fn tokens_of(&self, id: PlayerId) -> Result<Vec<Vec<u8>>, Refusal> {
        let query = sqlx::query_scalar("SELECT hash FROM tokens WHERE player = $1").bind(text(id));
        self.read(async |db| query.fetch_all(db).await).await
    }

    pub(crate) async fn remove_token(
        &self,
        id: PlayerId,
        token: &TokenHash,
    ) -> Result<(), Refusal> {
        let delete = sqlx::query("DELETE FROM tokens WHERE hash = $1").bind(&token[..]);
        self.write(async |db| {
            delete.execute(&mut *db).await?;
            invalidate(db, &text(id)).await
        })
        .await
    }

    /// Also ends every sign-in but the one to `keep`.
    pub(crate) async fn set_password(
        &self,
        id: PlayerId,
        password_hash: &str,
        keep: &[u8],
    ) -> Result<(), Refusal> {
        self.write(async |db| {
            replace_password(db, id, password_hash, keep).await?;
            invalidate(db, &text(id)).await
        })
        .await
    }

    pub(crate) async fn delete_player(&self, id: PlayerId) -> Result<(), Refusal> {
        super::within(super::LONG_TIMEOUT, async {
            let mut db = self.begin().await?;
            delete(&mut db, id).await?;
            db.commit().await
        })
        .await
    }
}

/// The player's runs stay, with no name on them, in the races that still have another player.
pub(super) async fn delete(db: &mut AnyConnection, id: PlayerId) -> Result<()> {
    const STATEMENTS: &[&str] = &[
        "DELETE FROM races WHERE id IN (SELECT race FROM runs own WHERE player = $1
             AND NOT EXISTS (SELECT 1 FROM runs WHERE race = own.race AND player <> $1))",
        "DELETE FROM runs WHERE race IN (SELECT race FROM runs own WHERE player = $1
             AND NOT EXISTS (SELECT 1 FROM races WHERE id = own.race))",
        "UPDATE runs SET player = NULL WHERE player = $1",
        "DELETE FROM rivalries WHERE rival = $1 AND player IN (SELECT rival FROM rivalries WHERE player = $1)",
        "DELETE FROM rivalries WHERE player = $1",
        "UPDATE entrants SET player = NULL, name = NULL WHERE player = $1",
        "UPDATE tournaments SET owner = NULL WHERE owner = $1",
        "DELETE FROM attempts WHERE player = $1",
        "DELETE FROM challenges WHERE owner = $1 AND NOT EXISTS (SELECT 1 FROM attempts WHERE challenge = id)",
        "UPDATE challenges SET owner = NULL WHERE owner = $1",
        "UPDATE challenges SET rival = NULL WHERE rival = $1",
        "DELETE FROM blocks WHERE player = $1 OR blocked = $1",
        "DELETE FROM practice WHERE player = $1",
        "DELETE FROM practice_accounts WHERE player = $1",
        "DELETE FROM referees WHERE player = $1",
        "DELETE FROM forfeit_wins WHERE player = $1",
        "DELETE FROM bests WHERE player = $1",
        "DELETE FROM tallies WHERE player = $1",
        "DELETE FROM ratings WHERE player = $1",
        "DELETE FROM reports WHERE reporter = $1",
        "DELETE FROM reports WHERE kind = 'name' AND subject = $1",
        "UPDATE audit SET detail = NULL, given_name = NULL, undo = NULL, errand = NULL WHERE subject = $1",
        "UPDATE audit SET actor = '' WHERE actor = $1",
        "DELETE FROM tokens WHERE player = $1",
        "DELETE FROM players WHERE id = $1",
    ];
    for &statement in STATEMENTS {
        sqlx::query(statement).bind(text(id)).execute(&mut *db).await?;
    }
    invalidate(db, &text(id)).await
}
