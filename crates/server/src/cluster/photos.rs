//! A photo may arrive at any node, and be fetched from any. Until the store has it, Redis does.

use axum::body::Bytes;
use tilerace_core::wire::Refusal;
use tilerace_core::{PhotoId, Picture, PlayerId, RoomCode};

use super::letters::RoomQuestion;
use super::place::unless_closed;
use super::term::{Term, no_answer};
use crate::live::RoomHandle;
use crate::photos::Photo;

const IN_TRANSIT_SECONDS: u64 = 60;

impl Term {
    pub(crate) async fn check_photo(&self, room: RoomCode, from: PlayerId) -> Result<(), Refusal> {
        self.ask_room(room, RoomQuestion::CheckPhoto(from)).await
    }

    pub(crate) async fn upload_photo(
        &self,
        room: RoomCode,
        from: PlayerId,
        photo: Photo,
    ) -> Result<(), Refusal> {
        let id = photo.id.to_string();
        self.call::<()>("set", ("photo", &id, &photo.jpeg[..], IN_TRANSIT_SECONDS)).await?;
        let shown = self.ask_room(room, RoomQuestion::ShowPhoto(from, photo.id)).await;
        self.call::<()>("delete", ("photo", &id)).await.and(shown)
    }

    /// On the room's owner.
    pub(super) async fn show_photo(
        &self,
        room: &RoomHandle,
        from: PlayerId,
        id: PhotoId,
    ) -> Result<(), Refusal> {
        let jpeg = self.in_transit(id).await?.ok_or_else(no_answer)?;
        self.app.show_photo(room, from, Photo { id, jpeg }).await
    }

    pub(crate) async fn photo(&self, id: PhotoId) -> Result<Option<Bytes>, Refusal> {
        match self.in_transit(id).await? {
            None if self.is_shown(id).await? => self.app.store.photo(id).await,
            found => Ok(found),
        }
    }

    /// The store follows a room a moment late, so the room has the last word.
    async fn is_shown(&self, id: PhotoId) -> Result<bool, Refusal> {
        let Some(room) = self.app.store.room_with_photo(id).await? else { return Ok(false) };
        self.view(room)
            .await
            .map(|view| view.settings.picture == Picture::Photo(id))
            .or_else(unless_closed)
    }

    async fn in_transit(&self, id: PhotoId) -> Result<Option<Bytes>, Refusal> {
        Ok(self.call::<Option<Vec<u8>>>("get", ("photo", id.to_string())).await?.map(Bytes::from))
    }
}
