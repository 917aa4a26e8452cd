//! One room's spectators on this server. They are served a few at a time, so that no audience is
//! large enough to hold up a racer.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Bound;
use std::sync::Arc;

use crate::outbox::{Frame, Outbox, SocketId};

/// How many sockets of any audience are served before other tasks get to run.
pub(crate) const SOCKETS_PER_TURN: usize = 32;

#[derive(Default)]
pub(super) struct Audience {
    spectators: BTreeMap<SocketId, Spectator>,
    /// What some spectator may still lack.
    log: VecDeque<Frame>,
    /// The number of the log's first frame.
    log_start: usize,
    pass: Option<Pass>,
}

struct Spectator {
    outbox: Arc<Outbox>,
    /// The number of the first frame that this spectator lacks.
    cursor: usize,
}

/// Some frames on their way through the audience.
struct Pass {
    after: Bound<SocketId>,
    log_end: usize,
}

impl Audience {
    pub(super) fn count(&self) -> usize {
        self.spectators.len()
    }

    pub(super) fn has(&self, socket: SocketId) -> bool {
        self.spectators.contains_key(&socket)
    }

    /// The caller sends the view.
    pub(super) fn admit(&mut self, outbox: Arc<Outbox>) {
        let cursor = self.log_start + self.log.len();
        self.spectators.insert(outbox.id, Spectator { outbox, cursor });
    }

    pub(super) fn remove(&mut self, socket: SocketId) -> bool {
        self.spectators.remove(&socket).is_some()
    }

    /// Takes everyone out, and tells them nothing.
    pub(super) fn empty(&mut self) -> impl Iterator<Item = Arc<Outbox>> + use<> {
        std::mem::take(self).spectators.into_values().map(|spectator| spectator.outbox)
    }

    pub(super) fn tell(&mut self, frames: Vec<Frame>) {
        self.log.extend(frames);
    }

    /// Serves the next few spectators, and returns whether there is more to do.
    pub(super) fn serve_some(&mut self) -> bool {
        if self.log.is_empty() {
            return false;
        }
        let first = Pass { after: Bound::Unbounded, log_end: self.log_start + self.log.len() };
        let pass = self.pass.get_or_insert(first);
        let end = pass.log_end - self.log_start;
        let mut waiting = self.spectators.range_mut((pass.after, Bound::Unbounded));
        for (&socket, spectator) in waiting.by_ref().take(SOCKETS_PER_TURN) {
            let start = (spectator.cursor - self.log_start).min(end);
            self.log.range(start..end).for_each(|frame| spectator.outbox.tell(frame));
            spectator.cursor = spectator.cursor.max(pass.log_end);
            pass.after = Bound::Excluded(socket);
        }
        if waiting.next().is_none() {
            self.log.drain(..end);
            (self.log_start, self.pass) = (self.log_start + end, None);
        }
        !self.log.is_empty()
    }
}
