//! The rooms that this process runs, with the connections of their seats.
//!
//! A room fills outboxes and calls its [`Occupant`]s while it is locked. No two rooms
//! are ever locked together.

mod driver;
mod listing;
mod load;
mod merged;
mod persistence;
mod photo_space;
mod racers;
mod registry;
mod room;
mod seat;
mod spectators;

pub(crate) use driver::Observer;
pub(crate) use listing::{Ranking, WatchRank, rank};
pub(crate) use load::LoadMonitor;
pub(crate) use persistence::{NewRoom, RoomServices};
pub(crate) use registry::{Rooms, no_such_room, room_code};
pub(crate) use room::RoomHandle;
pub(crate) use seat::{Connection, Displacement, Occupant, Seat};
pub(crate) use spectators::{Position, SpectatorBatch};
