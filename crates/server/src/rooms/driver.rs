//! The task behind each room, for all that happens without a command: deadlines, the spectators'
//! tick, and calls to the room's observer.

use std::mem;
use std::sync::Arc;

use tilerace_core::PlayerId;
use tilerace_core::wire::ServerMessage;

use super::{RoomHandle, Rooms, SpectatorBatch};
use crate::clock;
use crate::cluster::Lease;

/// Hears from a room, while that is unlocked, what concerns the world outside it.
pub(crate) trait Observer: Send + Sync + 'static {
    /// The room runs for as long as this lasts.
    fn lease(&self) -> &Arc<Lease>;

    /// The player may have moved on, or back, since.
    fn unseated(self: &Arc<Self>, room: &RoomHandle, player: PlayerId);

    /// For a player who need not be in the room.
    fn tell(&self, player: PlayerId, news: &ServerMessage);

    fn broadcast(&self, batch: SpectatorBatch);

    /// The store says that the room has another owner.
    fn superseded(&self);

    fn closed(self: &Arc<Self>, room: &RoomHandle);
}

pub(super) async fn drive(rooms: Arc<Rooms>, observer: Arc<impl Observer>, room: RoomHandle) {
    loop {
        let (unseated, news, batch, is_superseded, is_closed) = room.with(|live, now| {
            let (unseated, batch) = (mem::take(&mut live.unseated), live.spectator_batch(now));
            let news = mem::take(&mut live.news);
            (unseated, news, batch, mem::take(&mut live.is_superseded), live.room.is_closed())
        });
        if room.is_abandoned() {
            return rooms.remove(&room);
        }
        unseated.into_iter().for_each(|player| observer.unseated(&room, player));
        news.iter().for_each(|(player, news)| observer.tell(*player, news));
        batch.into_iter().for_each(|batch| observer.broadcast(batch));
        if is_closed {
            observer.closed(&room);
            return rooms.remove(&room);
        }
        if is_superseded {
            observer.superseded();
        }
        let alarm = room.with(|live, _| {
            live.alarm = live.deadline();
            live.alarm
        });
        tokio::select! {
            biased;
            () = clock::until(alarm) => {}
            () = room.woken() => {}
        }
    }
}
