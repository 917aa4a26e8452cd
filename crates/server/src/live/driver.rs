//! The task behind each room, for all that happens without a command: deadlines, the audience's
//! tick, and word to whoever knows where players are.

use std::mem;
use std::sync::Arc;

use tilerace_core::PlayerId;
use tilerace_core::room::Unseating;

use super::{Bulletin, RoomHandle, Rooms};
use crate::clock;

/// Hears from a room, while it is unlocked, what concerns the world outside it.
pub(crate) trait Steward: Send + Sync + 'static {
    /// The player may have moved on, or back, since.
    fn unseated(self: &Arc<Self>, room: &RoomHandle, player: PlayerId, why: Unseating);

    fn broadcast(&self, _bulletin: Bulletin) {}

    /// The store says that the room has another owner.
    fn superseded(&self) {
        tracing::warn!("a room is no longer in the database; is another server using it?");
    }

    fn closed(self: &Arc<Self>, _room: &RoomHandle) {}
}

pub(super) async fn drive(rooms: Arc<Rooms>, steward: Arc<impl Steward>, room: RoomHandle) {
    loop {
        let work = room.with(|live, now| {
            (!live.is_abandoned).then(|| {
                let closed = live.room.is_closed();
                // The store's word on a room that has just been removed from it says nothing.
                let superseded = mem::take(&mut live.is_superseded) && !closed;
                let ticks = (live.bulletin(now), live.audience.begin_tick(now));
                (mem::take(&mut live.unseated), ticks, superseded, closed)
            })
        });
        let Some((unseated, (bulletin, mut pass), superseded, closed)) = work else { return };
        if superseded {
            steward.superseded();
        }
        unseated.into_iter().for_each(|(player, why)| steward.unseated(&room, player, why));
        bulletin.into_iter().for_each(|bulletin| steward.broadcast(bulletin));
        while let Some(turn) = pass {
            pass = room.with(|live, _| live.audience.continue_tick(turn));
            tokio::task::yield_now().await;
        }
        // The audience hears the last of the news before it is sent away.
        let (finished, alarm) = room.with(|live, _| {
            live.alarm = if closed { live.audience.deadline() } else { live.deadline() };
            (closed && live.alarm.is_none(), live.alarm)
        });
        if finished {
            break;
        }
        tokio::select! {
            () = clock::until(alarm) => {}
            () = room.woken(), if !closed => {}
        }
    }
    rooms.remove(&room);
    room.with(|live, _| live.audience.dismiss());
    steward.closed(&room);
}
