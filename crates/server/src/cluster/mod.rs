//! Identical nodes on one PostgreSQL and one Redis. `docs/scaling.md` gives the whole picture.
//!
//! A node serves in *terms*, each under a lease and an id of its own. A room runs on one node, its
//! *owner*. Every socket is a *guest* of the node that it reached; when it takes a seat, a
//! *stand-in* sits for it on the owner, and *letters* pass between the two.
//!
//! Locks are taken in one order: a guest's turn, a player's place in Redis, a room's gate, the
//! stand-ins, the room, the post.

mod adoption;
mod entering;
mod gates;
mod guest;
mod hosting;
mod inbox;
mod letters;
mod line;
mod listing;
mod mending;
mod mirror;
mod node;
mod pairing;
mod photos;
mod place;
mod players;
mod post;
mod probes;
mod redis;
mod stand_ins;
mod term;

pub(crate) use guest::Guest;
pub(crate) use node::Node;
