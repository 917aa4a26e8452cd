//! The words that the server itself says in a player's language. They come from the page's
//! catalogues, so that a language is one file.

mod choice;
mod decency;
pub(crate) mod guest_names;
mod player_names;

use std::collections::HashMap;
use std::sync::LazyLock;

use serde_json::Value;
use tilerace_web::Build;

pub(crate) use decency::Decency;

const ENGLISH: &str = "en";

/// Read once, in the order of their tags.
static CATALOGUES: LazyLock<Vec<Catalogue>> = LazyLock::new(|| {
    let build = Build::current();
    let mut tags: Vec<&str> = build.languages().collect();
    tags.sort_unstable();
    let read =
        |tag: &str| Some(Catalogue::parse(tag.into(), build.file(&format!("js/i18n/{tag}.json"))?));
    tags.into_iter().filter_map(read).collect()
});

/// The sentences of one language.
#[derive(Default)]
pub(crate) struct Catalogue {
    tag: String,
    sentences: HashMap<String, String>,
}

/// Something to say, whose language is not chosen yet.
pub(crate) enum Text {
    /// The same in every language, as a player's name is.
    Literal(String),
    /// A catalogue's key, and a value for each `{placeholder}` of its sentence.
    Phrase(&'static str, Vec<(&'static str, Text)>),
}

impl Text {
    pub(crate) fn key(key: &'static str) -> Self {
        Self::Phrase(key, Vec::new())
    }

    /// Gives a phrase one more value.
    pub(crate) fn with(mut self, name: &'static str, value: &str) -> Self {
        if let Self::Phrase(_, values) = &mut self {
            values.push((name, Self::Literal(value.into())));
        }
        self
    }
}

impl Catalogue {
    /// A file that cannot be read has no sentences. The server knows no plural rules, so of a
    /// sentence's forms it takes `other`.
    fn parse(tag: String, json: &[u8]) -> Self {
        let entries: HashMap<String, Value> =
            serde_json::from_slice(json).unwrap_or_else(|error| {
                tracing::warn!(language = tag, %error, "a catalogue cannot be read");
                HashMap::new()
            });
        let sentence = |(key, entry): (String, Value)| {
            Some((key, entry.get("other").unwrap_or(&entry).as_str()?.to_owned()))
        };
        Self { tag, sentences: entries.into_iter().filter_map(sentence).collect() }
    }

    pub(crate) fn english() -> &'static Self {
        static EMPTY: LazyLock<Catalogue> = LazyLock::new(Catalogue::default);
        Self::for_tag(ENGLISH).unwrap_or(&EMPTY)
    }

    /// The catalogue nearest to a BCP 47 tag, if one is in that language.
    pub(crate) fn for_tag(tag: &str) -> Option<&'static Self> {
        choice::nearest(&CATALOGUES, tag)
    }

    /// The catalogue that the value of an `Accept-Language` header likes best.
    pub(crate) fn for_header(header: &str) -> Option<&'static Self> {
        choice::by_weight(header).into_iter().find_map(Self::for_tag)
    }

    /// A sentence that this catalogue lacks is said in English, and failing that as its key.
    pub(crate) fn say(&self, text: &Text) -> String {
        match text {
            Text::Literal(text) => text.clone(),
            Text::Phrase(key, values) => {
                let sentence = self.get(key).or_else(|| Self::english().get(key)).unwrap_or(key);
                fill(sentence, |wanted| {
                    let (_, value) = values.iter().find(|(name, _)| *name == wanted)?;
                    Some(self.say(value))
                })
            }
        }
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.sentences.get(key).map(String::as_str)
    }
}

/// Replaces each `{name}` that has a value. It takes one pass, so braces in a value stay as they are.
fn fill(sentence: &str, value_of: impl Fn(&str) -> Option<String>) -> String {
    let mut pieces = sentence.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once('}').and_then(|(name, rest)| Some((value_of(name)?, rest))) {
            Some((value, rest)) => filled.extend([&value, rest]),
            None => filled.extend(["{", piece]),
        }
    }
    filled
}

#[cfg(test)]
mod tests {
    use super::*;

    fn say(json: &str, text: &Text) -> String {
        Catalogue::parse("xx".into(), json.as_bytes()).say(text)
    }

    #[test]
    fn a_value_is_not_searched_for_placeholders() {
        let values = vec![("a", Text::Literal("{b}".into())), ("b", Text::key("inner"))];
        let json = r#"{"outer": {"other": "{a}, {b}, {c} {"}, "inner": "B"}"#;
        assert_eq!(say(json, &Text::Phrase("outer", values)), "{b}, B, {c} {");
    }

    #[test]
    fn english_stands_in_for_a_broken_or_partial_catalogue() {
        for json in ["", "[1]", "{}", r#"{"preview.tvTitle": 7}"#, r#"{"preview.tvTitle": {}}"#] {
            assert_eq!(
                say(json, &Text::key("preview.tvTitle").with("site", "Tilerace")),
                "Tilerace TV",
                "{json}"
            );
        }
    }
}
