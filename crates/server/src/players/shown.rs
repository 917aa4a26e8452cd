//! A room goes on showing the players of its last race after they have left. This brings what it
//! shows into line with the store: their names, and the operator's verdict on that race.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use tilerace_core::room::{Command, Room};
use tilerace_core::wire::Refusal;
use tilerace_core::{Name, Player, PlayerId};

use crate::app::App;
use crate::live::RoomHandle;

const RETRY_EVERY: Duration = Duration::from_secs(2);

impl App {
    /// Returns once the store has the corrected rooms too, so that no later backup has an old name.
    pub(super) async fn correct_rooms_showing(&self, player: PlayerId) -> Result<(), Refusal> {
        let shows = |room: &Room| room.players_shown().any(|shown| shown.id == player);
        let mut rooms = self.rooms.all();
        rooms.retain(|room| room.read(shows));
        if rooms.is_empty() {
            return Ok(());
        }
        self.journal.flush().await?;
        for room in &rooms {
            self.correct(room).await?;
        }
        self.journal.flush().await
    }

    /// For rooms that come back from the store, and may have missed a change while they were there.
    pub(crate) fn correct_soon(self: &Arc<Self>, rooms: Vec<RoomHandle>) {
        let app = self.clone();
        tokio::spawn(async move {
            let mut waiting = VecDeque::from(rooms);
            while let Some(room) = waiting.pop_front() {
                if app.rooms.get(room.code()).is_some() && app.correct(&room).await.is_err() {
                    waiting.push_back(room);
                    tokio::time::sleep(RETRY_EVERY).await;
                }
            }
        });
    }

    async fn correct(&self, room: &RoomHandle) -> Result<(), Refusal> {
        let view = room.read(|room| room.view(None));
        // Whoever is connected is told of by their own socket, which may be ahead of the store.
        let is_there = |id| view.seats.iter().any(|seat| seat.connected && seat.player.id == id);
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
