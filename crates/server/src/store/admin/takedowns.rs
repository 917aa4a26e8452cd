//! Closing a room or a tournament, and removing a photo. These live in a server's memory, so each
//! leaves an errand, which waits in the audit log until a running server has done it.

use serde::{Deserialize, Serialize};
use sqlx::AnyConnection;
use tilerace_core::wire::Refusal;
use tilerace_core::{Name, PhotoId, PlayerId, RoomCode, TournamentCode};

use super::actions::{Change, Outcome, Unchanged};
use super::reports::subject_gone;
use super::{Subject, audit};
use crate::store::columns::{from_json, parse, text};
use crate::store::{Result, Store, quietly};

const ERRANDS_AT_ONCE: i64 = 20;

/// Doing one twice is the same as doing it once.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Errand {
    CloseRoom(RoomCode),
    CloseTournament(TournamentCode),
    RemoveRoomPhoto(RoomCode, PhotoId),
    RemoveTournamentPhoto(TournamentCode, PhotoId),
    /// In the tournaments that have not ended.
    RenameEntrant(PlayerId, Name),
}

impl Store {
    /// The latest, each with its entry's id. None if the database does not answer.
    pub(crate) async fn errands(&self) -> Option<Vec<(i64, Errand)>> {
        let query = sqlx::query_as::<_, (i64, String)>(
            "SELECT id, errand FROM audit WHERE errand IS NOT NULL ORDER BY id DESC LIMIT $1",
        );
        let query = query.bind(ERRANDS_AT_ONCE);
        let rows = quietly(async { query.fetch_all(&mut *self.readers.acquire().await?).await });
        let known = |(id, errand): (i64, String)| Some((id, from_json(&errand).ok()?));
        Some(rows.await?.into_iter().filter_map(known).collect())
    }

    pub(crate) async fn finish_errand(&self, entry: i64) -> Result<(), Refusal> {
        let finish = sqlx::query("UPDATE audit SET errand = NULL WHERE id = $1").bind(entry);
        self.write(async |db| finish.execute(db).await.map(drop)).await
    }

    /// The tournaments that a player is in and that have not ended.
    pub(crate) async fn open_entries(
        &self,
        player: PlayerId,
    ) -> Result<Vec<TournamentCode>, Refusal> {
        let query = sqlx::query_scalar(
            "SELECT code FROM entrants JOIN tournaments ON code = tournament
             WHERE player = $1 AND ended_at IS NULL",
        );
        self.read(async |db| {
            let rows = query.bind(text(player)).fetch_all(db).await?;
            rows.into_iter().map(parse).collect()
        })
        .await
    }
}

pub(super) async fn close_room(db: &mut AnyConnection, code: RoomCode) -> Outcome {
    let change = first_time(db, Change::new("close_room", code)).await?;
    look_up(db, "SELECT code FROM rooms WHERE code = $1", &change)
        .await?
        .ok_or_else(subject_gone)?;
    Ok(Change { errand: Some(Errand::CloseRoom(code)), ..change })
}

pub(super) async fn close_tournament(db: &mut AnyConnection, code: TournamentCode) -> Outcome {
    let change = first_time(db, Change::new("close_tournament", code)).await?;
    let title = look_up(db, "SELECT name FROM tournaments WHERE code = $1", &change).await?;
    Ok(Change {
        detail: Some(title.ok_or_else(subject_gone)?),
        settles: Some(Subject::tournament(code)),
        errand: Some(Errand::CloseTournament(code)),
        ..change
    })
}

pub(super) async fn remove_photo(db: &mut AnyConnection, id: PhotoId) -> Outcome {
    const OF_A_TOURNAMENT: &str =
        "DELETE FROM tournament_photos WHERE id = $1 RETURNING tournament";
    let change = first_time(db, Change::new("remove_photo", id)).await?;
    let errand = match look_up(db, "SELECT room FROM photos WHERE id = $1", &change).await? {
        Some(room) => Errand::RemoveRoomPhoto(parse(room)?, id),
        None => {
            let code = look_up(db, OF_A_TOURNAMENT, &change).await?.ok_or_else(subject_gone)?;
            Errand::RemoveTournamentPhoto(parse(code)?, id)
        }
    };
    Ok(Change { settles: Some(Subject::photo(id)), errand: Some(errand), ..change })
}

async fn first_time(db: &mut AnyConnection, change: Change) -> Outcome {
    if audit::has(db, &change).await? { Err(Unchanged::AlreadySo) } else { Ok(change) }
}

/// Runs a query that takes the change's subject.
async fn look_up(
    db: &mut AnyConnection,
    sql: &'static str,
    change: &Change,
) -> Result<Option<String>> {
    sqlx::query_scalar(sql).bind(&change.subject).fetch_optional(db).await
}
