//! A room goes on showing the players of its last race after they have left. This brings what it
//! shows into line with the store: their names, and the operator's verdict on that race.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use tilerace_core::room::{Command, Room};
use tilerace_core::wire::Refusal;
use tilerace_core::{Name, Player, PlayerId};
use tokio::sync::mpsc::UnboundedReceiver;

use crate::rooms::{RoomHandle, Rooms};
use crate::store::Store;

const RETRY_EVERY: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub(super) struct Corrections {
    pub(super) rooms: Arc<Rooms>,
    pub(super) store: Arc<Store>,
}

impl Corrections {
    /// Returns once the store has the corrected rooms too, so that no later backup has an old name.
    pub(super) async fn correct_rooms_showing(&self, player: PlayerId) -> Result<(), Refusal> {
        let shows = |room: &Room| room.players_shown().any(|shown| shown.id == player);
        let mut rooms = self.rooms.all();
        rooms.retain(|room| room.read(shows));
        if rooms.is_empty() {
            return Ok(());
        }
        self.rooms.services.journal.flush().await?;
        for room in &rooms {
            self.correct(room).await?;
        }
        self.rooms.services.journal.flush().await
    }

    /// For rooms that come back from the store, and may have missed a change while they were there.
    pub(super) async fn correct_restored(self, mut restored: UnboundedReceiver<RoomHandle>) {
        let mut waiting = VecDeque::new();
        loop {
            waiting.extend(std::iter::from_fn(|| restored.try_recv().ok()));
            if waiting.is_empty() {
                waiting.extend(restored.recv().await);
            }
            let Some(room) = waiting.pop_front() else { return };
            if self.rooms.get(room.code()).is_some() && self.correct(&room).await.is_err() {
                waiting.push_back(room);
                tokio::time::sleep(RETRY_EVERY).await;
            }
        }
    }

    async fn correct(&self, room: &RoomHandle) -> Result<(), Refusal> {
        let view = room.read(|room| room.view(None));
        // A connected player's name comes from their own session, which may be ahead of the store.
        let is_there = |id| view.people().any(|seat| seat.connected && seat.player.id == id);
        let mut gone: Vec<Player> = room.read(|room| room.players_shown().cloned().collect());
        gone.retain(|player| !player.is_house() && !is_there(player.id));
        for mut player in gone {
            player.name = match self.store.account_by_id(player.id).await? {
                Some(account) => account.player.name,
                None => Name::DELETED.parse()?,
            };
            room.command_for(player.id, Command::Update(player))?;
        }
        if let Some(result) = &view.result
            && let Some(replay) = self.store.replay(result.race).await?
        {
            room.take_verdict(replay.verdict());
        }
        Ok(())
    }
}
