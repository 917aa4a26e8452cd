//! Bots and ghosts. One loop plays for all of them, in this process or over a socket.

mod ghost;
mod house;
mod play;

pub(crate) use house::Bots;
pub(crate) use play::{Bot, MAX_MOVES_AT_ONCE, Style, Wire};
