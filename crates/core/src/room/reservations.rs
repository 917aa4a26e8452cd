//! A seat that is promised to a player, who can then give up another without risk.

use super::Room;
use crate::wire::Refusal;
use crate::{Millis, PlayerId};

/// Long enough for the player's old room to change owners in a cluster.
const RESERVED_MS: Millis = 30_000;

impl Room {
    /// Makes sure that [`Room::join`] will seat a player within the next 30 seconds, even if the
    /// host locks the room or starts a race meanwhile. Others see nothing but one free seat fewer.
    #[doc(hidden)]
    pub fn reserve_seat(&mut self, now: Millis, player: PlayerId) -> Result<(), Refusal> {
        self.advance(now);
        self.seat_for(player)?;
        self.reservations.insert(player, self.now + RESERVED_MS);
        Ok(())
    }

    /// Frees a seat that its player will not take after all.
    #[doc(hidden)]
    pub fn cancel_reservation(&mut self, now: Millis, player: PlayerId) {
        self.advance(now);
        self.reservations.remove(&player);
        self.settle();
    }

    /// The seats that are taken or reserved, and so count towards the capacity.
    pub(super) fn seats_in_use(&self) -> usize {
        let awaited = self.reservations.keys().filter(|&&player| self.seat_of(player).is_none());
        self.racers().count() + awaited.count()
    }
}
