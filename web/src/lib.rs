//! The files of the browser client. A release build embeds them. A debug build reads them from
//! disk, so an edit needs only a reload.
//!
//! **This crate is internal to the server.** Any release may change any of it.

mod build;
mod bundles;
mod link;
mod source;

pub use build::Build;
