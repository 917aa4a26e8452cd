//! A text as a reader takes it: its characters without case or accents, and where its words begin.

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};

use super::lookalikes::{self, Letters};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Small,
    Capital,
    /// Chinese has no spaces, so each of its characters is a word.
    Han,
    Digit,
    /// Emoji, and punctuation that may stand for a letter.
    Symbol,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Glyph {
    /// In lower case, with no accent.
    pub(super) plain: char,
    /// What else it may be read as.
    pub(super) lookalikes: Letters,
    pub(super) kind: Kind,
    /// Whether a space or punctuation comes before it.
    pub(super) after_gap: bool,
    pub(super) starts_word: bool,
}

impl Glyph {
    pub(super) fn reads_as(&self, character: char) -> bool {
        self.plain == character || self.lookalikes.contains(character)
    }

    pub(super) fn is_letter(&self) -> bool {
        !matches!(self.kind, Kind::Digit | Kind::Symbol)
    }

    /// Makes it a letter that no entry has, so that no match takes it in or passes over it.
    pub(super) fn blank_out(&mut self) {
        (self.plain, self.lookalikes, self.kind) = (' ', Letters::default(), Kind::Small);
    }

    fn has_case(&self) -> bool {
        matches!(self.kind, Kind::Small | Kind::Capital)
    }

    /// None for a space, and for punctuation that stands for no letter.
    fn of(character: char, after_gap: bool) -> Option<Self> {
        let character = lookalikes::unenclosed(character).unwrap_or(character);
        let lookalikes = lookalikes::of(character);
        let kind = match character {
            '\u{3400}'..='\u{9FFF}' | '\u{20000}'..='\u{3FFFF}' => Kind::Han,
            _ if character.is_uppercase() => Kind::Capital,
            _ if character.is_alphabetic() => Kind::Small,
            _ if character.is_numeric() => Kind::Digit,
            _ if !lookalikes.is_empty() => Kind::Symbol,
            _ if character.general_category() == GeneralCategory::OtherSymbol => Kind::Symbol,
            _ => return None,
        };
        let plain = character.to_lowercase().next().unwrap_or(character);
        Some(Self { plain, lookalikes, kind, after_gap, starts_word: true })
    }
}

pub(super) fn of(text: &str) -> Vec<Glyph> {
    let mut glyphs = Vec::with_capacity(text.len());
    let mut after_gap = false;
    for character in text.nfkd().filter(|&character| !is_accent_or_invisible(character)) {
        let glyph = Glyph::of(character, after_gap && !glyphs.is_empty());
        after_gap = glyph.is_none();
        glyphs.extend(glyph);
    }
    for index in 1..glyphs.len() {
        glyphs[index].starts_word = starts_word(&glyphs, index);
        // Among small letters, a capital `I` passes for `l`.
        if let [before, glyph] = &mut glyphs[index - 1..=index]
            && (before.kind, glyph.kind, glyph.plain) == (Kind::Small, Kind::Capital, 'i')
            && !glyph.after_gap
        {
            glyph.lookalikes = glyph.lookalikes.with('l');
        }
    }
    join_spaced_letters(&mut glyphs);
    glyphs
}

fn is_accent_or_invisible(character: char) -> bool {
    !character.is_ascii()
        && (character.general_category_group() == GeneralCategoryGroup::Mark
            || character.general_category() == GeneralCategory::Format)
}

/// For any glyph but the first.
fn starts_word(glyphs: &[Glyph], index: usize) -> bool {
    let (before, glyph) = (&glyphs[index - 1], &glyphs[index]);
    if glyph.after_gap || is_padded_at(glyphs, index) {
        return true;
    }
    if is_letter_in_disguise(glyphs, index - 1) || is_letter_in_disguise(glyphs, index) {
        return false;
    }
    let is_before_small =
        glyphs.get(index + 1).is_some_and(|next| next.kind == Kind::Small && !next.after_gap);
    match (before.kind, glyph.kind) {
        // As in `BIGWord`.
        (Kind::Capital, Kind::Capital) => is_before_small,
        (Kind::Capital | Kind::Small, Kind::Small) | (Kind::Digit, Kind::Digit) => false,
        _ => true,
    }
}

/// Whether a digit or a symbol is inside a word, as in `Cl4ss`, rather than stuck on to one.
fn is_letter_in_disguise(glyphs: &[Glyph], index: usize) -> bool {
    matches!(glyphs.get(index.saturating_sub(1)..index + 2), Some([before, glyph, after])
        if !glyph.is_letter() && !glyph.lookalikes.is_empty()
            && before.has_case() && after.has_case()
            && !glyph.after_gap && !after.after_gap
            && (before.kind, after.kind) != (Kind::Small, Kind::Capital))
}

/// Whether this is where the padding of `xXwordXx` meets the word.
fn is_padded_at(glyphs: &[Glyph], index: usize) -> bool {
    let is_padding = |pair: &[Glyph]| pair.len() == 2 && pair.iter().all(|g| g.plain == 'x');
    is_padding(&glyphs[..index]) || is_padding(&glyphs[index..])
}

/// Makes one word of `C A S S I E`, so that it is judged as `Cassie` is.
fn join_spaced_letters(glyphs: &mut [Glyph]) {
    let is_apart = |index: usize| index == 0 || glyphs.get(index).is_none_or(|g| g.after_gap);
    let is_alone: Vec<bool> = (0..glyphs.len())
        .map(|index| glyphs[index].has_case() && is_apart(index) && is_apart(index + 1))
        .collect();
    for (glyph, pair) in glyphs.iter_mut().skip(1).zip(is_alone.windows(2)) {
        if pair == [true, true] {
            (glyph.starts_word, glyph.after_gap) = (false, false);
        }
    }
}
