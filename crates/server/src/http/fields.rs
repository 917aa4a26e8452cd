//! Reads a query or a JSON body, and says in the API's own words which field is wrong.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use tilerace_core::client_bug;
use tilerace_core::wire::Refusal;

const MAX_QUOTED_CHARS: usize = 24;

/// What each parameter holds. A name means the same on every route.
fn expected(parameter: &str) -> &'static str {
    match parameter {
        "player" | "versus" => "a player's id",
        "race" => "a race's id",
        "access" => "true or false",
        "size" => "a size from 2x2 to 16x16",
        "by" => "rating, time or ao5",
        "period" => "today, week or ever",
        "day" => "a date such as 2030-01-31",
        "before" => "a moment, in milliseconds since 1970",
        "after" => "the `cursor` of an earlier answer",
        "limit" | "offset" | "matches_limit" | "matches_offset" => "a whole number from 0",
        _ => "something else",
    }
}

pub(super) fn from_query<T: DeserializeOwned>(query: &str) -> Result<T, Refusal> {
    let pairs = || form_urlencoded::parse(query.as_bytes());
    serde_path_to_error::deserialize(serde_urlencoded::Deserializer::new(pairs())).map_err(
        |error| {
            let name = error.path().to_string();
            let message = match pairs().find(|(key, _)| *key == name) {
                Some((_, value)) => {
                    let value: String = value.chars().take(MAX_QUOTED_CHARS).collect();
                    format!("The parameter `{name}` must be {}, not {value:?}.", expected(&name))
                }
                None => format!("The query must give `{}` once.", field_named_in(error.inner())),
            };
            client_bug!(BadValue, "{message}")
        },
    )
}

pub(super) fn from_json<T: DeserializeOwned>(body: &[u8]) -> Result<T, Refusal> {
    let malformed = |message: String| client_bug!(BadMessage, "{message}");
    let object: Map<String, Value> = serde_json::from_slice(body)
        .map_err(|_| malformed("The body must be one JSON object.".into()))?;
    serde_path_to_error::deserialize(object).map_err(|error| {
        malformed(match error.path().iter().next() {
            Some(field) => {
                format!("The field `{field}` must be {}.", type_wanted_in(error.inner()))
            }
            None => format!("The body needs the field `{}`.", field_named_in(error.inner())),
        })
    })
}

/// serde names a field that is missing or doubled only in its message, between backticks.
fn field_named_in(error: &impl ToString) -> String {
    error.to_string().split('`').nth(1).unwrap_or_default().into()
}

/// serde says what it expected only at the end of its message.
fn type_wanted_in(error: &impl ToString) -> &'static str {
    match error.to_string().rsplit("expected ").next() {
        Some("a boolean") => "true or false",
        Some("u64" | "usize") => "a whole number from 0",
        Some(words) if words.starts_with("one of ") => "one of the words that the API names for it",
        _ => "text",
    }
}
