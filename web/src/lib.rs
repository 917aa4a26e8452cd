//! The files of the browser client. A release build embeds them. A debug build reads them from
//! disk on each call, so an edit needs only a reload.

use std::borrow::Cow;

#[derive(rust_embed::Embed)]
#[folder = "public"]
struct Public;

#[non_exhaustive]
pub struct File {
    pub bytes: Cow<'static, [u8]>,
    pub sha256: [u8; 32],
}

/// The file at a path such as `index.html`.
pub fn file(path: &str) -> Option<File> {
    Public::get(path).map(|file| File { sha256: file.metadata.sha256_hash(), bytes: file.data })
}

/// The tags of the languages that have a catalogue, such as `pt-BR`.
pub fn languages() -> Vec<String> {
    let tag = |path: &str| Some(path.strip_prefix("js/i18n/")?.strip_suffix(".json")?.to_owned());
    Public::iter().filter_map(|path| tag(&path)).collect()
}
