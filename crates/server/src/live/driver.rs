//! The task behind each room, for all that happens without a command: deadlines, the audience's
//! tick, and word to the lobby.

use std::mem;
use std::sync::Arc;

use tilerace_core::wire::{Dismissal, ServerMessage};

use super::Lobby;
use super::room::RoomHandle;
use crate::clock;

pub(super) async fn drive(lobby: Arc<Lobby>, room: RoomHandle) {
    loop {
        let (unseated, mut pass, closed) = room.with(|live, now| {
            (mem::take(&mut live.unseated), live.audience.begin_tick(now), live.room.is_closed())
        });
        for (player, why) in unseated {
            lobby.unseated(&room, player, why);
        }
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
    lobby.rooms.remove(&room.code());
    let dismissed = ServerMessage::Dismissed { reason: Dismissal::Closed };
    room.with(|live, _| live.audience.dismiss().for_each(|outbox| outbox.answer(&dismissed)));
}
