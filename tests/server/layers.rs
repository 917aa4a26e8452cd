//! The server's modules depend on each other in one direction.

use std::path::{Path, PathBuf};

/// From the top down, as in docs/architecture.md. A module may use only those after it.
const LAYERS: &str = "cli serve http socket access moderation accounts tournaments challenges rivals \
                      practice analysis lobby bots rooms directory cluster players webhook store \
                      photos worker outbox limits stalls telemetry clock config words";

fn files_under(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

/// The first name of each path that follows `root`, as in `crate::a::b` or `crate::{a::b, c}`.
fn names_after(root: &str, source: &str) -> Vec<String> {
    let name = |text: &str| -> String {
        text.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect()
    };
    let mut names = Vec::new();
    for path in source.split(root).skip(1) {
        let mut depth = 0;
        names.push(name(path));
        for (at, mark) in path.char_indices() {
            depth += i32::from(mark == '{') - i32::from(mark == '}');
            match (depth, mark) {
                (..=0, _) => break,
                (1, '{' | ',') => names.push(name(&path[at + 1..])),
                _ => {}
            }
        }
    }
    names.retain(|name| !name.is_empty());
    names
}

#[test]
fn paths_are_read_in_each_of_their_forms() {
    let source = "use crate::{a::{b, c},\n d}; fn f() { crate::e::g(h, i) } pub(crate) use j;";
    assert_eq!(names_after("crate::", source), ["a", "d", "e"]);
}

#[test]
fn no_module_uses_one_above_it() {
    let (root, layers) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), LAYERS.split_whitespace());
    let level = |module: &str| layers.clone().position(|layer| layer == module);
    for file in files_under(&root).iter().filter(|&file| *file != root.join("main.rs")) {
        let inside = file.strip_prefix(&root).unwrap().with_extension("");
        let module = inside.iter().next().unwrap().to_str().unwrap();
        let own = level(module).unwrap_or_else(|| panic!("give `{module}` its place in LAYERS"));
        let depth = inside.iter().filter(|&part| part != "mod").count();
        let source = std::fs::read_to_string(file).unwrap();
        for used in
            ["crate::", &"super::".repeat(depth)].map(|root| names_after(root, &source)).concat()
        {
            let is_above = level(&used).is_some_and(|other| other < own);
            assert!(!is_above, "{} uses `{used}`, which is above `{module}`", inside.display());
        }
    }
}
