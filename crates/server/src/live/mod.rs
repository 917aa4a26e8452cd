//! The rooms that this process runs, with their sockets, and the lobby of a server that stands alone.
//!
//! Locks are taken in one order: the lobby's, then rooms', then outboxes'. Two rooms are locked
//! together only under the lobby's lock. A move takes its room's lock and never the lobby's.

mod audience;
mod broadcast;
mod driver;
mod keeping;
mod link;
mod listing;
mod lobby;
mod merged;
mod news;
mod pairing;
mod photo_space;
mod places;
mod racers;
mod room;
mod rooms;
mod seating;
mod strain;

pub(crate) use audience::{Audience, Pass};
pub(crate) use broadcast::{Bulletin, Position};
pub(crate) use driver::Steward;
pub(crate) use keeping::{Keeper, needs_a_newer_server};
pub(crate) use link::Link;
pub(crate) use listing::{Ranking, rank};
pub(crate) use lobby::Lobby;
pub(crate) use room::RoomHandle;
pub(crate) use rooms::{Rooms, no_such_room, room_code};
pub(crate) use seating::{Seating, check_takeover, replaced};
pub(crate) use strain::Strain;
