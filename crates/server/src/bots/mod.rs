//! Bots and ghosts. One loop plays for all of them, in this process or over a socket.

mod built_in;
mod ghost;
mod play;

pub(crate) use built_in::Bots;
pub(crate) use ghost::Ghost;
pub(crate) use play::{Bot, MAX_MOVES_AT_ONCE, Style, Wire};
