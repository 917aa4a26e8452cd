//! A room's spectators. They get its news on a tick, a few at a time, so that no audience is
//! large enough to hold up a racer.

use std::collections::BTreeMap;
use std::ops::Bound;
use std::sync::Arc;

use tilerace_core::Millis;
use tilerace_core::wire::{Dismissal, Moved, ServerMessage};

use super::news::News;
use crate::outbox::{Frame, Outbox, SocketId};

const SHORTEST_TICK_MS: Millis = 50;
const LONGEST_TICK_MS: Millis = 300;
const SPECTATORS_PER_TICK_MS: Millis = 40;
/// How many spectators are served before the racers get their turn.
const SPECTATORS_PER_TURN: usize = 32;

#[derive(Default)]
pub(crate) struct Audience {
    spectators: BTreeMap<SocketId, Spectator>,
    /// What some spectator may still lack.
    log: News,
    /// The number of the log's first frame.
    log_start: usize,
    next_tick: Millis,
}

struct Spectator {
    outbox: Arc<Outbox>,
    /// The number of the first frame that is news to this spectator.
    cursor: usize,
}

/// A tick on its way through the audience.
pub(crate) struct Pass {
    after: Bound<SocketId>,
    log_end: usize,
}

impl Audience {
    pub(crate) fn count(&self) -> usize {
        self.spectators.len()
    }

    pub(crate) fn has(&self, socket: SocketId) -> bool {
        self.spectators.contains_key(&socket)
    }

    /// Adds a spectator, or moves one up to the present. The caller sends the view.
    pub(crate) fn admit(&mut self, outbox: &Arc<Outbox>) {
        let spectator = Spectator { outbox: outbox.clone(), cursor: self.seal_log() };
        self.spectators.insert(outbox.id, spectator);
    }

    pub(crate) fn remove(&mut self, socket: SocketId) -> bool {
        self.spectators.remove(&socket).is_some()
    }

    /// Takes everyone out, with no word to them.
    pub(crate) fn empty(&mut self) -> impl Iterator<Item = Arc<Outbox>> + use<> {
        std::mem::take(self).spectators.into_values().map(|spectator| spectator.outbox)
    }

    /// Sends everyone away from a room that has closed.
    pub(crate) fn dismiss(&mut self) {
        let dismissed = ServerMessage::dismissed(Dismissal::Closed);
        self.empty().for_each(|outbox| outbox.answer(&dismissed));
    }

    pub(crate) fn tell(&mut self, frame: impl FnOnce() -> Frame) {
        if !self.spectators.is_empty() {
            self.log.add(frame());
        }
    }

    pub(super) fn tell_moves(&mut self, moved: &Moved) {
        if !self.spectators.is_empty() {
            self.log.add_moves(moved);
        }
    }

    /// Gives the number of the next frame.
    fn seal_log(&mut self) -> usize {
        self.log_start + self.log.sealed().len()
    }

    /// When the next tick is due, if there is any news for it.
    pub(crate) fn deadline(&self) -> Option<Millis> {
        (!self.log.is_empty()).then_some(self.next_tick)
    }

    pub(crate) fn begin_tick(&mut self, now: Millis) -> Option<Pass> {
        self.deadline().filter(|&due| due <= now)?;
        let tick_ms = SHORTEST_TICK_MS + self.count() as Millis / SPECTATORS_PER_TICK_MS;
        self.next_tick = now + tick_ms.min(LONGEST_TICK_MS);
        Some(Pass { after: Bound::Unbounded, log_end: self.seal_log() })
    }

    /// Serves the next few spectators, and returns the pass if any are left.
    pub(crate) fn continue_tick(&mut self, mut pass: Pass) -> Option<Pass> {
        let (log, end) = (self.log.frames(), pass.log_end - self.log_start);
        let mut waiting = self.spectators.range_mut((pass.after, Bound::Unbounded));
        for (&socket, spectator) in waiting.by_ref().take(SPECTATORS_PER_TURN) {
            let start = (spectator.cursor - self.log_start).min(end);
            log.range(start..end).for_each(|frame| spectator.outbox.tell(frame));
            spectator.cursor = spectator.cursor.max(pass.log_end);
            pass.after = Bound::Excluded(socket);
        }
        if waiting.next().is_some() {
            return Some(pass);
        }
        log.drain(..end);
        self.log_start = pass.log_end;
        None
    }
}
