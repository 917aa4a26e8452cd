//! Open rooms and their photos.

use sqlx::AnyConnection;
use tilerace_core::rating::RatingChange;
use tilerace_core::room::{AttemptSave, EndedRace, EndedRun, Receipt, Verdict};
use tilerace_core::wire::{Refusal, ServerMessage};
use tilerace_core::{PhotoId, PlayerId, RaceId, RoomCode, Size};
use tilerace_records::rated;

use super::columns::{parse, text};
use super::failures::Care;
use super::{Fence, Result, Store, Table, attempts, races, tallies};
use crate::clock;
use crate::photos::Photo;

pub(crate) const ROOMS: Table = Table { name: "rooms", key: "code", kind: "room", ended: None };

/// What a room's write brought about.
pub(crate) struct Saved {
    pub(crate) receipt: Receipt,
    /// The new ratings from all of its races, in order.
    pub(crate) ratings: Vec<(PlayerId, Size, i64)>,
    /// Those of its races in which someone set a personal best.
    pub(crate) bests: Vec<(RaceId, Size)>,
    /// For players elsewhere, about its attempts.
    pub(crate) news: Vec<(PlayerId, ServerMessage)>,
}

/// Hears none if the room has another owner by now.
pub(super) type OnReceipt = Box<dyn FnOnce(Option<Saved>) + Send + Sync>;

pub(crate) struct RoomWrite {
    pub(crate) code: RoomCode,
    fence: Fence,
    /// None once the room has closed.
    pub(crate) state: Option<String>,
    /// None if it has not changed.
    pub(super) photo: Option<Option<Photo>>,
    pub(super) attempts: Vec<AttemptSave>,
    pub(crate) races: Vec<EndedRace>,
    pub(crate) pair: Option<[PlayerId; 2]>,
    pub(crate) ticket: u64,
    pub(super) on_receipt: Option<OnReceipt>,
}

impl RoomWrite {
    pub(super) fn new(code: RoomCode, fence: Fence) -> Self {
        Self {
            code,
            fence,
            state: None,
            photo: None,
            attempts: vec![],
            races: vec![],
            pair: None,
            ticket: 0,
            on_receipt: None,
        }
    }

    /// None if the room has another owner by now.
    pub(super) async fn apply(&self, db: &mut AnyConnection, care: Care) -> Result<Option<Saved>> {
        care.begin(db).await?;
        let written = ROOMS.write(db, &text(self.code), self.fence, self.state.as_deref()).await;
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
        let mut saved = Saved { receipt, ratings: Vec::new(), bests: Vec::new(), news: Vec::new() };
        for attempt in &self.attempts {
            care.begin(db).await?;
            let written = attempts::write(db, attempt).await;
            saved.receipt.attempt_refused = care.end(db, written).await? != Some(true);
        }
        for race in &self.races {
            care.begin(db).await?;
            let recording =
                async { Ok((races::record(db, race).await?, attempts::record(db, race).await?)) };
            let recorded = recording.await;
            if let Some((verdict, news)) = care.end(db, recorded).await? {
                saved.note(race, verdict);
                saved.news.extend(news);
            }
        }
        if let Some(pair) = self.pair {
            let races = tallies::rated_races_of_pair(db, pair, clock::date()).await?;
            saved.receipt.pair_limit_reached = rated::is_pair_limit_reached(races);
        }
        Ok(Some(saved))
    }

    async fn write_photo(&self, db: &mut AnyConnection, photo: Option<&Photo>) -> Result<()> {
        let code = text(self.code);
        sqlx::query("DELETE FROM photos WHERE room = $1").bind(&code).execute(&mut *db).await?;
        if let Some(Photo { id, jpeg }) = photo {
            let insert = sqlx::query("INSERT INTO photos (room, id, jpeg) VALUES ($1, $2, $3)");
            insert.bind(&code).bind(text(id)).bind(&jpeg[..]).execute(db).await?;
        }
        Ok(())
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
        self.bests.extend((!verdict.bests.is_empty()).then(|| (race.id, race.deal.size())));
        self.receipt.verdict = Some(verdict);
    }
}

impl Store {
    /// Waits for the last commit of a server that has just been killed, and checks that the rooms
    /// can be read.
    pub(crate) async fn wait_for_writers(&self) -> Result<()> {
        let mut db = self.begin().await?;
        sqlx::query("SELECT count(*) FROM rooms").execute(&mut *db).await?;
        db.commit().await
    }

    pub(super) async fn select_photo(
        &self,
        id: PhotoId,
    ) -> Result<Option<(RoomCode, Vec<u8>)>, Refusal> {
        let query = sqlx::query_as("SELECT room, jpeg FROM photos WHERE id = $1").bind(text(id));
        self.read(async |db| {
            let row = query.fetch_optional(db).await?;
            row.map(|(room, jpeg)| Ok((parse(room)?, jpeg))).transpose()
        })
        .await
    }
}
