//! Tournaments, with their referees, entrants and matches. A write names a player by way of the
//! `players` table, so that it cannot bring back one who has been deleted.

use sqlx::{AnyConnection, AssertSqlSafe, Row};
use tilerace_core::wire::Refusal;
use tilerace_core::{Millis, Player, TournamentCode};
use tilerace_tournament::{EntrantRow, Rows, Save};

use super::columns::{parse, text};
use super::{Epoch, LONG_TIMEOUT, Result, Store, Table, accounts, within};

pub(crate) const TOURNAMENTS: Table =
    Table { name: "tournaments", key: "code", kind: "tournament", ended: Some("ended_at") };

/// What a room gives as the origin of a tournament's race, before the code. Stored rows hold it,
/// and queries spell it out, so it cannot change.
const ORIGIN: &str = "tournament:";
const PARTS: [&str; 4] = ["referees", "entrants", "matches", "tournament_photos"];

/// The tournaments that have not ended.
pub(crate) struct OpenCounts {
    pub(crate) in_all: usize,
    pub(crate) of_owner: usize,
}

pub(super) fn code_in(origin: Option<&str>) -> Option<&str> {
    origin?.strip_prefix(ORIGIN)
}

/// Whether a race with this origin belongs to a tournament that is unlisted, or has been deleted.
pub(super) async fn is_unlisted(db: &mut AnyConnection, origin: Option<&str>) -> Result<bool> {
    let Some(code) = code_in(origin) else { return Ok(false) };
    let listed = sqlx::query("SELECT 1 FROM tournaments WHERE code = $1 AND listed = 1");
    Ok(listed.bind(code).fetch_optional(db).await?.is_none())
}

impl Store {
    /// Adds a tournament at epoch 0, unless `admit` refuses it.
    pub(crate) async fn add_tournament(
        &self,
        Save { state, listing, .. }: &Save,
        admit: impl FnOnce(OpenCounts) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.write(async |db| {
            let counts = sqlx::query_as::<_, (i64, i64)>(
                "SELECT count(*), count(CASE WHEN owner = $1 THEN 1 END)
                 FROM tournaments WHERE ended_at IS NULL",
            );
            let (in_all, of_owner) =
                counts.bind(listing.owner.map(text)).fetch_one(&mut *db).await?;
            let admitted =
                admit(OpenCounts { in_all: in_all as usize, of_owner: of_owner as usize });
            if admitted.is_ok() {
                sqlx::query(
                    "INSERT INTO tournaments (code, state, epoch, owner, name, format, size, listed,
                                              phase, entrants, created_at, starts_at)
                     VALUES ($1, $2, 0, (SELECT id FROM players WHERE id = $3), $4, $5, $6, $7,
                             $8, 0, $9, $10)",
                )
                .bind(text(listing.code))
                .bind(state)
                .bind(listing.owner.map(text))
                .bind(&listing.settings.name)
                .bind(text(listing.settings.format))
                .bind(text(listing.settings.size))
                .bind(i64::from(listing.settings.listed))
                .bind(text(listing.phase))
                .bind(listing.created_at as i64)
                .bind(listing.settings.starts_at.map(|at| at as i64))
                .execute(&mut *db)
                .await?;
            }
            Ok(admitted)
        })
        .await?
    }

    /// Writing it twice is the same as writing it once. Returns whether the writer is the owner.
    pub(crate) async fn save_tournament(&self, epoch: Epoch, save: &Save) -> Result<bool, Refusal> {
        let (code, listing) = (text(save.listing.code), &save.listing);
        let head = sqlx::query(
            "UPDATE tournaments SET state = $3, phase = $4, entrants = $5, started_at = $6,
                                    ended_at = $7, name = $8, listed = $9
             WHERE code = $1 AND epoch = $2",
        )
        .bind(&code)
        .bind(epoch)
        .bind(&save.state)
        .bind(text(listing.phase))
        .bind(listing.entrants as i64)
        .bind(listing.started_at.map(|at| at as i64))
        .bind(listing.ended_at.map(|at| at as i64))
        .bind(&listing.settings.name)
        .bind(i64::from(listing.settings.listed));
        within(LONG_TIMEOUT, async {
            let mut db = self.begin_with(self.backend.begin_batch()).await?;
            let is_owner = head.execute(&mut *db).await?.rows_affected() > 0;
            if is_owner {
                write_parts(&mut db, &code, save).await?;
            }
            db.commit().await.map(|()| is_owner)
        })
        .await
    }

    /// With `only_ended`, it finds none that has not ended, since only its owner knows how that stands.
    pub(crate) async fn tournament(
        &self,
        code: TournamentCode,
        only_ended: bool,
    ) -> Result<Option<Rows>, Refusal> {
        self.read(async |db| read(db, &text(code), only_ended).await).await
    }

    /// Its races go with it, but for those that are on their players' profiles.
    pub(crate) async fn delete_tournament(&self, code: TournamentCode) -> Result<(), Refusal> {
        within(LONG_TIMEOUT, async {
            let (mut db, code) = (self.begin().await?, text(code));
            let origin = format!("{ORIGIN}{code}");
            for statement in [
                "DELETE FROM runs WHERE unlisted = 1 AND race IN (SELECT id FROM races WHERE origin = $1)",
                "DELETE FROM races WHERE origin = $1 AND NOT EXISTS (SELECT 1 FROM runs WHERE race = id)",
            ] {
                sqlx::query(statement).bind(&origin).execute(&mut *db).await?;
            }
            for table in PARTS {
                let delete = format!("DELETE FROM {table} WHERE tournament = $1");
                sqlx::query(AssertSqlSafe(delete)).bind(&code).execute(&mut *db).await?;
            }
            sqlx::query("DELETE FROM tournaments WHERE code = $1")
                .bind(&code)
                .execute(&mut *db)
                .await?;
            db.commit().await
        })
        .await
    }

    /// Deletes the tournaments that ended before a date without having started, and the photos of
    /// all that ended before it.
    pub(crate) async fn sweep_tournaments(&self, date: Millis) -> Result<(), Refusal> {
        const UNSTARTED: &str = "FROM tournaments WHERE ended_at < $1 AND started_at IS NULL";
        let of_parts = PARTS.map(|table| {
            format!("DELETE FROM {table} WHERE tournament IN (SELECT code {UNSTARTED})")
        });
        let photos = "DELETE FROM tournament_photos WHERE NOT EXISTS (SELECT 1 FROM tournaments
                      WHERE code = tournament AND (ended_at IS NULL OR ended_at >= $1))";
        within(LONG_TIMEOUT, async {
            let mut db = self.begin().await?;
            for statement in
                of_parts.into_iter().chain([format!("DELETE {UNSTARTED}"), photos.into()])
            {
                sqlx::query(AssertSqlSafe(statement)).bind(date as i64).execute(&mut *db).await?;
            }
            db.commit().await
        })
        .await
    }
}

