//! What a race counts for: a rating, a best, a streak, a flag. These rules need a player's history, which the
//! store reads and hands in.
//!
//! **This crate is internal to the server.** Any release may change any of it.

pub mod bests;
mod calendar;
pub mod challenges;
pub mod flags;
pub mod rated;

pub use calendar::{Calendar, Span};
