//! Finding and changing players. A change leaves an invalidation, by which servers learn of it.

use schemars::JsonSchema;
use serde::Serialize;
use sqlx::{AnyConnection, AssertSqlSafe, Row};
use tilerace_core::wire::Refusal;
use tilerace_core::{Name, PlayerId, client_bug, refusal};
use tilerace_records::flags::FORFEIT_WINS_TO_FLAG;

use super::actions::{Change, Outcome, Unchanged};
use super::{Action, Actor, Errand, Subject};
use crate::store::accounts::{self, Account, no_such_player};
use crate::store::columns::{flag, parse, text};
use crate::store::invalidations::invalidate;
use crate::store::{Store, attempts, names};

const MAX_FOUND: i64 = 50;

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "FoundPlayer")]
pub(crate) struct Found {
    pub(crate) id: PlayerId,
    pub(crate) name: String,
    pub(crate) registered: bool,
    pub(crate) banned: bool,
    pub(crate) admin: bool,
    pub(crate) name_locked: bool,
    /// For solving like a program, or for a long run of wins over new guests who quit.
    flagged: bool,
    pub(crate) races: i64,
}

#[derive(Clone, Copy)]
pub(super) enum Switch {
    NameLocked,
    Banned,
    Admin,
}

impl Store {
    /// Players with this id, or with this in their name, in their name in a tournament, or in one
    /// that an admin took from them; registered ones first.
    pub(crate) async fn find_players(&self, part: &str) -> Result<Vec<Found>, Refusal> {
        let id = part.parse::<PlayerId>().map(text).unwrap_or_default();
        let (key, name) =
            part.parse::<Name>().map(|name| (name.key(), text(name))).unwrap_or_default();
        let query = sqlx::query(
            "SELECT *, (SELECT CAST(coalesce(sum(races), 0) AS BIGINT) FROM tallies WHERE player = id) AS races,
                    (SELECT count(*) FROM forfeit_wins WHERE player = id AND longest_run >= $4) AS long_runs
             FROM players WHERE id = $1 OR replace(name_key, $2, '') <> name_key
             OR id IN (SELECT subject FROM audit WHERE action = 'rename'
                       AND replace(lower(detail), lower($5), '') <> lower(detail))
             OR id IN (SELECT player FROM entrants
                       WHERE replace(lower(name), lower($5), '') <> lower(name))
             ORDER BY id <> $1, password_hash IS NULL, name_key <> $2, created_at DESC LIMIT $3",
        );
        let query = query.bind(id).bind(key).bind(MAX_FOUND).bind(FORFEIT_WINS_TO_FLAG).bind(name);
        self.read(async |db| {
            let rows = query.fetch_all(db).await?;
            let found = rows.iter().map(|row| {
                Ok(Found {
                    id: parse(row.try_get("id")?)?,
                    name: row.try_get("name")?,
                    registered: row.try_get::<Option<String>, _>("password_hash")?.is_some(),
                    banned: flag(row, "banned")?,
                    admin: flag(row, "admin")?,
                    name_locked: flag(row, "name_locked")?,
                    flagged: flag(row, "flagged")? || flag(row, "long_runs")?,
                    races: row.try_get("races")?,
                })
            });
            found.collect()
        })
        .await
    }

    pub(crate) async fn has_admin(&self) -> Result<bool, Refusal> {
        let query = sqlx::query("SELECT 1 FROM players WHERE admin = 1");
        Ok(self.read(async |db| query.fetch_optional(db).await).await?.is_some())
    }
}

async fn stored(db: &mut AnyConnection, id: PlayerId) -> Result<Account, Unchanged> {
    Ok(accounts::by_id(db, id).await?.ok_or_else(no_such_player)?)
}

