//! The sliding puzzle itself.

mod board;
mod board_text;
mod moves;
mod progress;
mod shuffle;
mod size;

pub use board::{Board, BoardError, IllegalMove};
pub use moves::{Move, Moves, MovesError};
pub(crate) use progress::Progress;
pub use shuffle::Shuffle;
pub use size::{Size, SizeError};
