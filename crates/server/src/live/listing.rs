//! The listed rooms, best to watch first.

use std::cmp::Reverse;
use std::sync::Arc;

use parking_lot::Mutex;
use tilerace_core::room::Room;
use tilerace_core::wire::RoomView;
use tilerace_core::{Millis, RoomCode};

use super::Lobby;
use crate::clock;

/// Ranking visits every room, so its result is kept 1 ms for this many rooms. That holds its
/// share of the CPU steady, and leaves a small server's list always fresh.
const ROOMS_PER_MS_KEPT: usize = 10;

#[derive(Default)]
pub(crate) struct Listing {
    /// The ranking, and when it goes stale.
    ranked: Mutex<(Arc<[RoomCode]>, Millis)>,
}

impl Listing {
    /// A page of rooms as they are now, and how many there are in all.
    pub(crate) fn page(
        &self,
        lobby: &Lobby,
        offset: usize,
        limit: usize,
    ) -> (Vec<RoomView>, usize) {
        let ranked = self.ranking(lobby);
        // A room may have been unlisted since it was ranked.
        let view = |&code| lobby.room(code)?.read(|room| room.appeal().map(|_| room.view(None)));
        (ranked.iter().skip(offset).take(limit).filter_map(view).collect(), ranked.len())
    }

    fn ranking(&self, lobby: &Lobby) -> Arc<[RoomCode]> {
        let (ranked, stale_at) = &mut *self.ranked.lock();
        if clock::now() >= *stale_at {
            let rooms = lobby.all_rooms();
            let appeals =
                rooms.iter().filter_map(|r| Some((Reverse(r.read(Room::appeal)?), r.code())));
            let mut appeals: Vec<_> = appeals.collect();
            appeals.sort_unstable();
            *ranked = appeals.into_iter().map(|(_, code)| code).collect();
            *stale_at = clock::now() + (rooms.len() / ROOMS_PER_MS_KEPT) as Millis;
        }
        ranked.clone()
    }
}