async fn write_parts(db: &mut AnyConnection, code: &str, save: &Save) -> Result<()> {
    for &referee in &save.referees {
        let add = sqlx::query(
            "INSERT INTO referees (tournament, player) SELECT $1, id FROM players WHERE id = $2
             ON CONFLICT DO NOTHING",
        );
        add.bind(code).bind(text(referee)).execute(&mut *db).await?;
    }
    for entrant in &save.entrants {
        write_entrant(db, code, entrant).await?;
    }
    for (number, state) in &save.matches {
        let query = sqlx::query(match state {
            Some(_) => {
                "INSERT INTO matches (tournament, number, state) VALUES ($1, $2, $3)
                 ON CONFLICT (tournament, number) DO UPDATE SET state = $3"
            }
            None => "DELETE FROM matches WHERE tournament = $1 AND number = $2",
        });
        let query = query.bind(code).bind(*number as i64);
        state.iter().fold(query, |query, state| query.bind(state)).execute(&mut *db).await?;
    }
    Ok(())
}

async fn write_entrant(db: &mut AnyConnection, code: &str, entrant: &EntrantRow) -> Result<()> {
    let player = entrant.player.as_ref();
    if let Some(bot) = player.and_then(|player| accounts::built_in(player.id)) {
        accounts::insert_player(db, &bot).await?;
    }
    sqlx::query(
        "INSERT INTO entrants (tournament, number, player, name, place, state)
         VALUES ($1, $2, (SELECT id FROM players WHERE id = $3),
                 (SELECT $4 FROM players WHERE id = $3), $5, $6)
         ON CONFLICT (tournament, number) DO UPDATE
         SET player = excluded.player, name = excluded.name, place = $5, state = $6",
    )
    .bind(code)
    .bind(entrant.index as i64)
    .bind(player.map(|player| text(player.id)))
    .bind(player.map(|player| text(&player.name)))
    .bind(entrant.place.map(|place| place as i64))
    .bind(&entrant.state)
    .execute(db)
    .await
    .map(drop)
}

async fn read(db: &mut AnyConnection, code: &str, only_ended: bool) -> Result<Option<Rows>> {
    let head = sqlx::query_as::<_, (String, Option<String>)>(
        "SELECT state, owner FROM tournaments WHERE code = $1 AND (ended_at IS NOT NULL OR $2 = 0)",
    );
    let head = head.bind(code).bind(i64::from(only_ended)).fetch_optional(&mut *db).await?;
    let Some((state, owner)) = head else { return Ok(None) };
    let referees = sqlx::query_scalar("SELECT player FROM referees WHERE tournament = $1");
    let referees = referees.bind(code).fetch_all(&mut *db).await?;
    // Before the entrants, so that a save in between cannot leave a match without its entrants.
    let matches = sqlx::query_as("SELECT number, state FROM matches WHERE tournament = $1");
    let matches: Vec<(i64, String)> = matches.bind(code).fetch_all(&mut *db).await?;
    let entrants = sqlx::query(
        "SELECT id, entrants.name, kind, state FROM entrants LEFT JOIN players ON id = player
         WHERE tournament = $1 ORDER BY number",
    );
    let entrants = entrants.bind(code).fetch_all(db).await?.into_iter().map(|row| {
        let player = |id| {
            Ok::<_, sqlx::Error>(Player::new(
                parse(id)?,
                parse(row.try_get("name")?)?,
                parse(row.try_get("kind")?)?,
            ))
        };
        Ok((
            row.try_get::<Option<String>, _>("id")?.map(player).transpose()?,
            row.try_get("state")?,
        ))
    });
    Ok(Some(Rows {
        state,
        owner: owner.map(parse).transpose()?,
        referees: referees.into_iter().map(parse).collect::<Result<_>>()?,
        entrants: entrants.collect::<Result<_>>()?,
        matches: matches.into_iter().map(|(number, state)| (number as usize, state)).collect(),
    }))
}
