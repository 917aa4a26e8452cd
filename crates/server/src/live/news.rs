use std::collections::VecDeque;

use tilerace_core::wire::Moved;

use super::merged::MergedMoves;
use crate::outbox::Frame;

/// What spectators have yet to be told, in order. Moves between two other messages are merged.
#[derive(Default)]
pub(super) struct News {
    frames: VecDeque<Frame>,
    /// Since the last frame.
    moves: MergedMoves,
}

impl News {
    pub(super) fn is_empty(&self) -> bool {
        self.frames.is_empty() && self.moves.is_empty()
    }

    pub(super) fn add(&mut self, frame: Frame) {
        self.sealed().push_back(frame);
    }

    pub(super) fn add_moves(&mut self, moved: &Moved) {
        self.moves.add(moved);
    }

    /// All of it as frames. Later moves are merged apart from these.
    pub(super) fn sealed(&mut self) -> &mut VecDeque<Frame> {
        self.frames.extend(self.moves.take().map(|(_, frame)| frame));
        &mut self.frames
    }

    /// All but the moves since the last frame.
    pub(super) fn frames(&mut self) -> &mut VecDeque<Frame> {
        &mut self.frames
    }
}
