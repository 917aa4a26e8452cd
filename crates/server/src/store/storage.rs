//! The part of the store that play depends on. The simulation puts a slow and failing one here.

use async_trait::async_trait;
use tilerace_core::wire::Refusal;
use tilerace_core::{PhotoId, RoomCode};

use super::{Batch, Care, Result, Saved, Store, Stored, Table};

#[async_trait]
pub(crate) trait Storage: Send + Sync {
    /// Gives a receipt for each room in the batch, or none for a room that has another owner.
    async fn commit(&self, batch: &Batch, care: Care) -> Result<Vec<Option<Saved>>>;

    /// Ends the last owners' right to write, after any commit of theirs that is under way.
    async fn take_over(&self, table: &Table, ids: &[String]) -> Result<Vec<Stored>, Refusal>;

    /// The next ids in order. None if the database does not answer.
    async fn ids_after(&self, table: &Table, last: &str, limit: usize) -> Option<Vec<String>>;

    /// A photo, and the room that it is for.
    async fn photo(&self, id: PhotoId) -> Result<Option<(RoomCode, Vec<u8>)>, Refusal>;
}

#[async_trait]
impl Storage for Store {
    async fn commit(&self, batch: &Batch, care: Care) -> Result<Vec<Option<Saved>>> {
        self.write_batch(batch, care).await
    }

    async fn take_over(&self, table: &Table, ids: &[String]) -> Result<Vec<Stored>, Refusal> {
        self.raise_epochs(table, ids).await
    }

    async fn ids_after(&self, table: &Table, last: &str, limit: usize) -> Option<Vec<String>> {
        self.select_ids(table, last, limit).await
    }

    async fn photo(&self, id: PhotoId) -> Result<Option<(RoomCode, Vec<u8>)>, Refusal> {
        self.select_photo(id).await
    }
}
