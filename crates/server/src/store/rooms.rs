//! Open rooms and their photos. Each write names its owner's epoch, and one from an owner who has
//! been succeeded changes nothing.

use axum::body::Bytes;
use sqlx::AnyConnection;
use tilerace_core::room::{EndedRace, Receipt};
use tilerace_core::wire::Refusal;
use tilerace_core::{PhotoId, PlayerId, RoomCode};

use super::columns::{parse, text};
use super::{PATIENCE, Result, Store, races, tallies, timely};
use crate::clock;
use crate::photos::Photo;

pub(crate) type Epoch = i64;

pub(crate) struct StoredRoom {
    pub(crate) state: String,
    pub(crate) epoch: Epoch,
    pub(crate) photo: Option<Photo>,
}

/// Hears none if the room has another owner by now.
pub(super) type OnReceipt = Box<dyn FnOnce(Option<Receipt>) + Send + Sync>;

pub(super) struct RoomWrite {
    pub(super) code: RoomCode,
    pub(super) epoch: Epoch,
    /// Only a room's first write may add its row, or a late one could bring a closed room back.
    pub(super) is_first: bool,
    /// None once the room has closed.
    pub(super) state: Option<String>,
    /// None if it has not changed.
    pub(super) photo: Option<Option<Photo>>,
    pub(super) races: Vec<EndedRace>,
    pub(super) pair: Option<[PlayerId; 2]>,
    pub(super) ticket: u64,
    pub(super) on_receipt: Option<OnReceipt>,
}

impl RoomWrite {
    pub(super) fn new(code: RoomCode, epoch: Epoch) -> Self {
        Self {
            code,
            epoch,
            is_first: false,
            state: None,
            photo: None,
            races: vec![],
            pair: None,
            ticket: 0,
            on_receipt: None,
        }
    }

    pub(super) async fn apply(&self, db: &mut AnyConnection) -> Result<Option<Receipt>> {
        if !self.write_state(db).await? {
            return Ok(None);
        }
        if let Some(photo) = &self.photo {
            let code = text(self.code);
            sqlx::query("DELETE FROM photos WHERE room = $1").bind(&code).execute(&mut *db).await?;
            if let Some(Photo { id, jpeg }) = photo {
                let insert = sqlx::query("INSERT INTO photos VALUES ($1, $2, $3)");
                insert.bind(&code).bind(text(id)).bind(&jpeg[..]).execute(&mut *db).await?;
            }
        }
        let mut receipt = Receipt::new(self.ticket);
        for race in &self.races {
            receipt.verdict = Some(races::record(db, race).await?);
        }
        if let Some(pair) = self.pair {
            receipt.pair_limit_reached =
                tallies::pair_limit_reached(db, pair, clock::date()).await?;
        }
        Ok(Some(receipt))
    }

    /// Returns whether the room is still the writer's.
    async fn write_state(&self, db: &mut AnyConnection) -> Result<bool> {
        let query = sqlx::query(match (&self.state, self.is_first) {
            (Some(_), true) => {
                "INSERT INTO rooms (code, epoch, state) VALUES ($1, $2, $3)
                 ON CONFLICT (code) DO UPDATE SET state = $3 WHERE rooms.epoch = $2"
            }
            (Some(_), false) => "UPDATE rooms SET state = $3 WHERE code = $1 AND epoch = $2",
            (None, _) => "DELETE FROM rooms WHERE code = $1 AND epoch = $2",
        });
        let query = query.bind(text(self.code)).bind(self.epoch);
        let query = self.state.iter().fold(query, |query, state| query.bind(state));
        let never_stored = self.is_first && self.state.is_none();
        Ok(query.execute(db).await?.rows_affected() > 0 || never_stored)
    }
}

type Row = (String, Epoch, Option<String>, Option<Vec<u8>>);

fn stored_room((state, epoch, id, jpeg): Row) -> StoredRoom {
    let photo = || Some(Photo { id: id?.parse().ok()?, jpeg: jpeg?.into() });
    StoredRoom { state, epoch, photo: photo() }
}

impl Store {
    /// Reads as a writer, so as to see the last commit of a server that has just been killed.
    pub(crate) async fn open_rooms(&self) -> Result<Vec<StoredRoom>> {
        let mut db = self.begin().await?;
        let query = sqlx::query_as(
            "SELECT state, epoch, id, jpeg FROM rooms LEFT JOIN photos ON room = code",
        );
        let rows = query.fetch_all(&mut *db).await?;
        db.commit().await?;
        Ok(rows.into_iter().map(stored_room).collect())
    }

    /// Ends the last owner's right to write, after any commit of theirs that is under way.
    pub(crate) async fn take_over_room(
        &self,
        code: RoomCode,
    ) -> Result<Option<StoredRoom>, Refusal> {
        let query = sqlx::query_as(
            "UPDATE rooms SET epoch = epoch + 1 WHERE code = $1 RETURNING state, epoch,
             (SELECT id FROM photos WHERE room = $1), (SELECT jpeg FROM photos WHERE room = $1)",
        );
        let row = timely(query.bind(text(code)).fetch_optional(&self.readers)).await?;
        Ok(row.map(stored_room))
    }

    /// The next codes in order. A failure is not logged, since the journal reports an outage once.
    pub(crate) async fn room_codes_after(&self, last: &str, limit: usize) -> Option<Vec<String>> {
        let query =
            sqlx::query_scalar("SELECT code FROM rooms WHERE code > $1 ORDER BY code LIMIT $2");
        let codes = query.bind(last).bind(limit as i64).fetch_all(&self.readers);
        tokio::time::timeout(PATIENCE, codes).await.ok()?.ok()
    }

    pub(crate) async fn room_with_photo(&self, id: PhotoId) -> Result<Option<RoomCode>, Refusal> {
        let query = sqlx::query_scalar("SELECT room FROM photos WHERE id = $1").bind(text(id));
        timely(async { query.fetch_optional(&self.readers).await?.map(parse).transpose() }).await
    }

    pub(crate) async fn photo(&self, id: PhotoId) -> Result<Option<Bytes>, Refusal> {
        let query = sqlx::query_scalar::<_, Vec<u8>>("SELECT jpeg FROM photos WHERE id = $1");
        Ok(timely(query.bind(text(id)).fetch_optional(&self.readers)).await?.map(Bytes::from))
    }
}
