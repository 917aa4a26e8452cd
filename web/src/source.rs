//! The files in `public`, as they were written.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::{DirEntry, WalkDir};

#[derive(rust_embed::Embed)]
#[folder = "public"]
struct Public;

/// By path, such as `js/main.js`.
pub(crate) type Files = BTreeMap<String, Cow<'static, [u8]>>;

pub(crate) fn read_all() -> Files {
    let Some(folder) = folder() else {
        let embedded = |path: Cow<str>| Some((path.to_string(), Public::get(&path)?.data));
        return Public::iter().filter_map(embedded).collect();
    };
    let read = |file: DirEntry| {
        let path = file.path().strip_prefix(&folder).ok()?.to_str()?.replace('\\', "/");
        Some((path, std::fs::read(file.path()).ok()?.into()))
    };
    walk(&folder).filter_map(read).collect()
}

/// When each file on disk was last written. Empty where the files are embedded.
pub(crate) fn modified() -> Vec<SystemTime> {
    let Some(folder) = folder() else { return Vec::new() };
    walk(&folder).filter_map(|file| file.metadata().ok()?.modified().ok()).collect()
}

fn walk(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file())
}

/// Where a debug build reads from. Tests of upgrades and languages name an edited copy.
fn folder() -> Option<PathBuf> {
    cfg!(debug_assertions).then(|| {
        let own = concat!(env!("CARGO_MANIFEST_DIR"), "/public");
        std::env::var_os("TILERACE_DEBUG_WEB_DIR").map_or(own.into(), PathBuf::from)
    })
}

/// Empty for a file that is missing.
pub(crate) fn text<'a>(files: &'a Files, path: &str) -> Cow<'a, str> {
    String::from_utf8_lossy(files.get(path).map_or(&[], |bytes| bytes))
}

/// The tag of the catalogue at this path, if it is one.
pub(crate) fn language_of(path: &str) -> Option<&str> {
    path.strip_prefix("js/i18n/")?.strip_suffix(".json")
}
