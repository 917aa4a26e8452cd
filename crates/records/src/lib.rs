//! What a race counts for: a rating, a best, a streak, a flag. And what an account keeps of
//! practice. These rules need a player's history, which the store reads and hands in.
//! Also which names are fit to show.
//!
//! **This crate is internal to the server.** Any release may change any of it.

pub mod bests;
mod calendar;
pub mod challenges;
pub mod decency;
pub mod evidence;
pub mod flags;
pub mod practice;
pub mod rated;
pub mod review;

pub use calendar::{Calendar, Span};
