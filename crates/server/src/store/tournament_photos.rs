//! A tournament's photo is stored before the tournament names it, so any server can serve it.

use tilerace_core::wire::Refusal;
use tilerace_core::{PhotoId, TournamentCode};

use super::columns::text;
use super::{Store, timely};
use crate::photos::Photo;

impl Store {
    /// It replaces any that the tournament had.
    pub(crate) async fn set_tournament_photo(
        &self,
        code: TournamentCode,
        photo: &Photo,
    ) -> Result<(), Refusal> {
        timely(async {
            let mut db = self.begin().await?;
            let delete = sqlx::query("DELETE FROM tournament_photos WHERE tournament = $1");
            delete.bind(text(code)).execute(&mut *db).await?;
            let insert = sqlx::query(
                "INSERT INTO tournament_photos (id, tournament, jpeg) VALUES ($1, $2, $3)",
            );
            insert
                .bind(text(photo.id))
                .bind(text(code))
                .bind(&photo.jpeg[..])
                .execute(&mut *db)
                .await?;
            db.commit().await
        })
        .await
    }

    pub(crate) async fn has_tournament_photo(&self, id: PhotoId) -> Result<bool, Refusal> {
        let query = sqlx::query("SELECT 1 FROM tournament_photos WHERE id = $1").bind(text(id));
        let row = timely(async { query.fetch_optional(&mut *self.readers.acquire().await?).await });
        Ok(row.await?.is_some())
    }

    pub(crate) async fn tournament_photo(&self, id: PhotoId) -> Result<Option<Vec<u8>>, Refusal> {
        let query =
            sqlx::query_scalar("SELECT jpeg FROM tournament_photos WHERE id = $1").bind(text(id));
        timely(async { query.fetch_optional(&mut *self.readers.acquire().await?).await }).await
    }
}
