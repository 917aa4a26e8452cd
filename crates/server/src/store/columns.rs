//! Between the rules' types and text columns, by way of their names on the wire.

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use sqlx::Row;
use sqlx::any::AnyRow;
use tilerace_core::rating::Rating;
use tilerace_core::{Kind, Millis, Name};

use super::Result;

pub(super) fn text(value: impl Serialize) -> String {
    match serde_json::to_value(value) {
        Ok(Value::String(text)) => text,
        other => other.unwrap_or_default().to_string(),
    }
}

pub(super) fn parse<T: DeserializeOwned>(text: String) -> Result<T> {
    serde_json::from_value(Value::String(text)).map_err(|error| sqlx::Error::Decode(error.into()))
}

/// Reads what [`text`] wrote of a value that is more than a string.
pub(super) fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| sqlx::Error::Decode(error.into()))
}

pub(super) fn parse_optional<T: DeserializeOwned>(row: &AnyRow, column: &str) -> Result<Option<T>> {
    row.try_get::<Option<String>, _>(column)?.map(parse).transpose()
}

/// A list of placeholders, as in `($3, $4)`.
pub(super) fn placeholders(first: usize, count: usize) -> String {
    let all: Vec<String> = (first..first + count).map(|number| format!("${number}")).collect();
    format!("({})", all.join(", "))
}

/// The placeholders of a `VALUES` list, as in `($1, $2), ($3, $4)`. One statement for several rows
/// costs little more than one for a single row.
pub(super) fn placeholder_rows(rows: usize, columns: usize) -> String {
    let all: Vec<String> = (0..rows).map(|row| placeholders(row * columns + 1, columns)).collect();
    all.join(", ")
}

pub(super) fn flag(row: &AnyRow, column: &str) -> Result<bool> {
    Ok(row.try_get::<i64, _>(column)? != 0)
}

/// A player as the API shows one. Someone who deleted their account has an empty id.
#[derive(Debug, Serialize, JsonSchema)]
#[schemars(rename = "StoredPlayer")]
pub(crate) struct Shown {
    pub(crate) id: String,
    pub(crate) name: String,
    kind: String,
}

impl Shown {
    pub(super) fn deleted() -> Self {
        Self { id: String::new(), name: Name::DELETED.into(), kind: text(Kind::Person) }
    }

    /// Reads the columns `player`, `name` and `kind`.
    pub(super) fn from_row(row: &AnyRow) -> Result<Self> {
        let or = |column, absent: String| {
            Ok::<_, sqlx::Error>(row.try_get::<Option<_>, _>(column)?.unwrap_or(absent))
        };
        let Self { id, name, kind } = Self::deleted();
        Ok(Self { id: or("player", id)?, name: or("name", name)?, kind: or("kind", kind)? })
    }
}

/// A row of `ratings`, as uncertain as it has become by `now`.
pub(super) fn rating(row: &AnyRow, now: Millis) -> Result<Rating> {
    let stored = Rating {
        value: row.try_get("rating")?,
        deviation: row.try_get("deviation")?,
        volatility: row.try_get("volatility")?,
    };
    Ok(stored.after_idling(now.saturating_sub(row.try_get::<i64, _>("rated_at")? as Millis)))
}
