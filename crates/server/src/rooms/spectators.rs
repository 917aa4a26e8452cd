//! What a room sends to its spectators. It makes one batch a tick, however many watch, and each
//! server passes that on to its own.

use std::collections::HashMap;
use std::mem;

use serde::{Deserialize, Serialize};
use tilerace_core::wire::{Moved, RoomView, ServerMessage};
use tilerace_core::{Millis, RoomCode};

use super::RoomHandle;
use super::merged::MergedMoves;
use super::room::Live;
use crate::cluster::NodeId;
use crate::outbox::Frame;
use crate::store::Epoch;

const SHORTEST_TICK_MS: Millis = 50;
const LONGEST_TICK_MS: Millis = 300;
/// The tick grows by 1 ms for this many spectators on one server.
const SPECTATORS_PER_TICK_MS: usize = 40;

/// A batch's place among all of its room's.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Position {
    epoch: Epoch,
    number: u64,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SpectatorBatch {
    pub(crate) room: RoomCode,
    pub(crate) position: Position,
    pub(crate) frames: Vec<Frame>,
    /// The room after those frames, for spectators who wait to come in.
    pub(crate) view: Option<Frame>,
    pub(crate) is_last: bool,
}

#[derive(Default)]
pub(super) struct Spectators {
    counts: HashMap<NodeId, usize>,
    frames: Vec<Frame>,
    /// Since the last frame.
    moves: MergedMoves,
    wants_view: bool,
    next_number: u64,
    next_tick: Millis,
}

impl Position {
    pub(crate) fn next(self) -> Self {
        Self { number: self.number + 1, ..self }
    }

    pub(crate) fn is_of_an_earlier_owner(self, other: Self) -> bool {
        self.epoch < other.epoch
    }
}

impl Spectators {
    pub(super) fn tell(&mut self, frame: impl FnOnce() -> Frame) {
        if !self.counts.is_empty() {
            self.seal_moves();
            self.frames.push(frame());
        }
    }

    pub(super) fn show(&mut self, view: &RoomView) {
        self.tell(|| Frame::of(&ServerMessage::Room(Box::new(view.clone().for_spectators()))));
    }

    pub(super) fn tell_moves(&mut self, moved: &Moved) {
        if !self.counts.is_empty() {
            self.moves.add(moved);
        }
    }

    fn seal_moves(&mut self) {
        self.frames.extend(self.moves.take().map(|(_, frame)| frame));
    }

    pub(super) fn deadline(&self) -> Option<Millis> {
        let has_something = self.wants_view || !self.frames.is_empty() || !self.moves.is_empty();
        has_something.then_some(self.next_tick)
    }
}

impl Live {
    /// The batch that is due, if any.
    pub(super) fn spectator_batch(&mut self, now: Millis) -> Option<SpectatorBatch> {
        let (own, is_last) = (self.spectators.as_mut()?, self.room.is_closed());
        own.deadline().filter(|&due| due <= now).or(is_last.then_some(now))?;
        let extra_ms = own.counts.values().max().unwrap_or(&0) / SPECTATORS_PER_TICK_MS;
        own.next_tick = now + (SHORTEST_TICK_MS + extra_ms as Millis).min(LONGEST_TICK_MS);
        let position = Position { epoch: self.persisted.fence.epoch, number: own.next_number };
        own.next_number += 1;
        let view = mem::take(&mut own.wants_view)
            .then(|| Frame::of(&ServerMessage::Room(Box::new(self.room.view(None)))));
        own.seal_moves();
        let frames = mem::take(&mut own.frames);
        Some(SpectatorBatch { room: self.room.code(), position, frames, view, is_last })
    }
}

impl RoomHandle {
    /// Notes how many watch on one server, and gives the position of the next batch.
    pub(crate) fn count_spectators(
        &self,
        node: NodeId,
        count: usize,
        wants_view: bool,
    ) -> Position {
        self.with(|live, now| {
            let own = live.spectators.get_or_insert_default();
            if count > 0 {
                own.counts.insert(node, count);
            } else if own.counts.remove(&node).is_some() && own.counts.is_empty() {
                // Nothing is recorded from here on. A skipped number shows that gap.
                **own = Spectators { next_number: own.next_number + 1, ..Spectators::default() };
            }
            own.wants_view |= wants_view;
            let position = Position { epoch: live.persisted.fence.epoch, number: own.next_number };
            live.room.set_spectators(now, own.counts.values().sum());
            position
        })
    }

    /// For a node that has gone.
    pub(crate) fn forget_spectators_on(&self, node: NodeId) {
        if self
            .with(|live, _| live.spectators.as_ref().is_some_and(|s| s.counts.contains_key(&node)))
        {
            self.count_spectators(node, 0, false);
        }
    }
}
