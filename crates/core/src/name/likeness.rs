//! Which names could pass for each other.
//!
//! `I` is `i` in another case, and looks like `l`, but `i` and `l` are not alike. So no one key can
//! tell: two names are alike if they are *spelt* alike, or if they are *read* alike.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};
use unicode_security::skeleton;

use super::is_variation_selector;

/// Small letters that differ though their capitals look alike, as `b` and Cyrillic `в` do. Each is
/// given as its skeleton.
const ALIKE_AS_CAPITALS: &[(char, &str)] =
    &[('ʙ', "b"), ('ʜ', "h"), ('ʍ', "rn"), ('ᴛ', "t"), ('ĸ', "k")];

/// Stands for an upright stroke that begins a word, which may be either letter. No name holds it.
const EITHER: char = '\u{1}';

pub(super) fn are_alike(first: &str, second: &str) -> bool {
    index_key(first) == index_key(second)
        && (spelling(first) == spelling(second) || reading(first) == reading(second))
}

pub(super) fn index_key(name: &str) -> String {
    spelling(name).replace('i', "l").nfc().collect()
}

/// The letters, without their case, their spacing or the script that they were taken from.
fn spelling(name: &str) -> String {
    let folded: String = name.nfkd().default_case_fold().nfkd().collect();
    let is_drawn = |c: &char| {
        *c != ' ' && c.general_category() != GeneralCategory::Format && !is_variation_selector(*c)
    };
    let key: String = skeleton(&folded).filter(is_drawn).default_case_fold().collect();
    ALIKE_AS_CAPITALS.iter().fold(key, |key, (from, to)| key.replace(*from, to))
}

/// The spelling, with each upright stroke taken for the letter that a reader expects there: `I`
/// among capitals, and otherwise `l`.
fn reading(name: &str) -> String {
    let decomposed: String = name.nfkd().collect();
    let mut read = String::new();
    for word in decomposed.split(' ') {
        let others = || word.chars().filter(|&c| !is_stroke(c));
        let is_in_capitals =
            others().filter(|c| c.is_uppercase()).count() > 1 && !others().any(char::is_lowercase);
        read.extend(word.chars().enumerate().map(|(index, c)| match c {
            _ if !is_stroke(c) => c,
            _ if index == 0 => EITHER,
            _ if is_in_capitals => 'i',
            _ => 'l',
        }));
    }
    spelling(&read)
}

/// Whether a character is drawn as `l` is, as `I`, `1` and Greek `Ι` are.
fn is_stroke(c: char) -> bool {
    skeleton(c.encode_utf8(&mut [0; 4])).eq(['l'])
}
