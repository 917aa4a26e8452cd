//! The room as a spectacle: the audience's size, reactions, and how well it is worth watching.

use serde::{Deserialize, Serialize};

use super::seating::ORGANISER;
use super::{Room, RoomKind, Stage};
use crate::wire::{Reaction, Refusal, ServerMessage};
use crate::{Kind, Meter, Millis, PlayerId, Rate, refusal};

/// Spectators come and go in crowds, so their count is told this long after it changes.
const HEAD_COUNT_DELAY_MS: Millis = 1000;
const SEAT_REACTIONS: Rate = Rate::new(2000, 3);
/// For the whole audience together, so that its size does not multiply the traffic.
const AUDIENCE_REACTIONS: Rate = Rate::new(500, 5);
/// A race in which nobody has moved for this long is dull to watch.
const LULL_MS: Millis = 15_000;

#[derive(Debug, Default)]
pub(super) struct Crowd {
    pub(super) count: usize,
    pub(super) head_count_at: Option<Millis>,
    reactions: Meter,
}

/// How well a room is worth watching. Greater is better, by the fields in their order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Appeal {
    lively: bool,
    under_way: bool,
    has_people: bool,
    #[serde(default)]
    stakes: u8,
    spectators: usize,
    racers: usize,
}

impl Room {
    /// Tells the room how many are watching.
    pub fn set_spectators(&mut self, now: Millis, count: usize) {
        self.advance(now);
        self.wake(self.now);
        if count != self.crowd.count {
            self.crowd.count = count;
            self.crowd.head_count_at.get_or_insert(self.now + HEAD_COUNT_DELAY_MS);
        }
        self.settle();
    }

    pub(super) fn settle_head_count(&mut self) {
        if self.crowd.head_count_at.take_if(|due| *due <= self.now).is_some() {
            self.announce(ServerMessage::Audience { spectators: self.crowd.count });
        }
    }

    /// Passes on a reaction from a seated player, or with `None` from the audience.
    pub fn react(
        &mut self,
        now: Millis,
        from: Option<PlayerId>,
        reaction: Reaction,
    ) -> Result<(), Refusal> {
        self.advance(now);
        let seat = from.and_then(|player| self.seat_of(player));
        let allowed = match seat.and_then(|seat| self.seats.get_mut(&seat)) {
            Some(seat) => seat.reactions.charge(SEAT_REACTIONS, self.now),
            None => self.crowd.reactions.charge(AUDIENCE_REACTIONS, self.now),
        };
        if !allowed {
            return Err(refusal!(SlowDown, "reactions", "That is enough reactions for a moment."));
        }
        let seat = seat.filter(|&seat| seat != ORGANISER);
        self.announce(ServerMessage::Reaction { seat, reaction });
        Ok(())
    }

    /// None for a room that belongs in no list: one that is unlisted or has nobody in it, a
    /// quick match that can have no more races, or a tournament's before and after its race.
    pub fn appeal(&self) -> Option<Appeal> {
        let lively = match &self.stage {
            Stage::Racing(race) => {
                let last_move = race.runs.iter().filter_map(|run| run.at.last()).max();
                self.now < race.terms.go + last_move.unwrap_or(&0) + LULL_MS
            }
            stage => matches!(stage, Stage::Countdown { .. }),
        };
        let is_spent = self.kind == RoomKind::Quick && self.seats.len() < 2
            || self.fixture.is_some() && !self.is_under_way();
        let is_live = !self.seats.is_empty() && !self.is_asleep() && !is_spent;
        (self.settings.listed && is_live).then(|| Appeal {
            lively,
            under_way: self.is_under_way(),
            has_people: self.racers().any(|(_, seat)| seat.player.kind != Kind::Bot),
            stakes: self.fixture.as_ref().map_or(0, |fixture| fixture.stakes),
            spectators: self.crowd.count,
            racers: self.racers().count(),
        })
    }
}
