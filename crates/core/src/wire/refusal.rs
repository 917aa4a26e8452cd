use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{BoardError, NameError, SizeError};

/// Why a request changed nothing: a code for programs and a sentence for people.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error, JsonSchema)]
#[error("{message}")]
#[non_exhaustive]
pub struct Refusal {
    pub code: ErrorCode,
    pub message: String,
    /// Which of the code's causes it is, for a code that tells them apart.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
}

impl Refusal {
    pub(crate) fn with_key(self, key: &str) -> Self {
        Self { key: Some(key.into()), ..self }
    }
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
    /// A code from a later version.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

impl ErrorCode {
    pub fn because(self, message: impl Into<String>) -> Refusal {
        Refusal { code: self, message: message.into(), key: None }
    }
}

macro_rules! bad_values {
    ($($error:ty),*) => {$(
        impl From<$error> for Refusal {
            fn from(error: $error) -> Self {
                ErrorCode::BadValue.because(error.to_string())
            }
        }
    )*};
}

bad_values!(BoardError, NameError, SizeError);
