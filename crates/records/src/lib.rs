//! What a race counts for: a rating, a best, a flag. These rules need a player's history, which the
//! store reads and hands in.
//!
//! **This crate is internal to the server.** Any release may change any of it.

pub mod bests;
pub mod flags;
pub mod rated;
mod span;

pub use span::Span;
