//! The sliding puzzle itself.

mod board;
mod moves;
mod progress;
mod shuffle;
mod size;
pub mod text;

pub use board::{Board, BoardError, IllegalMove};
pub use moves::{Move, Moves, MovesError};
pub(crate) use progress::Progress;
pub use shuffle::Shuffle;
pub use size::{Size, SizeError};
