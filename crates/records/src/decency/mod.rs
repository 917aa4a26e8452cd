//! Whether a name or a title holds an obscenity or a slur.
//!
//! ```
//! use tilerace_records::decency::Filter;
//!
//! let filter = Filter::new(&["troll*".into()], &["Trollhättan".into()]);
//! assert!(filter.matches("s.h.1.t") && filter.matches("Trolling"));
//! assert!(!filter.matches("Yoshita") && !filter.matches("Trollhättan"));
//! ```
//!
//! An entry, in the built-in lists or from the operator, is a word or a phrase, and matches whole
//! words only. A `*` at either end lets it match part of a word on that side. In a list's file, a
//! line that begins with `#` is a comment.
//!
//! The lists are our own because those of others block too much: `rustrict` refuses Phuc and
//! Analía and takes 19 MB, and LDNOOBW lists Pinto, beer and "adult".

mod entry;
mod glyphs;
mod lookalikes;
mod trie;

use std::collections::BTreeSet;

use entry::Entry;
use trie::Trie;

const WORDS: [&str; 3] = [
    include_str!("lists/en.txt"),
    include_str!("lists/pt-BR.txt"),
    include_str!("lists/zh-Hans.txt"),
];
const EXCEPTIONS: &str = include_str!("lists/exceptions.txt");

/// Part of the fingerprint. Raise it when a change to the code changes what matches.
const MATCHING_VERSION: u32 = 1;

#[derive(Debug, Clone)]
pub struct Filter {
    words: Trie,
    exceptions: BTreeSet<Entry>,
    fingerprint: u64,
}

impl Filter {
    /// The built-in lists and the operator's `words`, less the `exceptions`. The operator's word
    /// overrules a built-in exception, and the operator's exception overrules any word.
    pub fn new(words: &[String], exceptions: &[String]) -> Self {
        let mut blocked = entries(words.iter().map(String::as_str));
        let mut allowed = entries(lines(EXCEPTIONS));
        allowed.retain(|exception| !blocked.iter().any(|word| word.is_spelt_like(exception)));
        allowed.extend(entries(exceptions.iter().map(String::as_str)));
        blocked.extend(entries(WORDS.into_iter().flat_map(lines)));
        blocked.retain(|word| !allowed.iter().any(|exception| exception.is_spelt_like(word)));

        let fingerprint = fingerprint_of(&blocked, &allowed);
        Self { words: Trie::of(&blocked), exceptions: allowed, fingerprint }
    }

    /// Takes time in proportion to the text's length.
    pub fn matches(&self, text: &str) -> bool {
        let mut glyphs = glyphs::of(text);
        // Nearly every text ends here, without a look at the exceptions.
        if !self.words.is_found_in(&glyphs) {
            return false;
        }
        let excepted: Vec<_> =
            self.exceptions.iter().flat_map(|exception| exception.places_in(&glyphs)).collect();
        for place in excepted {
            glyphs[place].iter_mut().for_each(glyphs::Glyph::blank_out);
        }
        self.words.is_found_in(&glyphs)
    }

    /// The same for filters that match the same, in any run and on any machine. So the server can
    /// tell whether the stored names need checking again.
    pub fn fingerprint(&self) -> String {
        format!("{:016x}", self.fingerprint)
    }
}

fn lines(list: &str) -> impl Iterator<Item = &str> {
    list.lines().filter(|line| !line.starts_with('#'))
}

fn entries<'a>(texts: impl Iterator<Item = &'a str>) -> BTreeSet<Entry> {
    texts.filter_map(Entry::parse).collect()
}

/// FNV-1a, because the standard library's hash may change with any release of Rust.
fn fingerprint_of(blocked: &BTreeSet<Entry>, allowed: &BTreeSet<Entry>) -> u64 {
    let mut text = MATCHING_VERSION.to_string();
    text.extend(blocked.iter().map(|word| format!("\n-{word}")));
    text.extend(allowed.iter().map(|exception| format!("\n+{exception}")));
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}
