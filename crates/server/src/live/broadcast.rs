//! A room's audience in a cluster. Nodes serve their own spectators, so the room makes one
//! bulletin a tick, however many watch.

use std::collections::HashMap;
use std::mem;

use serde::{Deserialize, Serialize};
use tilerace_core::wire::{Moved, ServerMessage};
use tilerace_core::{Millis, RoomCode};

use super::RoomHandle;
use super::news::News;
use super::room::Live;
use crate::outbox::Frame;
use crate::store::Epoch;

const TICK_MS: Millis = 50;

/// A bulletin's place among all of its room's.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Position {
    epoch: Epoch,
    number: u64,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Bulletin {
    pub(crate) room: RoomCode,
    pub(crate) position: Position,
    pub(crate) news: Vec<Frame>,
    /// The room after the news, for spectators who wait to come in.
    pub(crate) view: Option<Frame>,
    pub(crate) is_last: bool,
}

#[derive(Default)]
pub(super) struct Broadcast {
    /// Each node's spectators, by its id.
    heads: HashMap<u64, usize>,
    news: News,
    wants_view: bool,
    number: u64,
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

impl Broadcast {
    pub(super) fn tell(&mut self, frame: impl FnOnce() -> Frame) {
        if !self.heads.is_empty() {
            self.news.add(frame());
        }
    }

    pub(super) fn tell_moves(&mut self, moved: &Moved) {
        if !self.heads.is_empty() {
            self.news.add_moves(moved);
        }
    }

    pub(super) fn deadline(&self) -> Option<Millis> {
        (self.wants_view || !self.news.is_empty()).then_some(self.next_tick)
    }
}

impl Live {
    /// The bulletin that is due, if any.
    pub(super) fn bulletin(&mut self, now: Millis) -> Option<Bulletin> {
        let (broadcast, is_last) = (self.broadcast.as_mut()?, self.room.is_closed());
        broadcast.deadline().filter(|&due| due <= now).or(is_last.then_some(now))?;
        broadcast.next_tick = now + TICK_MS;
        let position = Position { epoch: self.kept.epoch, number: broadcast.number };
        broadcast.number += 1;
        let view = mem::take(&mut broadcast.wants_view)
            .then(|| Frame::of(&ServerMessage::Room(Box::new(self.room.view(None)))));
        let news = mem::take(broadcast.news.sealed()).into();
        Some(Bulletin { room: self.room.code(), position, news, view, is_last })
    }
}

impl RoomHandle {
    /// Notes how many watch on one node, and gives the position of the next bulletin.
    pub(crate) fn count_heads(&self, node: u64, heads: usize, wants_view: bool) -> Position {
        self.with(|live, now| {
            let broadcast = live.broadcast.get_or_insert_default();
            if heads > 0 {
                broadcast.heads.insert(node, heads);
            } else if broadcast.heads.remove(&node).is_some() && broadcast.heads.is_empty() {
                // News goes unrecorded from here on, which a skipped number shows.
                **broadcast = Broadcast { number: broadcast.number + 1, ..Broadcast::default() };
            }
            broadcast.wants_view |= wants_view;
            let position = Position { epoch: live.kept.epoch, number: broadcast.number };
            live.room.set_spectators(now, broadcast.heads.values().sum());
            position
        })
    }

    pub(crate) fn is_watched_from(&self, node: u64) -> bool {
        self.with(|live, _| {
            live.broadcast.as_ref().is_some_and(|own| own.heads.contains_key(&node))
        })
    }
}
