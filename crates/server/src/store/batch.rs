//! What one of the journal's commits writes. Writing a batch twice is the same as writing it once,
//! since a commit may succeed without our hearing of it.

use sqlx::AnyConnection;
use tilerace_core::Player;
use tilerace_core::room::Receipt;

use super::columns::text;
use super::rooms::RoomWrite;
use super::{Backend, Result, Store, TokenHash, accounts};

#[derive(Default)]
pub(super) struct Batch {
    pub(super) players: Vec<PlayerWrite>,
    pub(super) rooms: Vec<RoomWrite>,
}

pub(super) struct PlayerWrite {
    pub(super) player: Player,
    /// Only for a guest who is not stored yet.
    pub(super) token: Option<TokenHash>,
    /// Whether a row that is missing is added.
    pub(super) may_be_new: bool,
    /// Whether a row that is there takes the name.
    pub(super) renames: bool,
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

    pub(super) fn deliver(self, receipts: Vec<Option<Receipt>>) {
        for (write, receipt) in self.rooms.into_iter().zip(receipts) {
            if let Some(on_receipt) = write.on_receipt {
                on_receipt(receipt);
            }
        }
    }

    /// Two nodes' batches wait for each other only if they share a player, whose ratings and
    /// tallies are read and then written. Locking in order rules out a deadlock.
    async fn lock_players(&self, db: &mut AnyConnection) -> Result<()> {
        let runs = self.rooms.iter().flat_map(|room| &room.races).flat_map(|race| &race.runs);

        let players = runs
            .map(|run| &run.standing.player)
            .chain(self.players.iter().map(|write| &write.player));
        let ids: Vec<String> = players.map(|player| text(player.id)).collect();
        if ids.is_empty() {
            return Ok(());
        }
        sqlx::query(
            "SELECT 1 FROM players WHERE id = ANY (string_to_array($1, ',')) ORDER BY id FOR UPDATE",
        )
        .bind(ids.join(","))
        .execute(db)
        .await
        .map(drop)
    }
}

impl Store {
    /// Gives a receipt for each room that is still the writer's.
    pub(super) async fn commit(&self, batch: &Batch) -> Result<Vec<Option<Receipt>>> {
        let mut db = self.begin_with(self.backend.begin_batch()).await?;
        if self.backend == Backend::Postgres {
            batch.lock_players(&mut db).await?;
        }
        // Two nodes may add the same players, and so must do it in the same order.
        let mut players: Vec<&PlayerWrite> = batch.players.iter().collect();
        players.sort_unstable_by_key(|write| write.player.id);
        for write in players {
            accounts::write_guest(&mut db, write).await?;
        }
        let mut receipts = Vec::new();
        for write in &batch.rooms {
            receipts.push(write.apply(&mut db).await?);
        }
        db.commit().await?;
        Ok(receipts)
    }
}
