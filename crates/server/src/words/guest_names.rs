//! Generated names for guests, from three entries of a catalogue:
//!
//! - `guest.name` is the pattern, such as `{animal} {adjective}`.
//! - `guest.adjectives` is a list with commas. An adjective that agrees with its noun gives its forms
//!   with slashes: `Esperto/Esperta, Veloz`.
//! - `guest.animals` is such a list too. An animal takes an adjective's first form, unless it names
//!   another by number: `Tatu, Lontra/2`.

use std::collections::HashMap;
use std::sync::LazyLock;

use rand::Rng;
use rand::seq::IndexedRandom;
use tilerace_core::Name;

use super::{CATALOGUES, Catalogue, fill};

/// None if no catalogue is in the tag's language, or if its words make no name.
pub(crate) fn choose(tag: &str, rng: &mut impl Rng) -> Option<Name> {
    WordLists::of(Catalogue::for_tag(tag)?)?.choose(rng)
}

/// Whether a name passes for one that guests are given in any language, so that nobody may reserve it.
pub(crate) fn is_handed_out(name: &Name) -> bool {
    static BY_KEY: LazyLock<HashMap<String, Vec<Name>>> = LazyLock::new(|| {
        let mut by_key = HashMap::<_, Vec<_>>::new();
        for words in CATALOGUES.iter().filter_map(WordLists::of) {
            for name in words.combinations().filter_map(|text| text.parse::<Name>().ok()) {
                by_key.entry(name.key()).or_default().push(name);
            }
        }
        by_key
    });
    BY_KEY.get(&name.key()).is_some_and(|names| names.iter().any(|ours| ours.passes_for(name)))
}

struct WordLists<'a> {
    pattern: &'a str,
    adjectives: Vec<&'a str>,
    animals: Vec<&'a str>,
}

impl<'a> WordLists<'a> {
    /// All three entries come from the one catalogue, so that no name mixes languages.
    fn of(catalogue: &'a Catalogue) -> Option<Self> {
        let list = |key| {
            let words = catalogue.get(key)?.split(',').map(str::trim);
            Some(words.filter(|word| !word.is_empty()).collect())
        };
        Some(Self {
            pattern: catalogue.get("guest.name")?,
            adjectives: list("guest.adjectives")?,
            animals: list("guest.animals")?,
        })
    }

    fn choose(&self, rng: &mut impl Rng) -> Option<Name> {
        self.combine(self.adjectives.choose(rng)?, self.animals.choose(rng)?).parse().ok()
    }

    fn combinations(&self) -> impl Iterator<Item = String> {
        self.adjectives.iter().flat_map(move |adjective| {
            self.animals.iter().map(move |animal| self.combine(adjective, animal))
        })
    }

    fn combine(&self, adjective: &str, animal: &str) -> String {
        let (animal, form) = animal.split_once('/').unwrap_or((animal, "1"));
        // An adjective with fewer forms gives its last.
        let adjective = adjective.split('/').take(form.parse().unwrap_or(1).max(1)).last();
        fill(self.pattern, |placeholder| match placeholder {
            "adjective" => adjective.map(Into::into),
            "animal" => Some(animal.into()),
            _ => None,
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use serde_json::json;

    use super::*;

    fn catalogue(pattern: &str, adjectives: &str, animals: &str) -> Catalogue {
        let entries = json!({"guest.name": pattern, "guest.adjectives": adjectives, "guest.animals": animals});
        Catalogue::parse("xx".into(), entries.to_string().as_bytes())
    }

    fn names_of(catalogue: &Catalogue) -> Vec<String> {
        WordLists::of(catalogue).unwrap().combinations().collect()
    }

    #[test]
    fn every_language_has_hundreds_of_names_that_pass_the_rules_and_cannot_be_reserved() {
        for catalogue in CATALOGUES.iter() {
            let names = names_of(catalogue);
            for text in &names {
                let name: Name = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
                assert!(name.as_str() == text && !text.contains(['/', '{', '，', '、']), "{text}");
                assert!(is_handed_out(&name), "{text}");
            }
            assert_eq!(HashSet::<_>::from_iter(&names).len(), names.len(), "{}", catalogue.tag);
            assert!(names.len() >= 800, "{} has only {} names", catalogue.tag, names.len());
        }
    }

    #[test]
    fn the_english_names_are_those_of_the_rules() {
        for text in names_of(Catalogue::english()) {
            assert!(text.parse::<Name>().unwrap().is_stock(), "{text}");
        }
    }

    #[test]
    fn an_adjective_agrees_with_its_animal() {
        let words = catalogue("{animal} {adjective}", "Esperto/Esperta, Veloz", "Tatu, Lontra/2");
        assert_eq!(
            names_of(&words),
            ["Tatu Esperto", "Lontra Esperta", "Tatu Veloz", "Lontra Veloz"]
        );
    }

    #[test]
    fn broken_word_lists_give_no_name() {
        let pattern = "{adjective} {animal}";
        for broken in [
            Catalogue::default(),
            catalogue("", "Calm", "Owl"),
            catalogue(pattern, " , ", "Owl"),
            catalogue(pattern, "Calm", "\u{202E}Owl/0"),
            catalogue(pattern, "Supercalifragilistic", "Hippopotamus/x"),
        ] {
            assert_eq!(
                WordLists::of(&broken).and_then(|words| words.choose(&mut rand::rng())),
                None
            );
        }
    }
}
