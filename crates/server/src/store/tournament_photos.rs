//! A tournament's photo is stored before the tournament names it, so any server can serve it.

use tilerace_core::wire::Refusal;
use tilerace_core::{PhotoId, TournamentCode};

use super::Store;
use super::columns::text;
use crate::photos::Photo;

impl Store {
    /// It replaces any that the tournament had.
    pub(crate) async fn set_tournament_photo(
        &self,
        code: TournamentCode,
        photo: &Photo,
    ) -> Result<(), Refusal> {
        let delete = sqlx::query("DELETE FROM tournament_photos WHERE tournament = $1");
        let insert =
            sqlx::query("INSERT INTO tournament_photos (id, tournament, jpeg) VALUES ($1, $2, $3)");
        let insert = insert.bind(text(photo.id)).bind(text(code)).bind(&photo.jpeg[..]);
        self.write(async |db| {
            delete.bind(text(code)).execute(&mut *db).await?;
            insert.execute(db).await.map(drop)
        })
        .await
    }

    pub(crate) async fn has_tournament_photo(&self, id: PhotoId) -> Result<bool, Refusal> {
        let query = sqlx::query("SELECT 1 FROM tournament_photos WHERE id = $1").bind(text(id));
        self.read(async |db| Ok(query.fetch_optional(db).await?.is_some())).await
    }

    pub(crate) async fn tournament_photo(&self, id: PhotoId) -> Result<Option<Vec<u8>>, Refusal> {
        let query =
            sqlx::query_scalar("SELECT jpeg FROM tournament_photos WHERE id = $1").bind(text(id));
        self.read(async |db| query.fetch_optional(db).await).await
    }
}
