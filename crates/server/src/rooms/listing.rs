//! The listed rooms, best to watch first.

use std::cmp::Reverse;
use std::sync::Arc;

use parking_lot::Mutex;
use tilerace_core::room::{Appeal, Room};
use tilerace_core::wire::RoomView;
use tilerace_core::{Millis, RoomCode};

use super::Rooms;
use crate::clock;

/// Ranking visits every room, so its result is kept 1 ms for this many rooms. That holds its
/// share of the CPU steady, and leaves a small server's list always fresh.
const ROOMS_PER_MS_KEPT: usize = 10;

/// Higher for a room that is better to watch.
pub(crate) type WatchRank = Appeal;

pub(crate) type Ranking = Arc<[(WatchRank, RoomCode)]>;

/// The ranking, and when it goes stale.
pub(super) type Listing = Mutex<(Ranking, Millis)>;

/// Puts rooms in order, and says until when that order may serve.
pub(crate) fn rank(mut rooms: Vec<(WatchRank, RoomCode)>, visited: usize) -> (Ranking, Millis) {
    rooms.sort_unstable_by_key(|&(rank, code)| (Reverse(rank), code));
    (rooms.into(), clock::now() + (visited / ROOMS_PER_MS_KEPT) as Millis)
}

impl Rooms {
    pub(crate) fn ranking(&self) -> Ranking {
        let mut listing = self.listing.lock();
        if clock::now() >= listing.1 {
            let rooms = self.all();
            let listed =
                rooms.iter().filter_map(|room| Some((room.read(Room::appeal)?, room.code())));
            *listing = rank(listed.collect(), rooms.len());
        }
        listing.0.clone()
    }

    /// None for a room that has closed or been unlisted since it was ranked.
    pub(crate) fn listed_view(&self, code: RoomCode) -> Option<RoomView> {
        self.get(code)?.read(|room| room.appeal().map(|_| room.view(None)))
    }
}
