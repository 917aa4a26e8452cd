//! Open rooms and their photos. Each write names its owner's epoch, and one from an owner who has
//! been succeeded changes nothing.

use sqlx::AnyConnection;
use tilerace_core::rating::RatingChange;
use tilerace_core::room::{EndedRace, EndedRun, Receipt, Verdict};
use tilerace_core::wire::Refusal;
use tilerace_core::{PhotoId, PlayerId, RoomCode, Size};
use tilerace_records::rated;

use super::columns::{parse, text};
use super::failures::Care;
use super::{Result, Store, quietly, races, tallies, timely};
use crate::clock;
use crate::photos::Photo;

pub(crate) type Epoch = i64;

pub(crate) struct StoredRoom {
    pub(crate) state: String,
    pub(crate) epoch: Epoch,
    pub(crate) photo: Option<Photo>,
}

/// Names a room's row, and the owner who writes it.
#[derive(Clone, Copy)]
pub(crate) struct RoomKey {
    pub(crate) code: RoomCode,
    pub(crate) epoch: Epoch,
    /// Whether the row is known to have been added. From then on no write may add it, or a late
    /// one could bring a closed room back.
    pub(crate) is_stored: bool,
}

/// What a room's write brought about.
pub(crate) struct Saved {
    pub(crate) receipt: Receipt,
    /// The new ratings from all of its races, in order.
    pub(crate) ratings: Vec<(PlayerId, Size, i64)>,
}

/// Hears none if the room has another owner by now.
pub(super) type OnReceipt = Box<dyn FnOnce(Option<Saved>) + Send + Sync>;

pub(super) struct RoomWrite {
    key: RoomKey,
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
    pub(super) fn new(key: RoomKey) -> Self {
        Self {
            key,
            state: None,
            photo: None,
            races: vec![],
            pair: None,
            ticket: 0,
            on_receipt: None,
        }
    }

    /// None if the room has another owner by now.
    pub(super) async fn apply(&self, db: &mut AnyConnection, care: Care) -> Result<Option<Saved>> {
        care.begin(db).await?;
        let written = self.write_state(db).await;
        let is_ours = care.end(db, written).await?;
        if is_ours == Some(false) {
            return Ok(None);
        }
        if let Some(photo) = &self.photo {
            care.begin(db).await?;
            let written = self.write_photo(db, photo.as_ref()).await;
            care.end(db, written).await?;
        }
        // Ticket 0 promises nothing.
        let receipt = Receipt::new(is_ours.map_or(0, |_| self.ticket));
        let mut saved = Saved { receipt, ratings: Vec::new() };
        for race in &self.races {
            care.begin(db).await?;
            let recorded = races::record(db, race).await;
            care.end(db, recorded).await?.into_iter().for_each(|verdict| saved.note(race, verdict));
        }
        if let Some(pair) = self.pair {
            let races = tallies::rated_races_of_pair(db, pair, clock::date()).await?;
            saved.receipt.pair_limit_reached = rated::is_pair_limit_reached(races);
        }
        Ok(Some(saved))
    }

    async fn write_photo(&self, db: &mut AnyConnection, photo: Option<&Photo>) -> Result<()> {
        let code = text(self.key.code);
        sqlx::query("DELETE FROM photos WHERE room = $1").bind(&code).execute(&mut *db).await?;
        if let Some(Photo { id, jpeg }) = photo {
            let insert = sqlx::query("INSERT INTO photos (room, id, jpeg) VALUES ($1, $2, $3)");
            insert.bind(&code).bind(text(id)).bind(&jpeg[..]).execute(db).await?;
        }
        Ok(())
    }

    /// Returns whether the room is still the writer's.
    async fn write_state(&self, db: &mut AnyConnection) -> Result<bool> {
        let RoomKey { code, epoch, is_stored } = self.key;
        let query = sqlx::query(match (&self.state, is_stored) {
            (Some(_), false) => {
                "INSERT INTO rooms (code, epoch, state) VALUES ($1, $2, $3)
                 ON CONFLICT (code) DO UPDATE SET state = $3 WHERE rooms.epoch = $2"
            }
            (Some(_), true) => "UPDATE rooms SET state = $3 WHERE code = $1 AND epoch = $2",
            (None, _) => "DELETE FROM rooms WHERE code = $1 AND epoch = $2",
        });
        let query = query.bind(text(code)).bind(epoch);
        let query = self.state.iter().fold(query, |query, state| query.bind(state));
        let never_stored = !is_stored && self.state.is_none();
        Ok(query.execute(db).await?.rows_affected() > 0 || never_stored)
    }
}

impl Saved {
    fn note(&mut self, race: &EndedRace, verdict: Verdict) {
        for EndedRun { standing, .. } in &race.runs {
            let change = verdict.changes.iter().find(|(seat, _)| *seat == standing.seat);
            let rating = |(_, change): &(_, RatingChange)| {
                (standing.player.id, race.deal.size(), change.after)
            };
            self.ratings.extend(change.map(rating));
        }
        self.receipt.verdict = Some(verdict);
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
        let row = timely(async {
            query.bind(text(code)).fetch_optional(&mut *self.readers.acquire().await?).await
        })
        .await?;
        Ok(row.map(stored_room))
    }

    /// The next codes in order.
    pub(crate) async fn room_codes_after(&self, last: &str, limit: usize) -> Option<Vec<String>> {
        let query =
            sqlx::query_scalar("SELECT code FROM rooms WHERE code > $1 ORDER BY code LIMIT $2");
        let query = query.bind(last).bind(limit as i64);
        quietly(async { query.fetch_all(&mut *self.readers.acquire().await?).await }).await
    }

    /// A photo, and the room that it is for.
    pub(crate) async fn photo(&self, id: PhotoId) -> Result<Option<(RoomCode, Vec<u8>)>, Refusal> {
        let query = sqlx::query_as("SELECT room, jpeg FROM photos WHERE id = $1").bind(text(id));
        timely(async {
            let row = query.fetch_optional(&mut *self.readers.acquire().await?).await?;
            row.map(|(room, jpeg)| Ok((parse(room)?, jpeg))).transpose()
        })
        .await
    }
}
