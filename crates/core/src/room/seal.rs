//! A room that shows a challenge's board, and so is for one player's eyes: an attempt, or a race
//! against the ghost of one.

use serde::{Deserialize, Serialize};

use super::{Room, Stage};
use crate::rating::Unrated;
use crate::wire::Refusal;
use crate::{ChallengeId, Millis, PlayerId, RaceId, refusal};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seal {
    pub challenge: ChallengeId,
    pub player: PlayerId,
    /// Set if the room is for the player's attempt: the date from which that is not dealt.
    pub attempt_closes_at: Option<Millis>,
}

/// Goes to the store with the save that comes just before an attempt's deal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct AttemptSave {
    pub challenge: ChallengeId,
    pub player: PlayerId,
    pub race: RaceId,
    /// None gives the attempt back, since that race was called off.
    pub dealt_at: Option<Millis>,
}

impl Room {
    /// For a new room with a given board.
    #[doc(hidden)]
    pub fn seal(&mut self, seal: Seal) {
        self.seal = Some(seal);
        if seal.attempt_closes_at.is_some() {
            self.unrated = Some(Unrated::Challenge);
        }
    }

    /// Fails for a room that nobody may watch, list or join but its own player.
    #[doc(hidden)]
    pub fn check_unsealed(&self) -> Result<(), Refusal> {
        if self.seal.is_some() {
            return Err(refusal!(
                Sealed,
                "room",
                "That room shows the board of a challenge, so it is for its own player alone."
            ));
        }
        Ok(())
    }

    pub(super) fn attempt(&self) -> Option<Seal> {
        self.seal.filter(|seal| seal.attempt_closes_at.is_some())
    }

    pub(super) fn is_sealed_from(&self, player: PlayerId) -> bool {
        self.seal.is_some_and(|seal| seal.player != player) && !player.is_numbered()
    }

    /// Asks the store to count the attempt as spent. Nothing is dealt until it has.
    pub(super) fn spend_attempt(&mut self) {
        let date = self.date_of(self.now);
        if self.attempt().and_then(|seal| seal.attempt_closes_at).is_some_and(|end| date >= end) {
            return self.call_off_attempt();
        }
        self.save_attempt(Some(date));
    }

    /// For a countdown that is being called off.
    pub(super) fn give_back_attempt(&mut self) {
        self.save_attempt(None);
    }

    /// The room closes, and the player may ask for another.
    pub(super) fn call_off_attempt(&mut self) {
        self.cancel_countdown();
        self.is_called_off = true;
    }

    fn save_attempt(&mut self, dealt_at: Option<Millis>) {
        if let (Some(Seal { challenge, player, .. }), Stage::Countdown(next)) =
            (self.attempt(), &self.stage)
            && next.is_due
        {
            self.ledger.attempt = Some(AttemptSave { challenge, player, race: next.id, dealt_at });
            self.ledger.await_next(self.now);
        }
    }
}
