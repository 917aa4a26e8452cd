//! The files of the browser client. A release build embeds them. A debug build reads them from
//! disk, so an edit needs only a reload.

mod build;
mod bundles;
mod link;
mod source;

use std::borrow::Cow;

use sha2::{Digest, Sha256};

#[doc(hidden)]
pub use build::Build;

#[non_exhaustive]
pub struct File {
    pub bytes: Cow<'static, [u8]>,
    pub sha256: [u8; 32],
}

/// The file at a path such as `index.html`.
pub fn file(path: &str) -> Option<File> {
    let bytes = Build::current().file(path)?.to_vec();
    Some(File { sha256: Sha256::digest(&bytes).into(), bytes: bytes.into() })
}
