//! One version of the client, as it is served.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::bundles::{self, STANDALONE};
use crate::source::{self, Files, language_of, text};

/// What `index.html` has in the place of a build's id.
const ID_MARK: &str = "BUILD";

fn latest() -> MutexGuard<'static, Option<Arc<Build>>> {
    static LATEST: Mutex<Option<Arc<Build>>> = Mutex::new(None);
    LATEST.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The source files and their bundles, under an id that changes with any of them.
pub struct Build {
    id: String,
    files: Files,
    modified: Vec<SystemTime>,
}

impl Build {
    /// It is made on first use. A release binary never has another.
    pub fn current() -> Arc<Self> {
        let make = || {
            let modified = source::modified();
            Arc::new(Self::of(source::read_all(), modified))
        };
        latest().get_or_insert_with(make).clone()
    }

    /// As `current`, but a debug binary makes a new build if a file has changed on disk.
    pub fn refreshed() -> Arc<Self> {
        latest().take_if(|build| build.modified != source::modified());
        Self::current()
    }

    fn of(mut files: Files, modified: Vec<SystemTime>) -> Self {
        files.append(&mut bundles::make(&files));
        let mut hash = Sha256::new();
        for (path, bytes) in &files {
            hash.update(format!("{path} {}\n", bytes.len()));
            hash.update(bytes);
        }
        Self { id: hex::encode(&hash.finalize()[..8]), files, modified }
    }

    /// Sixteen hexadecimal digits.
    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn file(&self, path: &str) -> Option<&[u8]> {
        self.files.get(path).map(|bytes| &**bytes)
    }

    /// The tags of the languages that have a catalogue, such as `pt-BR`.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.files.keys().filter_map(|path| language_of(path))
    }

    /// `index.html`, which loads enough for the home page's board, and also the named `bundles`.
    pub fn document(&self, bundles: &[&str]) -> String {
        let links = bundles.iter().map(|name| {
            let relation = if name.ends_with(".css") { "stylesheet" } else { "modulepreload" };
            format!("  <link rel=\"{relation}\" href=\"assets/{ID_MARK}/bundles/{name}\">\n  ")
        });
        let languages: Vec<&str> = self.languages().collect();
        text(&self.files, "index.html")
            .replacen("</head>", &format!("{}</head>", links.collect::<String>()), 1)
            .replacen("LANGUAGES", &languages.join(" "), 1)
            .replace(ID_MARK, &self.id)
    }

    /// The service worker, told of all that a page of this build may ask for.
    pub fn service_worker(&self) -> String {
        let is_needed = |path: &str| {
            ["bundles/", "pictures/"].iter().any(|folder| path.starts_with(folder))
                || ["index.html", "favicon.svg"].contains(&path)
                || STANDALONE.contains(&path)
                || language_of(path).is_some()
        };
        let files: Vec<&String> = self.files.keys().filter(|path| is_needed(path)).collect();
        let build = json!({"id": self.id, "files": files});
        let blank = r#"{ id: "", files: [""] }"#;
        text(&self.files, "service-worker.js").replacen(blank, &build.to_string(), 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_id_follows_the_files_and_nothing_else() {
        let id = |picture: &'static str| {
            let files = Files::from([("pictures/fox.svg".into(), picture.as_bytes().into())]);
            Build::of(files, vec![SystemTime::now()]).id
        };
        assert_eq!(id("red"), id("red"));
        assert_ne!(id("red"), id("tan"));
    }
}