pub(super) async fn switch(
    db: &mut AnyConnection,
    by: Actor,
    id: PlayerId,
    switch: Switch,
    on: bool,
) -> Outcome {
    let account = stored(db, id).await?;
    let (column, was_on, [action_on, action_off], undo) = match switch {
        Switch::NameLocked => {
            let undo = Some(Action::LockName(id, !on));
            ("name_locked", account.name_locked, ["lock", "release"], undo)
        }
        // Only the command line bans an admin, so that one admin cannot shut the others out.
        Switch::Banned if on && account.admin && by != Actor::CommandLine => {
            let why = refusal!(NotNow, "is_admin", "An admin can be banned only from the shell.");
            return Err(why.into());
        }
        Switch::Banned => ("banned", account.banned, ["ban", "unban"], Some(Action::Ban(id, !on))),
        Switch::Admin if on && account.password_hash.is_none() => {
            let name = account.player.name;
            let why = client_bug!(BadValue, "{name} is a guest. An admin needs a password.");
            return Err(why.into());
        }
        // It cannot be undone from the log, or any admin could promote and demote.
        Switch::Admin => ("admin", account.admin, ["promote", "demote"], None),
    };
    if was_on == on {
        return Err(Unchanged::AlreadySo);
    }
    let update = AssertSqlSafe(format!("UPDATE players SET {column} = $2 WHERE id = $1"));
    sqlx::query(update).bind(text(id)).bind(i64::from(on)).execute(&mut *db).await?;
    invalidate(db, &text(id)).await?;
    let mut change = Change::new(if on { action_on } else { action_off }, id);
    if let Switch::Banned = switch {
        attempts::rank_afresh(db, &text(id)).await?;
        change.settles = on.then(|| Subject::name(id));
    }
    Ok(Change { topic: column, undo, ..change })
}

/// The names that the player entered tournaments under go too. No undoing gives those back, since
/// the player's own name must not show in a tournament that hands out names.
pub(super) async fn rename(db: &mut AnyConnection, id: PlayerId, name: Name) -> Outcome {
    let change = set_name(db, id, name.clone(), true).await?;
    let rename = sqlx::query("UPDATE entrants SET name = $2 WHERE player = $1");
    let has_entered =
        rename.bind(text(id)).bind(text(&name)).execute(db).await?.rows_affected() > 0;
    let errand = has_entered.then_some(Errand::RenameEntrant(id, name));
    Ok(Change { settles: Some(Subject::name(id)), errand, ..change })
}

pub(super) async fn set_name(
    db: &mut AnyConnection,
    id: PlayerId,
    name: Name,
    locked: bool,
) -> Outcome {
    let Account { player, name_locked, .. } = stored(db, id).await?;
    if player.name == name && name_locked == locked {
        return Err(Unchanged::AlreadySo);
    }
    let replacement = Name::friendly(&mut rand::rng());
    let displaced = names::set_name(db, id, &name, None, &replacement).await?;
    let taken = || {
        refusal!(
            BadValue,
            "name_of_another",
            "Another player has reserved that name, or one very like it."
        )
    };
    for player in displaced.ok_or_else(taken)?.iter().chain([&text(id)]) {
        invalidate(db, player).await?;
    }
    let lock = sqlx::query("UPDATE players SET name_locked = $2 WHERE id = $1");
    lock.bind(text(id)).bind(i64::from(locked)).execute(db).await?;
    Ok(Change {
        detail: Some(player.name.to_string()),
        given_name: Some(name),
        topic: "name_locked",
        undo: Some(Action::RenameBack(id, player.name, name_locked)),
        ..Change::new("rename", id)
    })
}

/// Also ends every sign-in.
pub(super) async fn reset_password(db: &mut AnyConnection, id: PlayerId, hash: &str) -> Outcome {
    let Account { player, password_hash, .. } = stored(db, id).await?;
    if password_hash.is_none() {
        let name = player.name;
        return Err(
            client_bug!(BadValue, "{name} is a guest, and has no password to reset.").into()
        );
    }
    accounts::replace_password(db, id, hash, &[]).await?;
    invalidate(db, &text(id)).await?;
    Ok(Change::new("reset_password", id))
}
