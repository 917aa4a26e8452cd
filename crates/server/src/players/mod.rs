//! The players that this process holds in memory.

mod cache;
mod identity;

pub(crate) use cache::PlayerCache;
pub(crate) use identity::{Identity, Introduction};
