//! Joins the client's hundreds of small files into a few. Over HTTP/1.1 a browser fetches six
//! files in each round trip, however early it learns of them.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::{Map, Value};

use crate::link::{Module, link, without_comments};
use crate::source::{Files, language_of, text};

/// Each bundle of scripts, in the order of loading, with the modules that it is for. It holds them
/// and all that they import, less what an earlier bundle has. `rest` then takes what is left.
const SCRIPTS: [(&str, &[&str]); 2] = [
    ("first", &["js/main.js", "js/views/home/index.js"]),
    (
        "race",
        &[
            "js/session/attend.js",
            "js/session/transition.js",
            "js/session/read.js",
            "js/views/room/index.js",
            "js/board/picture.js",
        ],
    ),
];

/// The stylesheets of the first bundle's modules. The order of all layers is in the first of them.
const FIRST_STYLES: [&str; 6] = [
    "css/tokens.css",
    "css/controls.css",
    "css/shell.css",
    "css/board.css",
    "css/home.css",
    "css/code-box.css",
];

/// Scripts that the document names itself, and that are no part of any bundle.
pub(crate) const STANDALONE: [&str; 3] = ["js/early.js", "js/too-old.js", "js/boot.js"];

/// The bundles, by their paths.
pub(crate) fn make(source: &Files) -> Files {
    let mut made = scripts(source);
    let words = first_words(source, &made["bundles/first.js"]);
    made.extend(words);
    made.extend(styles(source));
    made.into_iter().map(|(path, text)| (path, Cow::Owned(text.into_bytes()))).collect()
}

fn scripts(source: &Files) -> BTreeMap<String, String> {
    let is_module = |path: &str| {
        path.starts_with("js/") && path.ends_with(".js") && !STANDALONE.contains(&path)
    };
    let mut left: BTreeMap<&str, Module> = source
        .keys()
        .filter(|path| is_module(path))
        .map(|path| (path.as_str(), link(path, &text(source, path))))
        .collect();

    let mut bundles = BTreeMap::new();
    let mut add = |name: &str, next: Option<&str>, code: String| {
        let next = Value::from(next);
        let file = format!("export const next = {next};\nexport const modules = {{\n{code}}};\n");
        bundles.insert(format!("bundles/{name}.js"), file);
    };
    for (index, (name, entries)) in SCRIPTS.into_iter().enumerate() {
        let mut wanted: Vec<String> = entries.iter().map(|&path| path.into()).collect();
        let mut code = String::new();
        while let Some(path) = wanted.pop() {
            let Some(module) = left.remove(path.as_str()) else { continue };
            code += &module.code;
            wanted.extend(module.imports);
        }
        add(name, Some(SCRIPTS.get(index + 1).map_or("rest", |next| next.0)), code);
    }
    add("rest", None, left.into_values().map(|module| module.code).collect());
    bundles
}

fn styles(source: &Files) -> [(String, String); 2] {
    let join =
        |paths: &[&str]| paths.iter().map(|path| without_comments(&text(source, path))).collect();
    let paths = source.keys().map(String::as_str);
    let rest: Vec<&str> =
        paths.filter(|path| path.ends_with(".css") && !FIRST_STYLES.contains(path)).collect();
    [("bundles/first.css".into(), join(&FIRST_STYLES)), ("bundles/rest.css".into(), join(&rest))]
}

/// Each catalogue, cut down to the keys that `script` names: whole, as `"home.race"`, or as a
/// family, as in `` `outcome.${name}` ``.
fn first_words(source: &Files, script: &str) -> Vec<(String, String)> {
    let literals: std::collections::BTreeSet<&str> = script.split(['"', '`']).collect();
    let families: Vec<&str> = script
        .split('`')
        .filter_map(|template| Some(template.split_once("${")?.0))
        .filter(|prefix| prefix.ends_with('.'))
        .collect();
    let is_named =
        |key: &str| literals.contains(key) || families.iter().any(|prefix| key.starts_with(prefix));
    let cut = |(path, bytes): (&String, &Cow<[u8]>)| {
        let language = language_of(path)?;
        let mut words: Map<String, Value> = serde_json::from_slice(bytes).ok()?;
        words.retain(|key, _| is_named(key));
        Some((format!("bundles/first.{language}.json"), Value::from(words).to_string()))
    };
    source.iter().filter_map(cut).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::read_all;

    #[test]
    fn every_module_is_linked_and_finds_its_imports_in_its_own_bundle_or_an_earlier_one() {
        let bundles = make(&read_all());
        let named = |code: &str, call: &str| -> Vec<String> {
            code.split(call).skip(1).map(|rest| rest.split('"').next().unwrap().into()).collect()
        };
        let mut loaded = String::new();
        let check = |paths: Vec<String>, loaded: &str| {
            assert!(!paths.is_empty());
            for path in paths {
                assert!(loaded.contains(&format!("\n\"{path}\"(")), "{path} is missing");
            }
        };
        for name in ["first", "race", "rest"] {
            let code = text(&bundles, &format!("bundles/{name}.js"));
            for line in code.lines().skip(2) {
                let is_unlinked =
                    ["import ", "export ", "await "].iter().any(|w| line.starts_with(w));
                assert!(!is_unlinked, "link.rs cannot link this: {line}");
            }
            loaded += &code;
            check(named(&code, "$use(\""), &loaded);
        }
        check(SCRIPTS.iter().flat_map(|(_, paths)| *paths).map(|&p| p.into()).collect(), &loaded);
    }

    #[test]
    fn the_first_words_are_those_that_the_first_script_names() {
        let words = r#"{"a.one": "1", "a.two": "2", "b.any": "3", "c.any": "4"}"#;
        let source = Files::from([("js/i18n/xx.json".into(), words.as_bytes().into())]);
        assert_eq!(
            first_words(&source, r#"t("a.one"); t(`b.${name}`); `${x}`"#),
            [("bundles/first.xx.json".into(), r#"{"a.one":"1","b.any":"3"}"#.into())]
        );
    }
}
