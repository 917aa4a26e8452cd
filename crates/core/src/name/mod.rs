//! Players' names: any script and any emoji, but nothing that hides or reorders text.

mod likeness;

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use rand::Rng;
use rand::seq::IndexedRandom;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory as Category, UnicodeGeneralCategory};
use unicode_segmentation::UnicodeSegmentation;

use crate::wire::Refusal;
use crate::{Level, Player, refusal};

const MAX_VISIBLE: usize = 24;
/// The longest emoji, a couple with two skin tones, has ten code points.
const MAX_CODE_POINTS_EACH: usize = 12;
/// No script stacks more marks than this. A taller pile spills over its neighbours' lines.
const MAX_STACKED_MARKS: usize = 4;

const ADJECTIVES: &[&str] = &[
    "Amber", "Bold", "Breezy", "Bright", "Brisk", "Calm", "Clever", "Cosmic", "Daring", "Deft",
    "Eager", "Gentle", "Golden", "Happy", "Jolly", "Keen", "Lively", "Lucky", "Mellow", "Merry",
    "Nimble", "Plucky", "Quick", "Quiet", "Rapid", "Snappy", "Steady", "Sunny", "Swift", "Witty",
];
const ANIMALS: &[&str] = &[
    "Badger", "Bison", "Crane", "Dolphin", "Falcon", "Finch", "Fox", "Gecko", "Hare", "Heron",
    "Ibex", "Koala", "Lemur", "Llama", "Lynx", "Marten", "Moose", "Newt", "Otter", "Owl", "Panda",
    "Penguin", "Puffin", "Robin", "Seal", "Tapir", "Tiger", "Turtle", "Wombat", "Wren",
];

/// From 1 to 24 visible characters, in normal form C, with single spaces between words.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Name(Arc<str>);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    Blank,
    TooLong(usize),
    Hidden(char),
    Piled,
}

impl From<NameError> for Refusal {
    fn from(error: NameError) -> Self {
        match error {
            NameError::Blank => {
                refusal!(BadValue, "name_blank", "A name needs at least one visible character.")
            }
            NameError::TooLong(count) => refusal!(
                BadValue,
                "name_too_long",
                "A name has at most {max} characters, and this one has {count}.",
                max = MAX_VISIBLE,
                count = count
            ),
            NameError::Hidden(c) => refusal!(
                BadValue,
                "name_hidden",
                "A name cannot hold the invisible or control character {character}.",
                character = format!("U+{:04X}", u32::from(c))
            ),
            NameError::Piled => refusal!(
                BadValue,
                "name_piled",
                "A name cannot pile so many marks on one character."
            ),
        }
    }
}

impl fmt::Display for NameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Refusal::from(self.clone()).fmt(f)
    }
}

impl Name {
    /// Stands in the races of someone who deleted their account.
    pub const DELETED: &str = "Deleted player";

    /// A name for a guest who has not chosen one.
    pub fn friendly(rng: &mut impl Rng) -> Self {
        let words = [ADJECTIVES, ANIMALS].map(|words| *words.choose(rng).unwrap_or(&"Guest"));
        Self(words.join(" ").into())
    }

