//! The promises of each release, held against what that release wrote in `tests/released`.
//! Those files never change.

mod conversation;
mod databases;
mod history;
mod recorder;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::support::*;

/// The folder of each release, oldest first.
fn releases() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/released");
    let folders = (1..).map(|number: u32| root.join(number.to_string()));
    let folders: Vec<PathBuf> = folders.take_while(|folder| folder.is_dir()).collect();
    assert!(!folders.is_empty(), "no release is recorded in {}", root.display());
    folders
}

fn lines(file: &Path) -> Vec<Value> {
    let text = std::fs::read_to_string(file).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// What each `$name` in a recording has stood for so far.
#[derive(Clone, Default)]
struct Names(HashMap<String, Value>);

impl Names {
    /// Whether a value has all that was recorded; it may have more fields. `<number>`, `<text>`
    /// and `<flag>` stand for any such value, and a `$name` for the same one each time.
    fn matches(&mut self, recorded: &Value, found: &Value) -> bool {
        match (recorded, found) {
            (Value::Object(recorded), Value::Object(found)) => recorded
                .iter()
                .all(|(key, value)| found.get(key).is_some_and(|found| self.matches(value, found))),
            (Value::Array(recorded), Value::Array(found)) => {
                recorded.len() == found.len()
                    && recorded.iter().zip(found).all(|(a, b)| self.matches(a, b))
            }
            (Value::String(name), Value::String(_)) if name.starts_with('$') => {
                self.0.entry(name.clone()).or_insert(found.clone()) == found
            }
            (_, Value::String(_)) if recorded == "<text>" => true,
            (_, Value::Number(_)) if recorded == "<number>" => true,
            (_, Value::Bool(_)) if recorded == "<flag>" => true,
            _ => recorded == found,
        }
    }

    /// Puts each `$name` where a value has what it stands for.
    fn hide_in(&self, value: &mut Value) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| self.hide_in(item)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.hide_in(field)),
            _ => {
                if let Some((name, _)) = self.0.iter().find(|(_, known)| *known == value) {
                    *value = json!(name);
                }
            }
        }
    }

    fn fill_in_path(&self, path: &str) -> String {
        let known = |part| self.0.get(part).and_then(Value::as_str).unwrap_or(part);
        path.split('/').map(known).collect::<Vec<_>>().join("/")
    }

    fn fill_in(&self, message: &Value) -> Value {
        let fields = message.as_object().unwrap().iter();
        let known = |value: &Value| self.0.get(value.as_str()?);
        Value::Object(
            fields
                .map(|(key, value)| (key.clone(), known(value).unwrap_or(value).clone()))
                .collect(),
        )
    }
}
