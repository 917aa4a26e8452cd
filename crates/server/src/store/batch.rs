//! What one of the journal's commits writes. Writing a batch twice is the same as writing it once,
//! since a commit may succeed without our hearing of it.

use std::time::Duration;

use sqlx::AnyConnection;
use tilerace_core::Player;
use tokio::time::Instant;

use super::columns::text;
use super::failures::Care;
use super::rooms::{RoomWrite, Saved};
use super::{Backend, Result, Store, TokenHash, accounts};

/// On a busy server, the receipts that are left after this long go out together.
const LONGEST_DELIVERY: Duration = Duration::from_millis(40);

#[derive(Default)]
pub(crate) struct Batch {
    pub(super) players: Vec<PlayerWrite>,
    pub(crate) rooms: Vec<RoomWrite>,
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
    /// A receipt may start a race's clock. So each room's deal goes out before the next room has
    /// its receipt, and no racer's time includes the writes for other rooms.
    pub(super) async fn deliver(self, receipts: Vec<Option<Saved>>) {
        let began = Instant::now();
        for (write, receipt) in self.rooms.into_iter().zip(receipts) {
            if let Some(on_receipt) = write.on_receipt {
                on_receipt(receipt);
                if began.elapsed() < LONGEST_DELIVERY {
                    tokio::task::yield_now().await;
                }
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
    pub(super) async fn write_batch(
        &self,
        batch: &Batch,
        care: Care,
    ) -> Result<Vec<Option<Saved>>> {
        let mut db = self.begin_with(self.backend.begin_batch()).await?;
        if self.backend == Backend::Postgres {
            batch.lock_players(&mut db).await?;
        }
        // Two nodes may add the same players, and so must do it in the same order.
        let mut players: Vec<&PlayerWrite> = batch.players.iter().collect();
        players.sort_unstable_by_key(|write| write.player.id);
        for write in players {
            care.begin(&mut db).await?;
            let written = accounts::write_guest(&mut db, write).await;
            care.end(&mut db, written).await?;
        }
        let mut receipts = Vec::new();
        for write in &batch.rooms {
            receipts.push(write.apply(&mut db, care).await?);
        }
        db.commit().await?;
        Ok(receipts)
    }
}