    pub(crate) fn unchecked(name: String) -> Self {
        Self(name.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Equal for all names that [pass for](Name::passes_for) each other, so it can find them in an
    /// index. A few others share it too, since it takes `i` and `l` for one letter. The store keeps
    /// it, so a change needs a migration.
    pub fn key(&self) -> String {
        likeness::index_key(&self.0)
    }

    /// Whether a reader could take one name for the other: they differ only in case, compatibility
    /// forms, spacing, invisible shaping characters, or letters that look alike.
    ///
    /// ```
    /// # use tilerace_core::Name;
    /// let alike = |a: &str, b: &str| a.parse::<Name>().unwrap().passes_for(&b.parse().unwrap());
    /// assert!(alike("Alice", "ALICE") && alike("Alice", "AIice"));
    /// assert!(!alike("Clara", "Ciara"));
    /// ```
    pub fn passes_for(&self, other: &Self) -> bool {
        likeness::are_alike(&self.0, &other.0)
    }

    /// Whether the server itself hands this name out, so that nobody can reserve it.
    pub fn is_stock(&self) -> bool {
        static BY_KEY: LazyLock<HashMap<String, Name>> = LazyLock::new(|| {
            let friendly = ADJECTIVES
                .iter()
                .flat_map(|first| ANIMALS.iter().map(move |second| format!("{first} {second}")));
            let built_in =
                Level::ALL.iter().copied().flat_map(Level::players).chain([Player::ghost()]);
            friendly
                .chain(built_in.map(|player| player.name.to_string()))
                .chain([Name::DELETED.into()])
                .map(|name| (likeness::index_key(&name), Name(name.into())))
                .collect()
        });
        BY_KEY.get(&self.key()).is_some_and(|stock| stock.passes_for(self))
    }
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let text: String = text.trim().nfc().collect();
        let is_space = |c: char| c.general_category() == Category::SpaceSeparator;
        let words: Vec<&str> = text.split(is_space).filter(|word| !word.is_empty()).collect();
        words.iter().try_for_each(|word| check_word(word))?;
        let name = words.join(" ");
        match name.graphemes(true).count() {
            0 => Err(NameError::Blank),
            count if count > MAX_VISIBLE => Err(NameError::TooLong(count)),
            _ => Ok(Self(name.into())),
        }
    }
}

fn check_word(word: &str) -> Result<(), NameError> {
    let mut before = None;
    for grapheme in word.graphemes(true) {
        let mut stacked = 0;
        for (index, c) in grapheme.chars().enumerate() {
            if !is_allowed(c, before, grapheme) {
                return Err(NameError::Hidden(c));
            }
            stacked = if is_stacking(c) { stacked + 1 } else { 0 };
            if stacked > MAX_STACKED_MARKS || index >= MAX_CODE_POINTS_EACH {
                return Err(NameError::Piled);
            }
            before = Some(c);
        }
    }
    Ok(())
}

fn is_stacking(c: char) -> bool {
    matches!(c.general_category(), Category::NonspacingMark | Category::EnclosingMark)
}

fn is_variation_selector(c: char) -> bool {
    matches!(c, '\u{FE00}'..='\u{FE0F}' | '\u{E0100}'..='\u{E01EF}' | '\u{180B}'..='\u{180F}')
}

/// Invisible characters are allowed only where they shape a visible one.
fn is_allowed(c: char, before: Option<char>, grapheme: &str) -> bool {
    match c {
        // Joiners, which Persian, the Indic scripts and emoji need.
        '\u{200C}' | '\u{200D}' => before.is_some_and(|b| !b.is_ascii() && b != c),
        _ if is_variation_selector(c) => before.is_some_and(|b| !b.is_ascii_alphabetic() && b != c),
        // Tags, which spell the flags of regions such as Scotland.
        '\u{E0020}'..='\u{E007F}' => grapheme.starts_with('🏴'),
        // Letters, symbols and marks that draw nothing.
        '\u{034F}' | '\u{115F}' | '\u{1160}' | '\u{17B4}' | '\u{17B5}' | '\u{2800}'
        | '\u{3164}' | '\u{FFA0}' | '\u{FFFC}' | '\u{1D159}' => false,
        // The emoji blocks, which grow faster than our Unicode tables.
        '\u{1F000}'..='\u{1FAFF}' => true,
        _ if is_stacking(c) => before.is_some(),
        _ => !matches!(
            c.general_category(),
            Category::Control
                | Category::Format
                | Category::LineSeparator
                | Category::ParagraphSeparator
                | Category::PrivateUse
                | Category::Unassigned
        ),
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

// A later server may know letters that these Unicode tables do not. People's text goes through `parse`.
serde_as_text!(Name, "A player's name", fallback = Name::unchecked);
