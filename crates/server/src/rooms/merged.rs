use tilerace_core::wire::{Moved, ServerMessage};

use crate::outbox::Frame;

/// Moves that wait to be sent, as one message a seat.
#[derive(Default)]
pub(super) struct MergedMoves(Vec<Moved>);

impl MergedMoves {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn add(&mut self, moved: &Moved) {
        match self.0.iter_mut().find(|earlier| earlier.seat == moved.seat) {
            Some(earlier) => {
                earlier.moves.extend(moved.moves.iter().copied());
                earlier.at.extend(&moved.at);
            }
            None => self.0.push(moved.clone()),
        }
    }

    /// Each mover's seat, with the frame.
    pub(super) fn take(&mut self) -> impl Iterator<Item = (usize, Frame)> + use<> {
        let moves = std::mem::take(&mut self.0).into_iter();
        moves.map(|moved| (moved.seat, Frame::of(&ServerMessage::Moved(moved))))
    }
}
