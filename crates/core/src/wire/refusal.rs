use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{BoardError, SizeError};

/// Why a request changed nothing: a code for programs and a sentence for people.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error, JsonSchema)]
#[error("{message}")]
#[non_exhaustive]
pub struct Refusal {
    pub code: ErrorCode,
    pub message: String,
    /// Which of the code's causes it is. A request that breaks the protocol gets none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
    /// The numbers and strings in `message`, by name, for a client that words the cause itself.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(extend("additionalProperties" = {"type": ["number", "string"]}))]
    pub params: BTreeMap<String, Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorCode {
    BadMessage,
    BadValue,
    NoSuchRoom,
    RoomFull,
    InRace,
    NotRacing,
    NotHost,
    NotNow,
    IllegalMove,
    OutOfSync,
    TooFast,
    Replaced,
    Elsewhere,
    Busy,
    UnsupportedProtocol,
    Banned,
    Flooding,
    SlowDown,
    NotFound,
    Unauthorized,
    TooLarge,
    NameTaken,
    WrongPassword,
    SignedOut,
    Sealed = 25,
    /// A code from a later version.
    // serde wants it last, and it keeps the number that it was released with.
    #[serde(other)]
    #[schemars(skip)]
    Unknown = 24,
}

impl ErrorCode {
    pub fn because(self, message: impl Into<String>) -> Refusal {
        Refusal { code: self, message: message.into(), key: None, params: BTreeMap::new() }
    }
}

/// Makes a refusal that a player can meet, from its code, key, English sentence and params. The
/// compiler checks that the params are the sentence's placeholders, and `tests/web/refusals.test.js`
/// that the page's catalogues have the sentence as `refusal.CODE.KEY`.
#[doc(hidden)]
#[macro_export]
macro_rules! refusal {
    ($code:ident, $key:literal, $sentence:literal $(, $name:ident = $value:expr)* $(,)?) => {{
        let ($($name,)*) = ($($value,)*);
        // `concat!` keeps a placeholder from capturing a variable that is not a param.
        let message = format!(concat!($sentence) $(, $name = $name)*);
        let mut refusal = $crate::wire::ErrorCode::$code.because(message);
        refusal.key = Some($key.into());
        $(refusal.params.insert(stringify!($name).into(), serde_json::json!($name));)*
        refusal
    }};
}

/// Makes the refusal of a request that breaks the protocol: one that cannot be read, or has a value
/// that the page never sends. Only a programmer reads it, so it has no key and stays in English.
#[doc(hidden)]
#[macro_export]
macro_rules! client_bug {
    (BadMessage, $($format:tt)+) => {
        $crate::wire::ErrorCode::BadMessage.because(format!($($format)+))
    };
    (BadValue, $($format:tt)+) => {
        $crate::wire::ErrorCode::BadValue.because(format!($($format)+))
    };
}

impl From<BoardError> for Refusal {
    fn from(error: BoardError) -> Self {
        client_bug!(BadValue, "{error}")
    }
}

impl From<SizeError> for Refusal {
    fn from(error: SizeError) -> Self {
        client_bug!(BadValue, "{error}")
    }
}
