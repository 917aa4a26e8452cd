//! What one of the journal's commits writes, and reading the rooms back. Writing a batch twice
//! is the same as writing it once, since a commit may succeed without our hearing of it.

use axum::body::Bytes;
use sqlx::AnyConnection;
use tilerace_core::room::{EndedRace, Receipt};
use tilerace_core::{PhotoId, Player, PlayerId, RoomCode};

use super::columns::text;
use super::{Result, Store, TokenHash, accounts, races, tallies};
use crate::clock;

#[derive(Clone)]
pub(crate) struct Photo {
    pub(crate) id: PhotoId,
    pub(crate) jpeg: Bytes,
}

pub(crate) struct StoredRoom {
    pub(crate) state: String,
    pub(crate) photo: Option<Photo>,
}

#[derive(Default)]
pub(super) struct Batch {
    pub(super) players: Vec<PlayerWrite>,
    pub(super) rooms: Vec<RoomWrite>,
}

pub(super) struct PlayerWrite {
    pub(super) player: Player,
    /// Only for a guest who is not stored yet.
    pub(super) token: Option<TokenHash>,
}

pub(super) struct RoomWrite {
    code: RoomCode,
    /// None once the room has closed.
    pub(super) state: Option<String>,
    /// None if it has not changed.
    pub(super) photo: Option<Option<Photo>>,
    pub(super) races: Vec<EndedRace>,
    pub(super) pair: Option<[PlayerId; 2]>,
    pub(super) ticket: u64,
    pub(super) on_receipt: Option<Box<dyn FnOnce(Receipt) + Send + Sync>>,
}

impl RoomWrite {
    pub(super) fn new(code: RoomCode) -> Self {
        Self {
            code,
            state: None,
            photo: None,
            races: vec![],
            pair: None,
            ticket: 0,
            on_receipt: None,
        }
    }
}

impl Batch {
    pub(super) fn is_empty(&self) -> bool {
        self.players.is_empty() && self.rooms.is_empty()
    }

    /// A batch for each write, or none if this has only one.
    pub(super) fn split(self) -> Option<Vec<Self>> {
        let players =
            self.players.into_iter().map(|write| Self { players: vec![write], rooms: vec![] });
        let rooms =
            self.rooms.into_iter().map(|write| Self { players: vec![], rooms: vec![write] });
        Some(players.chain(rooms).collect()).filter(|singles: &Vec<Self>| singles.len() > 1)
    }

    pub(super) fn deliver(self, receipts: Vec<Receipt>) {
        for (write, receipt) in self.rooms.into_iter().zip(receipts) {
            if let Some(on_receipt) = write.on_receipt {
                on_receipt(receipt);
            }
        }
    }
}

impl Store {
    /// Gives a receipt for each room.
    pub(super) async fn commit(&self, batch: &Batch) -> Result<Vec<Receipt>> {
        let mut db = self.begin().await?;
        for write in &batch.players {
            accounts::write_guest(&mut db, &write.player, write.token.as_ref()).await?;
        }
        let mut receipts = Vec::new();
        for write in &batch.rooms {
            receipts.push(write_room(&mut db, write).await?);
        }
        db.commit().await?;
        Ok(receipts)
    }

    /// Reads as a writer, so as to see the last commit of a server that has just been killed.
    pub(crate) async fn open_rooms(&self) -> Result<Vec<StoredRoom>> {
        let mut db = self.begin().await?;
        let rows: Vec<(String, Option<String>, Option<Vec<u8>>)> =
            sqlx::query_as("SELECT state, id, jpeg FROM rooms LEFT JOIN photos ON room = code")
                .fetch_all(&mut *db)
                .await?;
        db.commit().await?;
        let photo = |id: Option<String>, jpeg: Option<Vec<u8>>| {
            Some(Photo { id: id?.parse().ok()?, jpeg: jpeg?.into() })
        };
        Ok(rows
            .into_iter()
            .map(|(state, id, jpeg)| StoredRoom { state, photo: photo(id, jpeg) })
            .collect())
    }
}

async fn write_room(db: &mut AnyConnection, write: &RoomWrite) -> Result<Receipt> {
    let code = text(write.code);
    let query = match &write.state {
        Some(state) => sqlx::query(
            "INSERT INTO rooms VALUES ($1, $2) ON CONFLICT (code) DO UPDATE SET state = $2",
        )
        .bind(&code)
        .bind(state),
        None => sqlx::query("DELETE FROM rooms WHERE code = $1").bind(&code),
    };
    query.execute(&mut *db).await?;
    if let Some(photo) = &write.photo {
        sqlx::query("DELETE FROM photos WHERE room = $1").bind(&code).execute(&mut *db).await?;
        if let Some(Photo { id, jpeg }) = photo {
            let insert = sqlx::query("INSERT INTO photos VALUES ($1, $2, $3)");
            insert.bind(&code).bind(text(id)).bind(&jpeg[..]).execute(&mut *db).await?;
        }
    }
    let mut receipt = Receipt { ticket: write.ticket, ..Receipt::default() };
    for race in &write.races {
        receipt.verdict = Some(races::record(db, race).await?);
    }
    if let Some(pair) = write.pair {
        receipt.pair_limit_reached = tallies::pair_limit_reached(db, pair, clock::now()).await?;
    }
    Ok(receipt)
}
