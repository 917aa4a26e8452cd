//! Reserved names. The key finds a name's candidates, and [`Name::passes_for`] decides among them.

use sqlx::AnyConnection;
use tilerace_core::{Name, PlayerId};

use super::Result;
use super::columns::{parse, text};

/// Bounds what a look-up reads. Only names made to share a key come near it.
const MAX_RESERVED_FOR_A_KEY: usize = 32;

/// The id and the name of each player with a password whose name has this one's key.
async fn reserved(db: &mut AnyConnection, name: &Name) -> Result<Vec<(String, Name)>> {
    let query = sqlx::query_as(
        "SELECT id, name FROM players WHERE name_key = $1 AND password_hash IS NOT NULL ORDER BY id",
    );
    let rows: Vec<(String, String)> = query.bind(name.key()).fetch_all(db).await?;
    rows.into_iter().map(|(id, name)| Ok((id, parse(name)?))).collect()
}

/// Whether two names are the same but for their case.
pub(crate) fn is_same_name(first: &Name, second: &Name) -> bool {
    first.as_str().to_lowercase() == second.as_str().to_lowercase()
}

/// The id of the player who has reserved this name, or else one that it passes for.
pub(super) async fn owner_of(db: &mut AnyConnection, name: &Name) -> Result<Option<String>> {
    let owners = reserved(db, name).await?.into_iter().filter(|(_, own)| own.passes_for(name));
    Ok(owners.min_by_key(|(_, own)| !is_same_name(own, name)).map(|(id, _)| id))
}

/// Returns the ids of the guests who lost the name to a player with a password, or none if
/// another player has reserved it. The caller holds the writers' lock.
pub(super) async fn set_name(
    db: &mut AnyConnection,
    id: PlayerId,
    name: &Name,
    password_hash: Option<&str>,
    replacement: &Name,
) -> Result<Option<Vec<String>>> {
    let mut others = reserved(db, name).await?;
    others.retain(|(other, _)| *other != text(id));
    if others.len() >= MAX_RESERVED_FOR_A_KEY || others.iter().any(|(_, own)| own.passes_for(name))
    {
        return Ok(None);
    }
    let stored_hash: Option<Option<String>> = sqlx::query_scalar(
        "UPDATE players SET name = $2, name_key = $3, password_hash = coalesce(password_hash, $4)
         WHERE id = $1 RETURNING password_hash",
    )
    .bind(text(id))
    .bind(text(name))
    .bind(name.key())
    .bind(password_hash)
    .fetch_optional(&mut *db)
    .await?;
    match stored_hash.flatten() {
        Some(_) => rename_guests(db, name, replacement).await.map(Some),
        None => Ok(Some(Vec::new())),
    }
}

/// Gives `replacement` to each guest whose name passes for a reserved one, and returns their ids.
async fn rename_guests(
    db: &mut AnyConnection,
    reserved: &Name,
    replacement: &Name,
) -> Result<Vec<String>> {
    let query = sqlx::query_scalar(
        "SELECT DISTINCT name FROM players WHERE name_key = $1 AND password_hash IS NULL",
    );
    let mut renamed = Vec::new();
    for name in query.bind(reserved.key()).fetch_all(&mut *db).await? {
        let name: Name = parse(name)?;
        if !name.passes_for(reserved) {
            continue;
        }
        let rename = sqlx::query_scalar::<_, String>(
            "UPDATE players SET name = $3, name_key = $4
             WHERE name_key = $1 AND name = $2 AND password_hash IS NULL RETURNING id",
        );
        let rename = rename.bind(reserved.key()).bind(text(name));
        renamed.extend(
            rename.bind(text(replacement)).bind(replacement.key()).fetch_all(&mut *db).await?,
        );
    }
    Ok(renamed)
}
