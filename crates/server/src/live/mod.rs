//! Everything that is live: who is where, the queues, and the rooms with their sockets.
//!
//! Locks are taken in one order: the lobby's, then rooms', then outboxes'. Two rooms are locked
//! together only under the lobby's lock. A move takes its room's lock and never the lobby's.

mod audience;
mod driver;
mod keeping;
mod link;
mod listing;
mod lobby;
mod merged;
mod pairing;
mod places;
mod racers;
mod room;
mod strain;

pub(crate) use keeping::Keeper;
pub(crate) use link::Link;
pub(crate) use listing::Listing;
pub(crate) use lobby::Lobby;
pub(crate) use room::RoomHandle;
pub(crate) use strain::Strain;
