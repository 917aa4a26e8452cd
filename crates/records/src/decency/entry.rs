//! One line of a list of words or of exceptions.

use std::fmt;
use std::ops::Range;

use super::glyphs::{self, Glyph};

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    /// Each character, and whether a space or punctuation comes before it. Never empty.
    spelling: Vec<(char, bool)>,
    /// Whether it may begin inside a word.
    pub(super) open_start: bool,
    /// Whether it may end inside a word.
    pub(super) open_end: bool,
}

impl Entry {
    /// None if the text has nothing to match, as a blank line has not.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let glyphs = glyphs::of(text.trim_matches('*'));
        let spelling: Vec<_> = glyphs.iter().map(|glyph| (glyph.plain, glyph.after_gap)).collect();
        let (open_start, open_end) = (text.starts_with('*'), text.ends_with('*'));
        (!spelling.is_empty()).then_some(Self { spelling, open_start, open_end })
    }

    pub(super) fn characters(&self) -> impl Iterator<Item = char> {
        self.spelling.iter().map(|&(character, _)| character)
    }

    pub(super) fn is_spelt_like(&self, other: &Self) -> bool {
        self.spelling == other.spelling
    }

    /// Where a text has this entry undisguised. An exception is matched in this way, or `Niger`
    /// would excuse the same with a doubled letter, and `Ana L` the same with no space.
    pub(super) fn places_in(&self, text: &[Glyph]) -> impl Iterator<Item = Range<usize>> {
        let is_boundary = |index: usize| text.get(index).is_none_or(|glyph| glyph.starts_word);
        let is_same = |(glyph, &(character, after_gap)): (&Glyph, &(char, bool))| {
            glyph.plain == character && (glyph.starts_word || !after_gap)
        };
        let length = self.spelling.len();
        text.windows(length).enumerate().filter_map(move |(start, window)| {
            let is_here = window.iter().zip(&self.spelling).all(is_same)
                && (self.open_start || is_boundary(start))
                && (self.open_end || is_boundary(start + length));
            is_here.then_some(start..start + length)
        })
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.open_start { "*" } else { "" })?;
        for &(character, after_gap) in &self.spelling {
            write!(f, "{}{character}", if after_gap { " " } else { "" })?;
        }
        f.write_str(if self.open_end { "*" } else { "" })
    }
}
